// The Curate tab: counts, stepping through edges, keeping decisions, and suggestions.

import { chooseFile, dialog, saveAs } from "./dialogs.js";
import { $, checkbox, checked, count, debounced, digits, fill, h, paragraphs, show } from "./dom.js";
import { act, askHere, store, tell, watch } from "./store.js";

function conditions() {
  const [column, value] = $("edge-kind").value.split(":");
  return column ? { [column]: value } : {};
}

export function nextUndecided() {
  const wanted = conditions();
  delete wanted.decision;
  return act("next_undecided", { conditions: wanted });
}

async function drawTally() {
  const tally = await askHere("curation");
  const kinds = ["accepted", "rejected", "undecided", "suggested"];
  fill($("tally"), kinds.map((kind) => h("div", {}, h("b", {}, digits(tally[kind])), kind)));
  $("after-curation").textContent = tally.rejected && store.result && !store.network.out_of_date
    ? `Validity after curation: ${tally.validity_after_curation}. It leaves out rejected edges, so it is not the inference's own.`
    : "Select edges in Cytoscape to accept or reject them.";
  show("apply-to-parent", tally.parent !== null);
  $("apply-to-parent").textContent = `Apply to ${tally.parent}`;
}

async function listSuggestions() {
  if (!$("suggest").open || $("suggest").hidden) return;
  const found = await askHere("suggestions", { text: $("suggestion-search").value });
  const rows = found.rows.map((row) => checkbox(row.id, row.evidence));
  fill($("suggestions"), rows.length ? rows : paragraphs(["No such link is missing."]));
  $("suggestion-count").textContent = found.count > rows.length
    ? `The strongest ${rows.length} of ${digits(found.count)}` : count(found.count, "link");
  $("add-suggestions").disabled = true;
}

async function importDecisions() {
  const network = store.network.key;
  const path = await chooseFile("Import decisions");
  if (!path) return;
  const { edges, unmatched, rows } = await act("import_decisions", { network, path });
  const done = `Imported decisions for ${count(edges, "edge")}.`;
  if (!unmatched) return tell(done);
  const lines = rows.map((row) => `${row.source} → ${row.target}: ${row.problem}`);
  const list = h("div", { class: "list tall" }, ...paragraphs(lines));
  await dialog(`${count(unmatched, "row")} not applied`, [h("p", {}, done), list], "OK");
}

$("select-kind").onclick = () => act("select", { conditions: conditions() });
$("first-undecided").onclick = nextUndecided;
$("undo").onclick = () => act("undo");
$("create-curated").onclick = () => act("create_curated");
$("apply-to-parent").onclick = () => act("apply_to_parent");
$("import-decisions").onclick = importDecisions;
$("export-decisions").onclick = () => saveAs("export_decisions", "Export decisions", "decisions.csv");
$("suggest").ontoggle = listSuggestions;
$("suggestion-search").oninput = debounced(listSuggestions, 200);
$("suggestions").onchange = () => ($("add-suggestions").disabled = !checked("suggestions").length);
$("add-suggestions").onclick = () => act("add_suggestions", { ids: checked("suggestions") });

watch(() => [store.version, store.tab], async () => {
  if (!store.network || store.tab !== "curate") return;
  const undoable = store.network.undoable;
  $("undo").disabled = !undoable;
  $("undo").textContent = undoable ? `Undo: ${undoable}` : "Undo";
  show("suggest", store.result && !store.network.out_of_date);
  await Promise.all([drawTally(), listSuggestions()]);
});
