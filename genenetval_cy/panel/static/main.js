// The frame of the page: header, tabs, empty states and progress.

import { $, count, fill, h, meter, show } from "./dom.js";
import { act, ask, complain, keepPolling, store, tell, update, watch } from "./store.js";
import "./opening.js";
import "./setup.js";
import "./result.js";
import "./pathways.js";
import "./selection.js";
import "./curate.js";
import "./studies.js";
import "./figure.js";
import "./typing.js";

const tabs = Array.from($("tabs").children);
let ownNetwork = null;
const paneOf = (tab) => tab.getAttribute("aria-controls");

tabs.forEach((tab, index) => {
  tab.onclick = () => {
    update({ tab: paneOf(tab) });
    tab.focus();
  };
  tab.onkeydown = (event) => {
    const step = { 37: -1, 39: 1 }[event.keyCode];
    const next = step && tabs[(index + step + tabs.length) % tabs.length];
    if (next) {
      next.click();
    }
  };
});
$("go-validate").onclick = () => update({ tab: "validate" });
$("back").onclick = () => act("make_current", { network: ownNetwork });
$("show-all").onclick = () => act("hide_weaker", { weight: null, cutoff: null });
$("dismiss").onclick = () => tell("");
window.addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  complain(event.reason);
});

watch(() => [store.version, store.problem, store.tab], () => {
  const { network, problem } = store;
  $("network-name").textContent = network ? network.name : "GeneNetVal";
  $("network-size").textContent = network
    ? `${count(network.nodes, "node")}, ${count(network.edges, "edge")}`
    : "Gene networks, checked against KEGG";
  $("problem").textContent = problem;
  show("disconnected", problem);
  show("no-network", !problem && !network);
  for (const part of document.querySelectorAll(".when-network")) part.hidden = !network;
  show("open-file", network);
  show("out-of-date", network && network.out_of_date);
  document.body.classList.toggle("stale", Boolean(network && network.out_of_date));

  show("hiding", network && network.cutoff !== null);

  // A pathway or a path is there to be looked at and exported, and not to be scored.
  const isPicture = Boolean(network && network.is_picture);
  if (network && network.summary) ownNetwork = network.key;
  document.body.classList.toggle("picture", isPicture);
  show("picture", isPicture);
  show("back", ownNetwork);
  const shown = isPicture ? "figure" : store.tab;
  const needsResult = !isPicture && shown !== "validate" && shown !== "curate" && !store.result;
  show("not-scored", needsResult);
  for (const tab of tabs) {
    const isCurrent = paneOf(tab) === shown;
    tab.setAttribute("aria-selected", isCurrent);
    tab.tabIndex = isCurrent ? 0 : -1;
    show(paneOf(tab), isCurrent && !needsResult);
  }
});

// Rows are kept between polls, so that a click on Cancel is never lost to a redraw.
watch(() => store.jobs.map((job) => job.name), () => {
  fill($("jobs"), store.jobs.map(({ name }) => h("div", { class: "row" },
    h("span", { class: "grow one-line" }),
    meter(0),
    h("button", { class: "link", onclick: () => ask("cancel", { name }) }, "Cancel"))));
});
watch(() => store.jobs, () => {
  store.jobs.forEach((job, index) => {
    const [stage, bar] = $("jobs").children[index].children;
    stage.textContent = `${job.stage}…`;
    bar.firstChild.style.width = `${(100 * job.done) / Math.max(job.total, 1)}%`;
  });
});

keepPolling();
