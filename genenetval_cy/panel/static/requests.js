// Requests to the server, and the progress bars of those that take long.

import { $, fill, h, link, meter } from "./dom.js";
import { host } from "./host.js";

const STOPPED = `GeneNetVal has stopped.${host.inApp ? "" : " Run genenetval in a terminal to start it again."}`;
const LOGGED = host.inApp ? "genenetval.log, in CytoscapeConfiguration/genenetval," : "The terminal";

const bars = new Map();

async function post(path, body = {}) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let reply;
  try {
    reply = await (await fetch(path, request)).json();
  } catch (error) {
    drawJobs([]);
    throw new Error(STOPPED);
  }
  if (reply.jobs) drawJobs(reply.jobs);
  return reply;
}

/** Run one of the server's actions. `stillWaiting` is called about four times a second. */
export async function ask(name, body, stillWaiting = () => {}) {
  let reply = await post(`api/${name}`, body);
  while (reply.job) {
    stillWaiting();
    reply = await post(`jobs/${reply.job}`);
  }
  if (!("error" in reply)) return reply.value;
  throw Object.assign(new Error(reply.logged ? `${reply.error} ${LOGGED} has the details.` : reply.error), reply);
}

// A job keeps its bar from one reply to the next, so that a click on Cancel is never lost to a redraw.
function drawJobs(jobs) {
  for (const [id, bar] of bars) {
    if (jobs.some((job) => job.id === id)) continue;
    bar.remove();
    bars.delete(id);
  }
  for (const { id, stage, done, total, cancelled } of jobs) {
    if (!bars.has(id)) {
      const cancel = link("Cancel", () => post(`jobs/${id}/cancel`));
      bars.set(id, $("jobs").appendChild(h("div", { class: "row" }, h("span", { class: "grow one-line" }), meter(0), cancel)));
    }
    const [words, bar, cancel] = bars.get(id).children;
    fill(words, [cancelled ? "Stopping…" : `${stage}…`]);
    bar.classList.toggle("endless", total <= 1);
    bar.firstChild.style.width = `${total <= 1 ? 100 : (100 * done) / total}%`;
    cancel.disabled = cancelled;
  }
}
