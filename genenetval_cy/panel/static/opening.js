// Opening a network file, or the example.

import { chooseFile, dialog, warn } from "./dialogs.js";
import { $, count, fill, h, paragraphs } from "./dom.js";
import { act, ask, update } from "./store.js";

const COMFORTABLE_EDGES = 5000;

async function openFile() {
  const path = await chooseFile("Open a network file");
  if (!path) return;
  const found = h("div", {}, "Reading…");
  const inputs = {
    top: h("input", { type: "text", placeholder: "all edges", "aria-label": "Strongest" }),
    source_column: h("input", { type: "text", placeholder: "as found", "aria-label": "Source" }),
    target_column: h("input", { type: "text", placeholder: "as found", "aria-label": "Target" }),
    weight: h("input", { type: "text", placeholder: "as found", "aria-label": "Weight" }),
  };
  function reading() {
    const typed = Object.entries(inputs).filter(([, input]) => input.value.trim());
    const chosen = Object.assign({}, ...typed.map(([name, input]) => ({ [name]: input.value.trim() })));
    if (/^\d+$/.test(chosen.top)) chosen.top = Number(chosen.top);
    return chosen;
  }
  async function describe() {
    const file = await ask("describe_file", { path, reading: reading() });
    fill(found, [h("b", {}, count(file.edges, "edge")), ...paragraphs(file.notes)]);
    warn("");
    return file;
  }
  const fail = (error) => {
    fill(found, []);
    warn(error.message);
  };
  const form = h("dl", { onchange: () => describe().catch(fail) });
  for (const input of Object.values(inputs)) {
    form.append(h("dt", {}, input.getAttribute("aria-label")), h("dd", {}, input));
  }
  const first = describe().then((file) => {
    if (file.weight && file.edges > COMFORTABLE_EDGES && !inputs.top.value) {
      inputs.top.value = COMFORTABLE_EDGES;
      return describe();
    }
  }).catch(fail);
  const accepted = await dialog("Open in Cytoscape", [found, form], "Open", () => first.then(describe));
  if (accepted) await open("open_file", { path, reading: reading() });
}

async function open(action, body) {
  await act(action, body, { here: false });
  update({ tab: "validate" });
}

$("open-file").onclick = $("open-first-file").onclick = openFile;
$("open-example").onclick = $("another-example").onclick = () => open("open_example", {});
