// The plot of validity against the cut-off, with the slider that hides weaker edges.

import { count, debounced, decimals, digits, h, svg } from "./dom.js";
import { act, store } from "./store.js";

const [WIDTH, LEFT, RIGHT, TOP, BOTTOM] = [400, 30, 392, 26, 170];
const SERIES = [
  { key: "validity", label: "Validity", stroke: "#1d5fa8", "stroke-width": 2.5 },
  { key: "chance_rewired", label: "Rewired", stroke: "#5b6675", "stroke-dasharray": "6 3" },
  { key: "chance_any_genes", label: "Any genes", stroke: "#5b6675", "stroke-dasharray": "2 2" },
  { key: "coverage", label: "Share judged", stroke: "#c77700" },
];

export function sweepPlot({ steps, rule, weight }) {
  const last = steps.length - 1;
  const x = (index) => LEFT + ((RIGHT - LEFT) * index) / Math.max(last, 1);
  const y = (value) => BOTTOM - (BOTTOM - TOP) * value;
  const points = (key) => steps.map((step, i) => step[key] !== null && `${x(i)},${y(step[key])}`).filter(Boolean);
  const text = (label, left, top, anchor) => svg("text", { x: left, y: top, "text-anchor": anchor }, label);
  const stroke = (series, where) => svg("polyline", Object.assign({ points: where, fill: "none", "stroke-width": 1.5 }, series));

  const marker = svg("line", { y1: TOP, y2: BOTTOM, stroke: "#1c2430" });
  const plot = svg("svg", { viewBox: `0 0 ${WIDTH} 204`, role: "img", "aria-label": "Validity by cut-off" },
    svg("polygon", { points: [...points("low"), ...points("high").reverse()].join(" "), fill: "#e4eefa" }));
  for (const value of [0, 0.5, 1]) {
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
  plot.append(text("Edges kept, strongest first", (LEFT + RIGHT) / 2, BOTTOM + 29, "middle"), marker);

  const slider = h("input", { type: "range", min: 0, max: last, "aria-label": "Cut-off" });
  const hidden = steps.findIndex((step) => step.cutoff === store.network.cutoff);
  slider.value = hidden < 0 ? last : hidden;
  const readout = h("p", { "aria-live": "polite" });
  function point() {
    const step = steps[slider.value];
    for (const end of ["x1", "x2"]) marker.setAttribute(end, x(slider.value));
    readout.textContent = `${rule} ${Number(step.cutoff.toPrecision(6))}: ${count(step.edges, "edge")}, `
      + `validity ${decimals(step.validity)}, rewired ${decimals(step.chance_rewired)}.`;
  }
  const network = store.network.key;
  const hide = debounced(() => {
    const cutoff = Number(slider.value) === last ? null : steps[slider.value].cutoff;
    act("hide_weaker", { network, weight, cutoff });
  }, 150);
  slider.onmousedown = () => slider.focus();
  slider.oninput = () => {
    point();
    hide();
  };
  point();
  return h("div", {}, plot, h("div", { style: { margin: "0 0 0 6%" } }, slider), h("b", {}, readout));
}
