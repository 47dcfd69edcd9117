// A menu that opens above a button.

import { $, button, fill, h, show } from "./dom.js";

function close() {
  if ($("menu").contains(document.activeElement)) $("menu").opener.focus();
  show("menu", false);
}

/** `items()` gives [label, action] pairs; null draws a line, and false is skipped. */
export function onMenu(id, items) {
  $(id).setAttribute("aria-haspopup", "menu");
  $(id).onclick = () => {
    const menu = $("menu");
    if (!menu.hidden && menu.opener === $(id)) return close();
    const entry = ([label, action]) => button(label, () => {
      close();
      return action();
    }, { role: "menuitem" });
    fill(menu, items().map((item) => (item === null ? h("hr", {}) : item && entry(item))));
    const { top, right } = $(id).getBoundingClientRect();
    Object.assign(menu.style, { bottom: `${window.innerHeight - top + 3}px`, right: `${window.innerWidth - right}px` });
    menu.opener = $(id);
    show("menu", true);
    menu.firstChild.focus();
  };
}

document.addEventListener("mousedown", ({ target }) => {
  if (!$("menu").contains(target) && target !== $("menu").opener) close();
});
$("menu").onkeydown = (event) => {
  event.stopPropagation();
  const items = Array.from($("menu").querySelectorAll("button"));
  const step = { 38: items.length - 1, 40: 1 }[event.keyCode];
  if (step) items[(items.indexOf(document.activeElement) + step) % items.length].focus();
  if (event.keyCode === 27 || event.keyCode === 9) close();
};
