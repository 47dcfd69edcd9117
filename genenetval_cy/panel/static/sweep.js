// The plot of validity against the cut-off, with the slider that hides weaker edges.

import { button, debounced, h, svg } from "./dom.js";
import { count, digits, score } from "./format.js";
import { act, store, subject, update, watch } from "./store.js";

const [WIDTH, LEFT, RIGHT, TOP, BOTTOM] = [400, 30, 392, 26, 170];
const SERIES = [
  { key: "validity", label: "Validity", stroke: "#1d5fa8", "stroke-width": 2.5 },
  { key: "chance_rewired", label: "Rewired", stroke: "#5b6675", "stroke-dasharray": "6 3" },
  { key: "chance_any_genes", label: "Any genes", stroke: "#5b6675", "stroke-dasharray": "2 2" },
  { key: "coverage", label: "Share judged", stroke: "#c77700" },
];

/** Moves the slider of the last plot to the cut-off that Cytoscape has. */
let follow = () => {};
watch(() => store.version, () => follow());

export function sweepPlot({ steps, rule }) {
  const last = steps.length - 1;
  const x = (index) => LEFT + ((RIGHT - LEFT) * index) / Math.max(last, 1);
  // Real networks score far below 1, so the axis ends at a round number above what is drawn.
  const highest = Math.max(...steps.map((step) => Math.max(...SERIES.map(({ key }) => step[key]))));
  const ceiling = [0.1, 0.2, 0.4, 0.6].find((value) => value >= highest) || 1;
  const y = (value) => BOTTOM - ((BOTTOM - TOP) * Math.min(value, ceiling)) / ceiling;
  const points = (key) => steps.map((step, i) => step[key] !== null && `${x(i)},${y(step[key])}`).filter(Boolean);
  const text = (label, left, top, anchor) => svg("text", { x: left, y: top, "text-anchor": anchor }, label);
  const stroke = (series, where) => svg("polyline", Object.assign({ points: where, fill: "none", "stroke-width": 1.5 }, series));

  const marker = svg("line", { y1: TOP, y2: BOTTOM, stroke: "#1c2430" });
  const plot = svg("svg", { viewBox: `0 0 ${WIDTH} 204`, role: "img", "aria-label": "Validity by cut-off" },
    svg("polygon", { points: [...points("low"), ...points("high").reverse()].join(" "), fill: "#e4eefa" }));
  for (const value of [0, ceiling / 2, ceiling]) {
    plot.append(stroke({ stroke: "#d5dae1", "stroke-width": 1 }, `${LEFT},${y(value)} ${RIGHT},${y(value)}`));
    plot.append(text(String(value), LEFT - 5, y(value) + 4, "end"));
  }
  SERIES.forEach((series, i) => {
    const left = LEFT + 86 * i;
    plot.append(stroke(series, points(series.key).join(" ")), stroke(series, `${left},9 ${left + 18},9`));
    plot.append(text(series.label, left + 22, 13, "start"));
  });
  for (const [index, anchor] of [[0, "start"], [Math.round(last / 2), "middle"], [last, "end"]]) {
    plot.append(text(digits(steps[index].edges), x(index), BOTTOM + 14, anchor));
  }
  plot.append(text("Edges kept, strongest first. The band is a 95% interval.", (LEFT + RIGHT) / 2, BOTTOM + 29, "middle"), marker);

  const slider = h("input", { type: "range", min: 0, max: last, "aria-label": "Cut-off" });
  const readout = h("p", { id: "readout", "aria-live": "polite" });
  const create = button("Create network at this cut-off", () => act("open_at_cutoff").then(() => update({ tab: "validate" })));
  const network = subject();
  let moves = 0;

  function point() {
    const step = steps[slider.value];
    for (const end of ["x1", "x2"]) marker.setAttribute(end, x(slider.value));
    readout.textContent = `${rule} ${step.cutoff}: ${count(step.edges, "edge")}, validity ${score(step.validity)}, rewired ${score(step.chance_rewired)}.`;
  }
  follow = () => {
    if (moves || subject() !== network) return;
    const { cutoff } = store.network;
    const at = cutoff === null ? last : steps.findIndex((step) => step.cutoff === cutoff);
    slider.value = at < 0 ? last : at;
    create.disabled = cutoff === null || at < 0;
    point();
    if (at < 0) readout.textContent = `Cytoscape shows the edges at another cut-off, ${cutoff}. Move the slider to change it.`;
  };
  const hide = debounced(async () => {
    const [made, step] = [moves, steps[slider.value]];
    try {
      await (step === steps[last] ? act("show_weaker", { network }) : act("hide_weaker", { network, cutoff: step.cutoff }));
    } finally {
      if (moves === made) moves = 0;
      follow();
    }
  }, 200);
  slider.onmousedown = () => slider.focus();
  slider.oninput = () => {
    moves += 1;
    create.disabled = true;
    point();
    hide();
  };
  follow();
  return h("div", {}, plot, h("div", { style: { margin: "0 0 0 6%" } }, slider), h("b", {}, readout), create);
}
