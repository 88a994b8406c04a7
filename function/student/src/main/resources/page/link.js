// The class's code: from the link's fragment, from last time, or typed.

import { byId } from "./dom.js";
import {
  forgetOtherClasses,
  recall,
  recallByCode,
  remember,
  rememberByCode,
} from "./remembered.js";
import { phrase } from "./texts.js";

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

/** Later than the last choice of a class, even if the device's clock has been put back. */
function moment() {
  return Math.max(Date.now(), Number(recall("chosen")) + 1);
}

/** Whether the device has chosen a class, or left one, since this history entry was first opened. */
function isEarlier() {
  return Number(recall("chosen")) > history.state?.opened;
}

/** An earlier class must go from the device, unless the family has chosen to keep it. */
function superseded() {
  return isEarlier() && !(tidy(location.hash) in recallByCode("family"));
}

/** Marks a new history entry with its moment, and takes an earlier class's code out of an old one. */
function settleEntry() {
  if (!history.state?.opened) {
    // A browser loads nothing for a link that its tab already shows, so the last student's
    // conversation would stay. With a slash added, the same link is a change of address.
    history.replaceState({ opened: moment() }, "", location.hash.replace("#", "#/") || null);
  } else if (superseded() && location.hash) {
    history.replaceState(history.state, "", recall("code") ? `#/${recall("code")}` : "/");
  }
}

settleEntry();

/** Empty when there is none. A damaged link never falls back on another class's code. */
export const code = tidy(location.hash || recall("code"));

/** Once the link has ended or the page is being left, a late reply must not be kept. */
let isOver = false;

export function rememberCode() {
  if (!isEarlier() && !isOver) {
    remember("code", code);
    remember("chosen", String(history.state.opened));
    forgetOtherClasses();
  }
}

/**
 * Keeps something of this class, unless the device has moved on to another.
 *
 * @param {import("./remembered.js").OfAClass} name
 * @param {unknown} value
 */
export function keep(name, value) {
  if (!isOver && !(superseded() && recall("code") !== code)) {
    rememberByCode(name, code, value);
  }
}

export function forgetEndedLink() {
  isOver = true;
  // A kept class keeps its name and ticks, for the link that replaces this one.
  const names = recallByCode("family")[code];
  rememberByCode("family", code, names && { endedAt: Date.now(), ...names });
  rememberByCode("copy", code, undefined);
  if (recall("code") === code) {
    remember("code", "");
  }
  forgetOtherClasses();
}

/** @param {string} itsCode */
export function openClass(itsCode) {
  // The new entry has no moment yet, so it counts as the device's latest choice.
  history.replaceState(null, "", `#${itsCode}`);
  startAfresh();
}

/** Goes to where a code is asked for. */
export function leaveClass() {
  remember("code", "");
  remember("chosen", String(moment()));
  forgetOtherClasses();
  history.replaceState(null, "", "/");
  startAfresh();
}

export function askForCode() {
  document.body.dataset.state = "entry";
  if (location.hash && !code) {
    complain(phrase("code.malformed"));
  }
}

/** @param {Node} why */
export function sayLinkDoesNotWork(why) {
  if (document.body.dataset.state !== "entry") {
    field.value ||= code;
    document.body.dataset.state = "entry";
    byId("entry-title", HTMLElement).focus();
  }
  complain(why);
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
    openClass(typed);
  } else {
    complain(phrase("code.malformed"));
    field.focus();
  }
});

byId("change-code", HTMLElement).addEventListener("click", leaveClass);

/** Starting afresh leaves nothing of one class on the page of another. */
export function startAfresh() {
  isOver = true;
  document.body.dataset.state = "starting";
  location.reload();
}

function followLastClass() {
  settleEntry();
  if (superseded() && recall("code") !== code) {
    startAfresh();
  }
}

// Back can return to an entry of this page, to a page that the browser kept whole, or to a tab.
addEventListener("popstate", followLastClass);
addEventListener("pageshow", followLastClass);
document.addEventListener("visibilitychange", () => document.hidden || followLastClass());
addEventListener("hashchange", () => superseded() || startAfresh());
