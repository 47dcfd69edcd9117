// The one line that says what was done, or what went wrong and which control mends it.

import { $, show } from "./dom.js";

const NOTICE_MILLISECONDS = 8000;
let timer;

export function tell(text, isError = false) {
  clearTimeout(timer);
  $("message-text").textContent = text;
  $("message").classList.toggle("error", isError);
  show("message", text);
  if (text && !isError) timer = setTimeout(() => tell(""), NOTICE_MILLISECONDS);
}

/** An error is about what was on screen, and goes when the user changes that. */
export function forgetError() {
  if ($("message").classList.contains("error")) tell("");
  pointTo({});
}

export function complain(error) {
  if (error.cancelled || error.confirm) return;
  tell(error.message, true);
  pointTo(error);
}

/** Mark the control on screen that mends an error. Controls name their option in `data-option`. */
export function pointTo({ option, control }) {
  for (const marked of document.querySelectorAll(".mend")) marked.classList.remove("mend");
  const scope = $("veil").hidden ? document : $("veil");
  const named = option ? Array.from(scope.querySelectorAll(`[data-option~="${option}"]`)) : [];
  const found = control || named.find((each) => each.offsetParent);
  if (!found) return;
  found.classList.add("mend");
  found.scrollIntoViewIfNeeded ? found.scrollIntoViewIfNeeded() : found.scrollIntoView({ block: "nearest" });
}

$("dismiss").onclick = () => {
  forgetError();
  tell("");
};
document.addEventListener("input", forgetError, true);
window.addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  complain(event.reason);
});
