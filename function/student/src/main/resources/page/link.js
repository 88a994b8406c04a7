// The class's code: from the link's fragment, from last time, or typed.

import { byId } from "./dom.js";
import { recall, remember } from "./remembered.js";
import { phrase, refusalText } from "./texts.js";

const CODE_LENGTH = 16;

const field = byId("code", HTMLInputElement);
const problem = byId("code-problem", HTMLElement);

/**
 * Takes a code or a whole link, in any width. The result is ASCII, as a header must be.
 *
 * @param {string} typed
 */
function tidy(typed) {
  const symbols = typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/^.*#/s, "")
    .replace(/%[0-9A-F]{2}|[^0-9A-Z]/g, "");
  return symbols.length === CODE_LENGTH ? symbols.replace(/(.{4})(?!$)/g, "$1-") : "";
}

/** Empty when there is none. A damaged link never falls back on another class's code. */
export const code = tidy(location.hash || recall("code"));

export function rememberCode() {
  remember("code", code);
}

function forgetClass() {
  remember("code", "");
  remember("helplines", "");
}

export function askForCode() {
  document.body.dataset.state = "entry";
  if (location.hash && !code) {
    complain(phrase("code.malformed"));
  }
}

export function sayLinkIsGone() {
  if (recall("code") === code) {
    forgetClass();
  }
  field.value ||= code;
  document.body.dataset.state = "entry";
  byId("entry-title", HTMLElement).focus();
  complain(refusalText("link_gone"));
}

/** @param {Node | string} words */
function complain(words) {
  problem.replaceChildren(words);
  field.setAttribute("aria-invalid", "true");
}

byId("code-form", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = tidy(field.value);
  if (typed) {
    history.replaceState(null, "", `#${typed}`);
    location.reload();
  } else {
    complain(phrase("code.malformed"));
    field.focus();
  }
});

byId("change-code", HTMLElement).addEventListener("click", () => {
  forgetClass();
  location.assign("/");
});

// Starting afresh leaves nothing of one class on the page of another.
addEventListener("hashchange", () => location.reload());
