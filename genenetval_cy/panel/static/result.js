// The result: validity, the bar that is also the legend, the level, and chance.

import { $, decimals, digits, fill, h, meter, onChoice, paragraphs, press, show, svg } from "./dom.js";
import { act, askHere, store, update, watch } from "./store.js";

const LEVELS_OFFERED = [1, 2, 3, 4, 5];
const REPEATS = "The bar counts edges, while scores count each pair of genes once.";

export const rescore = (changes) =>
  act("rescore", Object.assign({ level: store.result.level, pathway: store.result.pathway }, changes));

function sample({ colour, width, dash }) {
  const thickness = Math.min(width, 6);
  const line = { x2: 34, y1: 5, y2: 5, stroke: colour, "stroke-width": thickness };
  line["stroke-dasharray"] = dash.map((part) => part * thickness).join(" ");
  return svg("svg", { width: 34, height: 10 }, svg("line", line));
}

function drawClasses({ classes, style }) {
  const selecting = (each) => () => act("select", { conditions: { edge_class: each.key, style } });
  fill($("bar"), classes.map((each, index) => h("span", {
    title: `${each.label}: ${digits(each.count)}`,
    style: { flexGrow: each.count, background: each.colour, opacity: style === "print" ? 1 - index / classes.length : 1 },
    onclick: selecting(each),
  })));
  fill($("classes"), classes.map((each) => h("button", { title: "Select these edges", onclick: selecting(each) },
    sample(each), h("span", { class: "grow" }, each.label), h("b", {}, digits(each.count)))));
}

function drawChance({ chance, chance_words }) {
  const row = (label, value, kind) => [h("span", {}, label), meter(value || 0, kind), h("b", {}, decimals(value))];
  fill($("chance"), [
    ...row("This network", chance.observed),
    ...row("Any genes", chance.any_genes, "by-chance"),
    ...row("Same genes, rewired", chance.rewired, "by-chance"),
  ]);
  fill($("chance-words"), paragraphs(chance_words));
}

onChoice("levels", (level) => {
  press("levels", level);
  rescore({ level: Number(level) });
});
$("whole-reference").onclick = () => rescore({ pathway: null });

watch(() => store.version, () => {
  const result = store.result;
  show("result", result);
  if (!result) return;
  const curated = store.network.summary.curated;
  $("validity").textContent = result.chance.observed === null ? "–" : result.validity;
  $("validity-label").textContent = curated ? "after curation" : "validity";
  fill($("caveats"), paragraphs([...result.caveats, ...result.warnings], { class: "notice" }));
  $("verdict").textContent = result.verdict;
  $("coverage").textContent = [result.repeats && REPEATS, result.coverage, result.names].filter(Boolean).join(" ");
  const levels = Array.from(new Set([...LEVELS_OFFERED, result.level]));
  fill($("levels"), levels.map((level) => h("button", { value: level }, level)));
  press("levels", result.level);
  show("whole-reference", result.pathway);
  drawClasses(result);
  drawChance(result);
});

// The p-values arrive later, from work in the background.
watch(() => store.result && [store.network.key, store.network.summary], async () => {
  $("significance").textContent = "";
  store.tested = null;
  if (!store.result) return;
  const asked = JSON.stringify(store.network.summary);
  const tested = await askHere("p_values");
  if (asked !== JSON.stringify(store.network.summary)) return;
  $("significance").textContent = tested.words.join(" ");
  update({ tested });
});
