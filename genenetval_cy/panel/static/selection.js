// The card for the edges selected in Cytoscape: why, and the curator's decision.

import { nextUndecided } from "./curate.js";
import { $, count, fill, h, onChoice, press, show } from "./dom.js";
import { act, settled, store, watch } from "./store.js";

const selection = () => store.network && store.network.selection;
const STATUS_WORDS = { hit: "Hit", failure: "Failure", unjudged: "Unjudged" };

/** The edges that the note in the box was typed for, so that it never lands on others. */
let noteOwner = null;
let typed = Promise.resolve();

function explained({ explanation, crosses, edges }) {
  const { source, target, status, level, text, steps } = explanation;
  const badge = STATUS_WORDS[status] + (level ? `, level ${level}` : "");
  const showPath = () => act("show_path", { edge: edges[0] });
  return [
    h("div", { class: "row" },
      h("h2", { class: "grow one-line" }, `${source} – ${target}`),
      h("span", { class: `badge ${status}` }, badge)),
    h("p", {}, text),
    steps.length > 0 && h("ol", {}, ...steps.map((step) => h("li", {}, step.text))),
    steps.length > 0 && h("p", {},
      crosses && "This path crosses pathways. ",
      h("button", { class: "link", onclick: showPath }, "Show the path as a network")),
  ];
}

function decide(decision) {
  const target = noteOwner || { network: store.network.key, edges: selection().edges };
  const note = noteOwner ? $("note").value : null;
  noteOwner = null;
  return act("decide", Object.assign({ decision, note }, target));
}

const saveNote = () => noteOwner && decide(null);

$("note").oninput = () => (noteOwner = noteOwner || { network: store.network.key, edges: selection().edges });
$("note").onblur = saveNote;
$("note").onkeydown = (event) => {
  if (event.keyCode === 13) $("selection").focus();
};
window.addEventListener("blur", saveNote);
// Focus leaves the note only after the click, so that a note and its decision are one undo step.
$("decisions").onmousedown = (event) => event.preventDefault();
onChoice("decisions", (decision) => {
  decide(decision);
  $("selection").focus();
});
$("next").onclick = nextUndecided;
$("undo-here").onclick = () => act("undo");

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, select") || !$("veil").hidden;
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !$("next").offsetParent) return;
  const [accept, reject, clear] = $("decisions").children;
  const keys = { A: accept, R: reject, C: clear, U: $("undo-here"), N: $("next") };
  const button = keys[String.fromCharCode(event.keyCode)];
  // A fast "N, A" must accept the edge that N moves to.
  if (button) typed = typed.then(settled).then(() => button.click());
});

watch(() => store.network && [store.network.key, selection().edges, selection().count], () => {
  // A note is not lost by clicking elsewhere. A very large selection has no list to save it for.
  if (noteOwner && noteOwner.edges) saveNote();
  noteOwner = null;
});

watch(() => store.network && [selection(), store.network.undoable], () => {
  const chosen = selection();
  show("selection", chosen && chosen.count);
  if (!chosen || !chosen.count) return;
  const hint = chosen.count > 1 ? "Decide them together, or select one to see why." : "Validate the network to see why.";
  const heading = [h("h2", {}, `${count(chosen.count, "edge")} selected`), chosen.evidence ? h("p", {}, chosen.evidence) : h("p", { class: "quiet" }, hint)];
  fill($("why"), chosen.explanation ? explained(chosen) : heading);
  if (!noteOwner) $("note").value = chosen.note || "";
  press("decisions", chosen.decision === "undecided" ? "" : chosen.decision);
  $("undo-here").disabled = !store.network.undoable;
});
