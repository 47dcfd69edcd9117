// In CyBrowser, keys also reach Cytoscape's menus, where Delete removes whatever is selected.
// So the selection is put aside while a text box has the keyboard.

import { ask, store, update, watch } from "./store.js";

const IS_DOCKED = navigator.userAgent.includes("CyBrowser");
const AFTER_SHORTCUT_MILLISECONDS = [0, 60, 150, 400];

const isTyping = () => IS_DOCKED && document.hasFocus() && document.activeElement.matches("input[type=text], input[type=number]");
let parkedIn = null;
let sent = Promise.resolve();

function send(network, typing) {
  sent = sent.then(() => ask("set_typing", { network, typing })).catch(() => {});
}

function follow() {
  const key = store.network && store.network.key;
  if (parkedIn && parkedIn !== key) send(parkedIn, false);
  if (key) send(key, isTyping());
  parkedIn = isTyping() ? key : null;
}

watch(() => [store.network && store.network.key, isTyping()], follow);
for (const name of ["focus", "blur"]) window.addEventListener(name, () => setTimeout(() => update({})), true);
// Ctrl+A has just selected the whole network.
document.addEventListener("keydown", (event) => {
  if (!isTyping() || !(event.ctrlKey || event.metaKey)) return;
  for (const delay of AFTER_SHORTCUT_MILLISECONDS) setTimeout(follow, delay);
});
