// The Studies tab.

import { saveAs } from "./dialogs.js";
import { $, checkbox, checked, decimals, digits, fill, h, onChoice, paragraphs, reveal, setOptions, show } from "./dom.js";
import { ask, askHere, complain, store, watch } from "./store.js";
import { sweepPlot } from "./sweep.js";

const OPTIONS = {
  sweep: () => ({ weight: $("weight").value }),
  compare: () => ({ others: checked("rivals"), equal_edges: $("equal-edges").checked }),
  roc: () => ({ null: $("null").value }),
  noise: () => ({}),
};
const PICTURES = { sweep: sweepPlot, compare: comparison };
let kind = "sweep";
let finished = {};

function comparison({ rows }) {
  const cells = (tag, values) => h("tr", {}, ...values.map((value) => h(tag, {}, value)));
  return h("table", {}, cells("th", ["Network", "Judged", "Validity", "Low–high", "Rewired"]),
    ...rows.map((row) => cells("td", [row.network, digits(row.judged), h("b", {}, decimals(row.validity)),
      `${decimals(row.low)}–${decimals(row.high)}`, decimals(row.chance_rewired)])));
}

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
  const picture = (PICTURES[started] || (() => h("img", { src: study.picture, alt: study.summary[0] })))(study);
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

watch(() => store.network && [store.network.key, store.network.summary], () => {
  finished = {};
  draw();
});
watch(() => store.result && [store.network.key, store.network.summary, store.tab], async () => {
  if (!store.result || store.tab !== "studies") return;
  const [weights, networks] = await Promise.all([askHere("weights"), ask("networks")]);
  setOptions("weight", weights.columns, weights.chosen);
  const others = networks.filter(({ key }) => key !== store.network.key).map(({ key, name }) => checkbox(key, name));
  fill($("rivals"), others.length ? others : paragraphs(["Open another network to compare with."]));
  draw();
});
