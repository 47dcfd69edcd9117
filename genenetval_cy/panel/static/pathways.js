// The table of pathways.

import { $, decimals, digits, fill, h, show } from "./dom.js";
import { rescore } from "./result.js";
import { act, store, watch } from "./store.js";

const COLUMNS = [
  { key: "title", label: "Pathway", sign: 1 },
  { key: "judged", label: "Pairs", sign: -1, format: digits, hint: "Judged gene pairs" },
  { key: "validity", label: "Validity", sign: -1, format: decimals },
  { key: "fit", label: "Fit", sign: -1, format: (fit) => decimals(fit, fit < 10 ? 1 : 0) },
  { key: "q_value", label: "q", sign: 1, format: (q) => decimals(q, 3), hint: "Against rewired networks" },
];
let order = { key: "fit", sign: -1 };

function heading({ key, label, sign, hint }) {
  const isSorted = order.key === key;
  const onclick = () => {
    order = { key, sign: isSorted ? -order.sign : sign };
    draw();
  };
  const direction = order.sign > 0 ? ["ascending", " ↑"] : ["descending", " ↓"];
  return h("th", { "aria-sort": isSorted ? direction[0] : "none" },
    h("button", { class: "link", title: hint || "Sort", onclick }, label, isSorted && direction[1]));
}

function rows(pathway) {
  const isChosen = pathway.id === store.result.pathway;
  const kind = { class: isChosen ? "chosen" : "" };
  const onclick = () => rescore({ pathway: isChosen ? null : pathway.id });
  const name = h("td", {},
    h("button", { class: "link", "aria-current": isChosen }, pathway.title),
    h("div", { class: "quiet" }, pathway.id, pathway.overview && ", an overview map"));
  const cells = COLUMNS.slice(1).map(({ key, format }) => h("td", {}, format(pathway[key])));
  const row = h("tr", Object.assign({ onclick }, kind), name, ...cells);
  if (!isChosen) return [row];
  const button = (action, label) => h("button", { onclick: () => act(action, { pathway: pathway.id }) }, label);
  return [row, h("tr", kind, h("td", { colspan: COLUMNS.length, class: "buttons" },
    button("open_pathway", "Open with my hits"),
    store.result.is_kegg && button("open_on_kegg", "View on KEGG"),
    h("button", { onclick }, "Back to all")))];
}

function draw() {
  if (!store.result || store.tab !== "pathways") return;
  const all = (store.tested || store.result).pathways;
  const text = $("pathway-search").value.trim().toLowerCase();
  const { key, sign } = order;
  const found = all.filter(({ id, title }) => `${id} ${title}`.toLowerCase().includes(text));
  found.sort((a, b) => a.overview - b.overview || sign * ((a[key] > b[key]) - (a[key] < b[key])) || b.fit - a.fit);
  fill($("pathway-headings"), COLUMNS.map(heading));
  fill($("pathway-rows"), [].concat(...found.map(rows)));
  show("no-pathways", !found.length);
  $("no-pathways").textContent = !store.result.has_pathways ? "This reference is one network, with no pathways."
    : all.length ? "No pathway fits that search." : "No pathway holds both genes of any edge.";
}

$("pathway-search").oninput = draw;
watch(() => [store.version, store.tab, Boolean(store.tested)], draw);
