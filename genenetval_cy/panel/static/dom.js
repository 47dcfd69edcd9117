// Building the page. Text always enters as a text node, never as markup.

export const $ = (id) => document.getElementById(id);

function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") Object.assign(element.style, value);
    else if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  return fill(element, children);
}

export function h(tag, attributes, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replace an element's children, skipping false ones. Keyboard focus stays on the same control. */
export function fill(element, children) {
  const controls = () => Array.from(element.querySelectorAll("button"));
  const focused = controls().indexOf(document.activeElement);
  element.textContent = "";
  element.append(...children.filter((child) => child || child === 0));
  if (controls()[focused]) controls()[focused].focus();
  return element;
}

export function show(id, visible) {
  $(id).hidden = !visible;
}

export const paragraphs = (lines, attributes = {}) => lines.map((line) => h("p", attributes, line));
export const digits = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",");
export const count = (number, noun) => `${digits(number)} ${noun}${number === 1 ? "" : "s"}`;
export const decimals = (number, places = 2) => (number == null ? "–" : number.toFixed(places));

export function meter(share, kind = "") {
  return h("span", { class: `meter ${kind}` }, h("span", { style: { width: `${100 * share}%` } }));
}

export function setOptions(id, names, chosen) {
  fill($(id), names.map((name) => h("option", { value: name }, name)));
  if (names.includes(chosen)) $(id).value = chosen;
}

export function checkbox(value, ...label) {
  return h("label", {}, h("input", { type: "checkbox", value }), h("span", {}, ...label));
}

export const checked = (id) => Array.from($(id).querySelectorAll(":checked"), (box) => box.value);

/** Call `choose` with the value of whichever button of a group is clicked. */
export function onChoice(id, choose) {
  $(id).onclick = (event) => event.target.tagName === "BUTTON" && choose(event.target.value);
}

export function press(id, value) {
  for (const button of $(id).querySelectorAll("button")) {
    button.setAttribute("aria-pressed", button.value === String(value));
  }
}

/** Press one button of a group, and show only the element `prefix-value`. */
export function reveal(id, prefix, value) {
  press(id, value);
  for (const button of $(id).children) show(`${prefix}-${button.value}`, button.value === value);
}

export function debounced(action, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
