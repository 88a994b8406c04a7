// The classes that a family has chosen to keep on this device, and switching between them.

import { events } from "./api.js";
import { schoolClass } from "./classroom.js";
import { button, byId, element, redraw } from "./dom.js";
import { classNames } from "./frame.js";
import { code, leaveClass, openClass } from "./link.js";
import {
  forgetOtherClasses,
  recall,
  recallByCode,
  remember,
  rememberByCode,
} from "./remembered.js";
import { openSheet } from "./sheets.js";
import { language, phrase } from "./texts.js";
import { focusOnTab } from "./views.js";

/** @typedef {{class: string, school: string}} Names */

/** Each has a copy, and browsers give a page about 5 MB. */
const MAX_CLASSES = 8;

/** How long a family has to find the other child's QR code, which may open in another tab. */
const ADDING_MS = 15 * 60 * 1000;

const keepBox = byId("keep-class", HTMLInputElement);
const problem = byId("keep-problem", HTMLElement);

/** @type {() => Record<string, Names>} */
const kept = () => recallByCode("family");

/** False, with the reason on the sheet, if it cannot be kept. */
function keepThisClass() {
  const hasRoom = code in kept() || Object.keys(kept()).length < MAX_CLASSES;
  const names = schoolClass && { class: schoolClass.class, school: schoolClass.school };
  const done = hasRoom && names !== null && rememberByCode("family", code, names);
  problem.replaceChildren(
    done ? "" : hasRoom ? phrase("family.cannot") : phrase("family.full", MAX_CLASSES),
  );
  return done;
}

/** @param {string} itsCode */
function forget(itsCode) {
  rememberByCode("family", itsCode, undefined);
  forgetOtherClasses();
  draw();
}

/** @param {[string, Names]} entry */
function switchButton([itsCode, names]) {
  const isOpen = itsCode === code && schoolClass !== null;
  const made = button("sibling", () => isOpen || openClass(itsCode), ...classNames(names));
  made.setAttribute("aria-current", String(isOpen));
  return made;
}

/** @param {[string, Names]} entry */
function row(entry) {
  const remove = () => {
    forget(entry[0]);
    keepBox.focus();
  };
  const which = element("span", "unseen", " ", ...classNames(entry[1]));
  return element(
    "li",
    "",
    switchButton(entry),
    button("link", remove, phrase("family.remove"), which),
  );
}

function draw() {
  const all = Object.entries(kept());
  const others = all.filter(([itsCode]) => itsCode !== code);
  const isKept = code in kept();
  keepBox.checked = isKept;
  const offer = () => button("link keep-too", keepToo, phrase("family.keepToo"));
  redraw(byId("siblings", HTMLElement), [language, all, schoolClass !== null], () =>
    others.length ? [...all.map(switchButton), isKept || !schoolClass ? null : offer()] : [],
  );
  redraw(byId("family-list", HTMLElement), [language, others], () => others.map(row));
}

function keepToo() {
  focusOnTab();
  if (!keepThisClass()) {
    openSheet(byId("class-sheet", HTMLDialogElement));
  }
  draw();
}

keepBox.addEventListener("change", () => {
  if (keepBox.checked) {
    keepThisClass();
    draw();
  } else {
    forget(code);
  }
});

byId("add-class", HTMLElement).addEventListener("click", () => {
  if (keepThisClass()) {
    remember("adding", String(Date.now()));
    leaveClass();
  }
});

byId("forget-class", HTMLElement).addEventListener("click", () => {
  forget(code);
  leaveClass();
});

events.addEventListener("known", () => {
  const isAdded =
    schoolClass && !(code in kept()) && Math.abs(Date.now() - Number(recall("adding"))) < ADDING_MS;
  if (isAdded) {
    remember("adding", "");
  }
  // One that is kept already may have been renamed.
  if (isAdded || (schoolClass && code in kept())) {
    keepThisClass();
  }
  draw();
});
