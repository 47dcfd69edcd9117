// Calls to the server, and the page's copy of Cytoscape's state.

import { $, show } from "./dom.js";

const POLL_MILLISECONDS = 300;
const NOTICE_MILLISECONDS = 6000;
const STOPPED = "The panel's program has stopped. Run genenetval in a terminal to start it again.";

/** `version` changes whenever anything but the selection may have. */
export const store = { network: null, result: null, jobs: [], problem: null, version: "", tab: "validate" };

const watchers = [];
let polling = Promise.resolve();
let queue = Promise.resolve();
let noticeTimer;

/** Call `render` whenever what `inputs` returns has changed. */
export function watch(inputs, render) {
  watchers.push({ inputs, render, last: undefined });
}

export function update(changes) {
  Object.assign(store, changes);
  for (const watcher of watchers) {
    const now = JSON.stringify([watcher.inputs()]);
    if (now !== watcher.last) {
      watcher.last = now;
      Promise.resolve(watcher.render()).catch(complain);
    }
  }
}

export async function ask(name, body = {}) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let response, reply;
  try {
    response = await fetch(`api/${name}`, request);
    reply = await response.json();
  } catch (error) {
    throw new Error(STOPPED);
  }
  if (!response.ok) throw Object.assign(new Error(reply.error), reply);
  return reply;
}

/** Ask about the current network. If another is current by the time of the reply, cancel. */
export async function askHere(name, body = {}) {
  const key = store.network.key;
  const reply = await ask(name, Object.assign({ network: key }, body));
  if (store.network && store.network.key === key) return reply;
  throw Object.assign(new Error(), { cancelled: true });
}

/** Do what the user asked, after what they asked before. A reply that is text is shown to them. */
export function act(name, body = {}, { here = true } = {}) {
  const request = here ? Object.assign({ network: store.network.key }, body) : body;
  const done = queue.then(async () => {
    tell("");
    document.body.setAttribute("aria-busy", true);
    try {
      const reply = await ask(name, request);
      if (typeof reply === "string") tell(reply);
      return reply;
    } finally {
      await refresh();
      document.body.setAttribute("aria-busy", false);
    }
  });
  queue = done.catch(complain);
  return done;
}

/** Resolves once everything asked so far is done and shown. */
export const settled = () => queue;

export function tell(text, isError = false) {
  clearTimeout(noticeTimer);
  $("message-text").textContent = text;
  $("message").classList.toggle("error", isError);
  show("message", text);
  if (text && !isError) noticeTimer = setTimeout(() => tell(""), NOTICE_MILLISECONDS);
}

export function complain(error) {
  if (!error.cancelled && !error.confirm) tell(error.message, true);
}

async function look() {
  const state = await ask("poll");
  // While Cytoscape is being written to, only the progress is reported.
  if (!("network" in state)) return update(state);
  const network = state.network;
  const version = network && JSON.stringify(Object.assign({}, network, { selection: null }));
  let result = network && network.has_result ? store.result : null;
  if (network && network.has_result && version !== store.version) {
    result = await ask("result", { network: network.key });
  }
  update(Object.assign({ problem: null, version, result }, state));
}

function refresh() {
  const lost = (error) => update({ network: null, result: null, version: "", jobs: [], problem: error.message });
  polling = polling.then(look).catch(lost);
  return polling;
}

export async function keepPolling() {
  await refresh();
  setTimeout(keepPolling, POLL_MILLISECONDS);
}
