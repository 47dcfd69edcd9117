// The Studies tab.

import { saveAs } from "./dialogs.js";
import { $, checkbox, checked, fill, h, onChoice, paragraphs, reveal, setOptions, show } from "./dom.js";
import { act, ask, askHere, complain, store, watch } from "./store.js";
import { sweepPlot } from "./sweep.js";

const OPTIONS = {
  sweep: () => ({ weight: $("weight").value }),
  compare: () => ({ others: checked("rivals"), equal_edges: $("equal-edges").checked }),
  roc: () => ({ null: $("null").value }),
  noise: () => ({}),
};
let kind = "sweep";
let finished = {};

function draw() {
  reveal("study-kinds", "study", kind);
  const hasWeights = $("weight").options.length > 0;
  show("no-weights", !hasWeights);
  $("weight").parentNode.hidden = !hasWeights;
  $("run-study").disabled = (kind === "sweep" && !hasWeights) || (kind === "compare" && !checked("rivals").length);
  show("save-study", finished[kind]);
  fill($("study"), finished[kind] || []);
}

async function run() {
  const [started, target] = [kind, finished];
  const study = await askHere(started, OPTIONS[started]());
  const picture = study.picture ? h("img", { src: study.picture, alt: study.summary[0] }) : sweepPlot(study);
  target[started] = [picture, ...paragraphs(study.summary)];
  draw();
}

onChoice("study-kinds", (chosen) => {
  kind = chosen;
  draw();
});
$("rivals").onchange = draw;
$("run-study").onclick = () => run().catch(complain);
$("save-study").onclick = () => saveAs("save_study", "Save the study in a folder", kind, { name: kind });
$("show-all").onclick = () => act("hide_weaker", { weight: null, cutoff: null });

watch(() => store.network && [store.network.key, store.network.summary], () => {
  finished = {};
  draw();
});
watch(() => store.network && store.network.cutoff, () => show("show-all", store.network && store.network.cutoff !== null));
watch(() => store.result && [store.network.key, store.network.summary, store.tab], async () => {
  if (!store.result || store.tab !== "studies") return;
  const [weights, networks] = await Promise.all([askHere("weights"), ask("networks")]);
  setOptions("weight", weights.columns, weights.chosen);
  const others = networks.filter(({ key }) => key !== store.network.key).map(({ key, name }) => checkbox(key, name));
  fill($("rivals"), others.length ? others : paragraphs(["Open another network to compare with."]));
  draw();
});
