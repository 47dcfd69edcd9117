// Questions to the user: a confirmation, and choosing a file to open or to save.

import { $, digits, fill, h, paragraphs, show } from "./dom.js";
import { act, ask, store } from "./store.js";

let lastFolder = null;

export function warn(text) {
  $("dialog-error").textContent = text;
  show("dialog-error", text);
}

/** Resolves with what `accept` returns once that is not undefined, or with null if cancelled. */
export function dialog(title, body, okLabel, accept = () => true) {
  const opener = document.activeElement;
  $("dialog-title").textContent = title;
  $("dialog-ok").textContent = okLabel;
  fill($("dialog-body"), body);
  warn("");
  show("veil", true);
  ($("dialog-body").querySelector("input") || $("dialog-cancel")).focus();
  return new Promise((resolve) => {
    const close = (value) => {
      show("veil", false);
      opener.focus();
      resolve(value);
    };
    $("dialog-cancel").onclick = () => close(null);
    $("veil").onkeydown = (event) => (event.keyCode === 27 ? close(null) : keepFocusInside(event));
    $("dialog").onsubmit = async (event) => {
      event.preventDefault();
      try {
        const value = await accept();
        if (value !== undefined) close(value);
      } catch (error) {
        warn(error.message);
      }
    };
  });
}

function keepFocusInside(event) {
  const controls = $("dialog").querySelectorAll("input, button");
  const ends = [controls[0], controls[controls.length - 1]];
  const [to, from] = event.shiftKey ? ends.reverse() : ends;
  if (event.keyCode === 9 && event.target === from) {
    event.preventDefault();
    to.focus();
  }
}

export const confirm = (title, text, okLabel) => dialog(title, paragraphs([text]), okLabel);

/** `fits` says whether what the user named will do; a folder that does not is entered. */
async function choose(title, okLabel, suggestion, fits, extension = "") {
  const place = h("p", { class: "quiet" });
  const list = h("div", { class: "list tall" });
  const name = h("input", { type: "text", value: suggestion, "aria-label": "Name or path", placeholder: "A name, or a whole path" });

  function display(found) {
    lastFolder = place.textContent = found.folder;
    const entries = [{ name: "..", is_folder: true }, ...found.entries];
    fill(list, [...entries.map(entryButton), found.more > 0 && h("p", {}, `${digits(found.more)} more: type the name.`)]);
    list.scrollTop = 0;
    warn("");
  }
  const look = (text) => ask("browse", { folder: lastFolder, name: text });
  const enter = (text) => look(text).then(display, (error) => warn(error.message));
  function entryButton(entry) {
    const pick = () => {
      name.value = entry.name;
      name.focus();
    };
    const label = entry.name === ".." ? "↑ Up" : entry.name;
    const onclick = entry.is_folder ? () => enter(entry.name) : pick;
    return h("button", { type: "button", onclick }, entry.is_folder ? h("b", {}, label) : label);
  }

  enter("");
  return dialog(title, [place, list, name], okLabel, async () => {
    let found = await look(name.value);
    if (!found.is_folder && !found.path.toLowerCase().endsWith(extension)) found = await look(found.path + extension);
    if (fits(found)) return found;
    if (!found.is_folder) throw new Error(`${found.path} does not exist.`);
    name.value = suggestion;
    display(found);
  });
}

export async function chooseFile(title, { orFolder = false } = {}) {
  const found = await choose(title, "Choose", "", (entry) => entry.exists && (orFolder || !entry.is_folder));
  return found && found.path;
}

/** Ask where, and before replacing anything; then run the action for the network it was asked of. */
export async function saveAs(action, title, ending, body = {}) {
  const { key, name } = store.network;
  const suggestion = `${name} ${ending}`.replace(/[\\/:*?"<>|~]/g, "_");
  const [extension] = ending.match(/(\.\w+)?$/);
  const isFolder = !extension;
  const found = await choose(title, "Save", suggestion, (entry) => isFolder || !entry.is_folder, extension);
  if (!found) return;
  const text = isFolder ? `Files of the same names in ${found.path} will be replaced.` : `${found.path} already exists.`;
  if (found.exists && !(await confirm("Replace?", text, "Replace"))) return;
  await act(action, Object.assign({ network: key, path: found.path, overwrite: found.exists }, body));
}
