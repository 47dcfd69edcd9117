// The Figure tab: style, legend, layout and exports.

import { saveAs } from "./dialogs.js";
import { $, onChoice, press, show } from "./dom.js";
import { act, askHere, store, watch } from "./store.js";

const restyle = (style) => act("apply_style", { style, keep_own: $("keep-style").checked });

onChoice("styles", restyle);
$("keep-style").onchange = () => restyle(store.result.style);
$("legend").onchange = () => act("set_legend", { shown: $("legend").checked });
$("tidy").onclick = () => act("tidy_layout");
$("judged-only").onclick = () => act("subnetwork", { pathway: null });
$("pathway-only").onclick = () => act("subnetwork", { pathway: store.result.pathway });
onChoice("formats", (format) => {
  const size = { width_mm: Number($("width").value), dpi: Number($("dpi").value) };
  saveAs("export_figure", "Export the figure", `figure.${format}`, size);
});
$("save-results").onclick = () => saveAs("save_results", "Save the results in a folder", "results");
$("save-kegg").onclick = () => saveAs("save_kegg", "Save the KEGG copy", "KEGG.zip");

watch(() => [store.version, store.tab], async () => {
  const { network, result } = store;
  if (!(network && network.is_picture) && !(result && store.tab === "figure")) return;
  show("pathway-only", result && result.pathway);
  show("save-kegg", result && result.is_kegg);
  const { style, keep_own, legend } = await askHere("appearance");
  press("styles", style);
  $("keep-style").checked = keep_own;
  $("legend").checked = legend;
});
