// All that the page knows of what shows it: the GeneNetVal app in Cytoscape, or a web browser.
//
// The page asks the app with alert(), which the app hears and never shows, and the app answers by
// calling window.genenetvalHost. So the page holds no Java object. The other side is app/java's Page.

const inApp = navigator.userAgent.includes("GeneNetValApp");
const savers = [];
let choosing = null;

const send = (...words) => window.alert(words.map(encodeURIComponent).join(" "));

/**
 * Show the app's file dialog, which starts in the last folder used. Resolves with a path, or with
 * null if cancelled. `mode` is "open", "save" or "folder". For "save", `name` is the suggested
 * file name: its extension is added if missing, and the dialog has asked before naming a file that exists.
 */
function chooseFile({ mode, title, name = "" }) {
  if (choosing) return Promise.resolve(null); // A double click opens one dialog.
  return new Promise((resolve) => {
    choosing = resolve;
    send("choose", mode, title, name);
  });
}

export const host = {
  inApp,
  chooseFile: inApp ? chooseFile : undefined,

  /** Open an http or https address in the user's web browser. */
  openLink(url) {
    if (inApp) send("link", url);
    else window.open(url, "_blank", "noopener,noreferrer");
  },

  /** Cytoscape waits a few seconds for `callback`'s promise before it saves its session. */
  beforeSave(callback) {
    savers.push(callback);
  },
};

if (inApp) {
  window.genenetvalHost = {
    chosen(encodedPath) {
      const resolve = choosing;
      choosing = null;
      if (resolve) resolve(decodeURIComponent(encodedPath) || null);
    },
    async saving(ticket) {
      try {
        for (const save of savers) await save();
      } finally {
        send("stored", ticket);
      }
    },
  };
}
