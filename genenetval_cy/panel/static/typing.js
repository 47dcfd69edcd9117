// In CyBrowser, keys also reach Cytoscape's menus, where Delete removes whatever is selected.
// So the selection is put aside while a text box has the keyboard.

import { ask, store, update, watch } from "./store.js";

const IS_DOCKED = navigator.userAgent.includes("CyBrowser");
const AFTER_SHORTCUT_MILLISECONDS = [0, 60, 150, 400];

const isTyping = () => document.hasFocus() && document.activeElement.matches("input[type=text], input[type=number]");
let parkedIn = null;
let sent = Promise.resolve();

function send(network, typing) {
  sent = sent.then(() => ask("set_typing", { network, typing })).catch(() => {});
}

function follow() {
  const wanted = store.network && isTyping() ? store.network.key : null;
  if (parkedIn && parkedIn !== wanted) send(parkedIn, false);
  if (wanted) send(wanted, true);
  parkedIn = wanted;
}

if (IS_DOCKED) {
  watch(() => [store.network && store.network.key, isTyping()], follow);
  for (const name of ["focus", "blur"]) window.addEventListener(name, () => setTimeout(() => update({})), true);
  // Ctrl+A has just selected the whole network.
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey) AFTER_SHORTCUT_MILLISECONDS.forEach((delay) => setTimeout(follow, delay));
  });
}
