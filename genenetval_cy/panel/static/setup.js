// Choosing the reference and the gene names, and running the validation.

import { chooseFile, confirm } from "./dialogs.js";
import { $, debounced, fill, h, onChoice, paragraphs, press, reveal, setOptions, show } from "./dom.js";
import { act, ask, askHere, store, update, watch } from "./store.js";

const baseName = (path) => path.split(/[\\/]/).pop();
const summary = () => store.network && store.network.summary;

/** `picked` is the user's last choice, which carries over to networks that are not scored yet. */
const setup = { reference: null, names: [], nameColumn: null, picked: {}, picks: 0 };

function pick(changes) {
  Object.assign(setup.picked, changes);
  Object.assign(setup, changes);
  setup.picks += 1; // Picking the same again retries a cancelled download.
  update({});
}

function referenceOf({ source }) {
  if (source.example) return { kind: "example", label: source.name };
  if (!source.sha256) return null;
  if (source.source.includes("://")) {
    return { kind: "organism", value: source.organism, label: source.organism_name };
  }
  return { kind: "kegg", value: source.source, label: baseName(source.source) };
}

function choiceButton(reference, aside) {
  const onclick = () => pick({ reference });
  return h("button", { onclick, value: reference.value }, aside && h("span", { class: "aside" }, aside), reference.label);
}

async function listOrganisms() {
  const text = $("organism").value;
  const rows = await ask("organisms", { text }).then((found) => found.map(({ code, name, copy }) =>
    choiceButton({ kind: "organism", value: code, label: name }, copy ? `${code}, copy of ${copy.date}` : code)),
  (error) => paragraphs([error.message]));
  if (text === $("organism").value) fill($("organisms"), rows.length ? rows : paragraphs(["No organism fits."]));
}

async function listNetworks() {
  const others = (await ask("networks")).filter(({ key }) => key !== store.network.key);
  const rows = others.map(({ key, name }) => choiceButton({ kind: "network", value: key, label: name }));
  fill($("kind-network"), rows.length ? rows : paragraphs(["No other network is open."]));
}

function showKind(kind) {
  reveal("kinds", "kind", kind);
  if (kind === "network") listNetworks();
}

async function preview() {
  const { reference, names, nameColumn } = setup;
  const asked = JSON.stringify([reference, names, nameColumn]);
  $("preview").textContent = "Matching names…";
  let found;
  try {
    found = await askHere("preview", { reference, names, name_column: nameColumn });
  } catch (error) {
    found = { columns: [], text: "", warnings: error.cancelled ? [] : [error.message] };
  }
  if (asked !== JSON.stringify([setup.reference, setup.names, setup.nameColumn])) return;
  if (found.columns.length) setOptions("name-column", found.columns, found.column);
  $("name-column").disabled = !found.columns.length;
  fill($("preview"), [...paragraphs([found.text]), ...paragraphs(found.warnings, { class: "notice" })]);
}

async function validate() {
  const stored = summary() ? summary().options : {};
  const { level, top, min_weight, weight } = stored;
  const options = { level, top, min_weight, weight, names: setup.names, name_column: setup.nameColumn };
  if ($("keep-own").checked) options.keep_own_style = true;
  if (store.network.out_of_date && setup.reference !== setup.picked.reference) options.pathway = stored.pathway;
  await act("validate", { reference: setup.reference, options });
  $("setup").open = false;
  document.querySelector("main").scrollTop = 0;
}

async function remove() {
  const body = { network: store.network.key, confirm: false };
  try {
    await act("remove", body);
  } catch (error) {
    if (error.confirm && (await confirm("Remove GeneNetVal?", error.message, "Remove"))) {
      await act("remove", Object.assign(body, { confirm: true }));
    }
  }
}

onChoice("kinds", showKind);
$("organism").oninput = debounced(listOrganisms, 200);
$("organism").onkeydown = async (event) => {
  if (event.keyCode !== 13) return;
  await listOrganisms();
  const first = $("organisms").querySelector("button");
  if (first) first.click();
};
$("choose-kegg").onclick = async () => {
  const path = await chooseFile("Choose a KEGG folder, zip or KGML file", { orFolder: true });
  if (path) pick({ reference: { kind: "kegg", value: path, label: baseName(path) } });
};
$("add-names").onclick = async () => {
  const path = await chooseFile("Choose a table of gene names");
  if (path) pick({ names: [...setup.names, path] });
};
$("clear-names").onclick = () => pick({ names: [] });
$("name-column").onchange = () => {
  setup.nameColumn = $("name-column").value;
  update({});
};
$("run").onclick = validate;
$("validate-again").onclick = () => {
  if (setup.reference) return validate();
  $("setup").open = true;
  update({ tab: "validate" });
};
$("remove").onclick = remove;
$("setup").ontoggle = () => update({});

// A scored network brings its own settings.
watch(() => store.network && [store.network.key, summary() && summary().source], () => {
  const stored = summary();
  Object.assign(setup, { reference: null, names: [], nameColumn: null }, setup.picked);
  if (stored) {
    const { names, name_column } = stored.options;
    const sameNetwork = setup.reference && setup.reference.label === stored.source.name;
    const reference = referenceOf(stored) || (sameNetwork ? setup.reference : null);
    Object.assign(setup, { reference, names, nameColumn: name_column });
  }
  $("setup").open = !stored;
  showKind(setup.reference && setup.reference.kind !== "example" ? setup.reference.kind : "organism");
});

// After a restart of the panel or of Cytoscape, the result is computed again from those settings.
watch(() => store.network && [store.network.key, summary(), store.network.has_result, store.network.out_of_date], () => {
  if (!summary() || store.network.has_result) return;
  const reopen = () => ($("setup").open = true);
  if (store.network.out_of_date) reopen();
  else act("resume").catch(reopen);
});

watch(() => [store.network && store.network.key, Boolean(summary()), setup, $("setup").open], () => {
  $("chosen-reference").textContent = setup.reference ? setup.reference.label : "Choose one above";
  $("name-tables").textContent = setup.names.map(baseName).join(", ") || "None";
  for (const list of ["organisms", "kind-network"]) press(list, setup.reference && setup.reference.value);
  show("clear-names", setup.names.length);
  $("run").disabled = !setup.reference;
  setOptions("name-column", [setup.nameColumn || "The column that matches best"]);
  $("name-column").disabled = true;
  fill($("preview"), []);
  // A reference that only a saved session names is not opened unasked: it could start a download.
  const isAsked = setup.reference && (setup.reference === setup.picked.reference || store.result);
  if (store.network && !store.network.is_picture && $("setup").open && isAsked) return preview();
});

listOrganisms();
