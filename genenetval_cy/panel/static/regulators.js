// The table of regulators; for an undirected network, of genes and their neighbours.

import { $, debounced, fill, h, link, setOptions, show, summary } from "./dom.js";
import { saveAs } from "./files.js";
import { focused, focusOn } from "./focus.js";
import { digits, expected, qValue, score } from "./format.js";
import { latest, showing, store, subject, watch } from "./store.js";
import { Table } from "./table.js";

const askSummary = latest();
const words = () => (store.result.directed ? ["Regulator", "Targets"] : ["Gene", "Neighbours"]);
let isTested = false;

const q = (value) => qValue(value, store.result.significant.regulators);
const beside = (value, chance, format) => (chance == null ? "–" : h("span", {}, format(value), h("span", { class: "quiet" }, ` (${format(chance)})`)));

const table = new Table($("regulator-table"), {
  action: "regulator_rows",
  query: () => ({ source: $("regulator-source").value, text: $("regulator-search").value }),
  columns: () => [
    { label: words()[0], sort: "label", width: "minmax(52px, 1fr)", cell: (row) => h("b", { title: row.name }, row.label) },
    { label: words()[1], sort: "targets", descending: true, numeric: true, width: store.result.directed ? "44px" : "64px", cell: (row) => digits(row.targets) },
    { label: "Coherence (chance)", sort: "coherence", descending: true, numeric: true, width: "minmax(62px, 88px)", cell: (row) => beside(row.coherence, row.expected_coherence, score) },
    { label: "q", sort: "coherence_q", numeric: true, width: "36px", hint: "Of the coherence", cell: (row) => q(row.coherence_q) },
    { label: "Own hits (chance)", sort: "hits", descending: true, numeric: true, width: "minmax(50px, 70px)", cell: (row) => beside(row.hits, row.expected_hits, expected) },
    { label: "q", sort: "q_value", numeric: true, width: "36px", hint: "Of its own hits", cell: (row) => q(row.q_value) },
  ],
  below: (row) => row.best_pathway_title || "",
  isChosen: (row) => row.node === focused("gene"),
  onPick: (row) => focusOn({ gene: row.node }),
  empty: () => "No gene fits that search.",
});

async function test() {
  isTested = false;
  table.clear("Comparing each with 999 rewired networks…");
  fill($("regulator-summary"), []);
  $("export-regulators").disabled = true;
  try {
    const lines = await askSummary("regulators", { source: $("regulator-source").value });
    fill($("regulator-summary"), [summary(lines)]);
  } catch (error) {
    if (!error.message) return;
    table.clear(error.message);
    return fill($("regulator-summary"), [link("Test again", test)]);
  }
  isTested = true;
  $("export-regulators").disabled = false;
  await table.load({ fromTop: true });
}

$("regulator-source").onchange = test;
$("regulator-search").oninput = debounced(() => isTested && table.load({ fromTop: true }), 120);
$("export-regulators").onclick = () => saveAs("export_regulators", "Export the table", "regulators.csv", { listing: table.listing() });

let testedFor = null;
watch(subject, () => ($("regulator-search").value = ""));
watch(() => [store.scoring, showing("regulators")], () => {
  if (!showing("regulators")) return;
  if (testedFor === store.scoring) return table.draw();
  testedFor = store.scoring;
  const { sources, source, directed } = store.result;
  setOptions($("regulator-source"), sources.map(({ name, title }) => [name, title]), source);
  show("regulator-source", sources.length > 1);
  const targets = directed ? "targets" : "neighbours";
  fill($("regulator-key"), [
    h("b", {}, "Coherence"), ` asks whether a gene’s ${targets} are close to each other in the source, and `,
    h("b", {}, "own hits"), " whether they are close to the gene itself. ",
    h("b", {}, "q"), " allows for testing many genes: of those at 0.1 or less, about a tenth are luck.",
  ]);
  return test();
});
watch(() => store.focus, () => table.draw());
watch(() => store.card && store.card.focus, () => table.reveal());
