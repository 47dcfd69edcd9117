// Choosing a file to open or to save: in the app's dialog, or in a web browser in one of our own.

import { confirm, dialog, warn } from "./dialogs.js";
import { button, fill, h } from "./dom.js";
import { digits } from "./format.js";
import { host } from "./host.js";
import { ask } from "./requests.js";
import { act, store } from "./store.js";

let lastFolder = null;

const look = (name) => ask("browse", { folder: lastFolder, name });

/** `fits` says whether what the user named will do; a folder that does not is entered. */
function chooseInPage(title, okLabel, suggestion, fits, extension = "") {
  const place = h("p", { class: "quiet one-line" }, "…");
  const list = h("div", { class: "list tall" });
  const name = h("input", { type: "text", value: suggestion, "aria-label": "Name or path", placeholder: "A name, or a whole path" });

  function display(found) {
    lastFolder = place.textContent = found.folder;
    const entries = [{ name: "..", is_folder: true }, ...found.entries];
    fill(list, [...entries.map(entryButton), found.more > 0 && h("p", {}, `${digits(found.more)} more: type the name.`)]);
    list.scrollTop = 0;
  }
  const enter = (text) => look(text).then(display, warn);
  function entryButton(entry) {
    if (entry.is_folder) return button(h("b", {}, entry.name === ".." ? "↑ Up" : entry.name), () => enter(entry.name));
    return button(entry.name, () => {
      name.value = entry.name;
      name.focus();
    });
  }
  async function accept() {
    let found = await look(name.value);
    if (!found.is_folder && !found.path.toLowerCase().endsWith(extension)) found = await look(found.path + extension);
    if (fits(found)) return found;
    if (!found.is_folder) throw new Error(`${found.path} does not exist.`);
    name.value = suggestion;
    warn();
    display(found);
  }

  enter("");
  return dialog(title, [place, list, name], okLabel, { accept });
}

/** The path of a file that exists, or of a folder; null if the user cancels. */
export async function chooseFile(title, { folder = false } = {}) {
  if (host.chooseFile) return host.chooseFile({ mode: folder ? "folder" : "open", title });
  const found = await chooseInPage(title, "Choose", "", (entry) => entry.exists && entry.is_folder === folder);
  return found && found.path;
}

async function chooseTarget(title, name, extension) {
  if (host.chooseFile) {
    const path = await host.chooseFile({ mode: "save", title, name });
    // The app's dialog asks before it names a file that exists, but not a folder.
    return path && (extension ? { path, exists: true, isAgreed: true } : look(path));
  }
  return chooseInPage(title, "Save", name, (entry) => !extension || !entry.is_folder, extension);
}

/**
 * Ask where, and before replacing anything; then run the action for the network it was asked of.
 * An `ending` with no extension names a folder.
 */
export async function saveAs(action, title, ending, body = {}) {
  const { key, name } = store.network;
  const suggestion = `${name} ${ending}`.replace(/[\\/:*?"<>|~]/g, "_");
  const [extension] = ending.match(/(\.\w+)?$/);
  const found = await chooseTarget(title, suggestion, extension);
  if (!found) return;
  const text = extension ? `${found.path} already exists.` : `Files of the same names in ${found.path} will be replaced.`;
  if (found.exists && !found.isAgreed && !(await confirm("Replace?", text, "Replace"))) return;
  await act(action, Object.assign({ network: key, path: found.path, overwrite: found.exists }, body));
}
