// The Studies tab. Each study runs on its own, and keeps its outcome until the scores change.

import { $, button, fill, h, onChoice, paragraphs, press, setOptions, show, smallTable, tickBox } from "./dom.js";
import { saveAs } from "./files.js";
import { digits, ORDERS, probability, score } from "./format.js";
import { act, askHere, latest, showing, store, subject, update, watch } from "./store.js";
import { sweepPlot } from "./sweep.js";

const rivals = new Set();
const STUDIES = {
  sweep: { options: () => ({}), draw: sweepPlot },
  compare: { options: () => ({ others: Array.from(rivals), equal_edges: $("equal-edges").checked }), draw: comparison },
  roc: { options: () => ({ null: $("null").value }), draw: picture },
  noise: { options: () => ({}), draw: picture },
};
const [askWeights, askRivals] = [latest(), latest()];
let kind = "sweep";
let finished = {};
let running = new Set();

function picture(study) {
  return h("img", { src: study.picture, alt: study.summary[0] });
}

function comparison({ networks, agreement }) {
  const validity = (row) => h("span", {}, h("b", {}, score(row.validity)), row.validity !== null && h("div", { class: "quiet one-line" }, `${score(row.low)}–${score(row.high)}`));
  const cells = (name, row) => [name, digits(row.pairs), digits(row.judged), validity(row), score(row.chance_rewired)];
  const headings = ["Pairs", "Judged", "Validity, 95% interval", "Rewired"];
  return h("div", {},
    smallTable(["Network", ...headings], networks.map((row) => cells(row.network, row))),
    smallTable(["Gene pairs", ...headings, "p"], agreement.map((row) => [...cells(row.part, row), probability(row.p_value)])),
    agreement[0].pairs > 0 && h("p", {}, button("Create consensus network", () => act("open_consensus").then(() => update({ tab: "validate" })))));
}

function draw() {
  press("study-kinds", kind);
  for (const name of Object.keys(STUDIES)) show(`study-${name}`, name === kind);
  const hasWeights = $("weight").options.length > 0;
  show("no-weights", !hasWeights);
  show("sweep-options", hasWeights);
  $("run-study").disabled = running.has(kind) || (kind === "sweep" && !$("weight").value) || (kind === "compare" && !rivals.size);
  show("save-study", finished[kind]);
  if (!finished[kind] || $("study").firstChild !== finished[kind]) fill($("study"), [finished[kind]]);
}

async function run() {
  const [started, outcomes, runs] = [kind, finished, running];
  const options = JSON.stringify(STUDIES[started].options());
  runs.add(started);
  draw();
  try {
    const study = await askHere(started, JSON.parse(options));
    if (options === JSON.stringify(STUDIES[started].options())) outcomes[started] = h("div", {}, STUDIES[started].draw(study), ...paragraphs(study.summary));
  } finally {
    runs.delete(started);
    draw();
  }
}

/** An outcome goes with the options that it was for. */
function discard(name) {
  delete finished[name];
  draw();
}

async function listRivals() {
  const others = await askRivals("other_networks");
  for (const key of rivals) if (!others.some((other) => other.key === key)) rivals.delete(key);
  const rows = others.map(({ key, name }) => h("label", {}, tickBox(rivals, key, () => discard("compare")), name));
  // The list is read again as the mouse arrives, and a redraw would lose the click that follows.
  if ($("rivals").listed !== JSON.stringify([subject(), others])) fill($("rivals"), rows.length ? rows : paragraphs(["Open another network to compare with."]));
  $("rivals").listed = JSON.stringify([subject(), others]);
}

async function listWeights() {
  const columns = await askWeights("weights");
  const { weight, order, is_order_clear } = store.result;
  const unchosen = [["", "Choose…"]];
  setOptions($("weight"), [...(weight || !columns.length ? [] : unchosen), ...columns], weight || "");
  setOptions($("weight-order"), [...(is_order_clear ? [] : unchosen), ...ORDERS], is_order_clear ? order : "");
}

/** The weight also ranks the table of edges, so the network is scored again with it. */
async function rankBy(order) {
  const wasRun = Boolean(finished.sweep);
  try {
    await act("rank_by", { weight: $("weight").value, order });
  } finally {
    await listWeights();
  }
  if (wasRun) await run();
}

onChoice("study-kinds", (chosen) => {
  kind = chosen;
  draw();
});
$("weight").onchange = () => rankBy(null);
$("weight-order").onchange = () => rankBy($("weight-order").value);
$("equal-edges").onchange = () => discard("compare");
$("null").onchange = () => discard("roc");
$("run-study").onclick = run;
$("save-study").onclick = () => saveAs("save_study", "Save the study in a folder", kind, { name: kind });

watch(subject, () => {
  rivals.clear();
  setOptions($("weight"), []);
});
// The cut-off study is of all the edges, and the others are of those that the cut-off keeps.
let uncut;
watch(() => store.scoring, () => {
  finished = uncut === store.uncut ? { sweep: finished.sweep } : {};
  uncut = store.uncut;
  running = new Set();
  draw();
});
watch(() => showing("studies") && [store.uncut, store.visits], async () => {
  if (!showing("studies")) return;
  await Promise.all([listWeights(), listRivals()]);
  draw();
});
