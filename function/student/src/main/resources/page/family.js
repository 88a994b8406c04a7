// The classes that a family has chosen to keep on this device, and switching between them.

import { events } from "./api.js";
import { schoolClass } from "./classroom.js";
import { DAY_MS } from "./clock.js";
import { button, byId, element, redraw } from "./dom.js";
import { classNames } from "./frame.js";
import { code, leaveClass, openClass } from "./link.js";
import { holdMarks } from "./news.js";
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

/** @typedef {{class: string, school: string, endedAt?: number}} Names */

/** Each has a copy, and browsers give a page about 5 MB. */
const MAX_CLASSES = 8;

/** How long a family has to find the other child's QR code, which may open in another tab. */
const ADDING_MS = 15 * 60 * 1000;

/** How long a class whose link has ended waits for its new one. */
const ENDED_KEPT_MS = 14 * DAY_MS;

const keepBox = byId("keep-class", HTMLInputElement);
const problem = byId("keep-problem", HTMLElement);

let hasOpened = false;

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
  const open = () => {
    holdMarks();
    openClass(itsCode);
  };
  const made = button("sibling", () => isOpen || open(), ...classNames(names));
  if (names.endedAt) {
    made.append(element("span", "ended", phrase("family.ended")));
  }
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
    others.length || kept()[code]?.endedAt
      ? [...all.map(switchButton), isKept || !schoolClass ? null : offer()]
      : [],
  );
  redraw(byId("family-list", HTMLElement), [language, others], () => others.map(row));
}

/** The other kept links of the class that is open, as far as names can tell. */
function namesakes() {
  return Object.entries(kept()).filter(
    ([itsCode, names]) =>
      itsCode !== code && names.class === schoolClass?.class && names.school === schoolClass.school,
  );
}

function forgetThisClass() {
  [code, ...namesakes().map(([itsCode]) => itsCode)].forEach(forget);
}

/**
 * Keeps a class that the family has asked to add, and a kept class's new link. Its old link goes
 * only once it is known to have ended, since two links may be live, or two classes named alike.
 */
function keepIfMeant() {
  const oldLinks = namesakes();
  for (const [old, { endedAt }] of oldLinks) {
    if (!(code in kept())) {
      const ticks = recallByCode("ticks");
      rememberByCode("ticks", code, { ...ticks[old], ...ticks[code] });
    }
    if (endedAt) {
      rememberByCode("family", old, undefined);
    }
  }
  const isAwaited = Math.abs(Date.now() - Number(recall("adding"))) < ADDING_MS;
  remember("adding", "");
  // One that is kept already may have been renamed.
  if (isAwaited || oldLinks.length || code in kept()) {
    keepThisClass();
  }
  forgetOtherClasses();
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
    forgetThisClass();
  }
});

byId("add-class", HTMLElement).addEventListener("click", () => {
  if (keepThisClass()) {
    remember("adding", String(Date.now()));
    leaveClass();
  }
});

byId("forget-class", HTMLElement).addEventListener("click", () => {
  forgetThisClass();
  leaveClass();
});

events.addEventListener("known", () => {
  if (schoolClass && !hasOpened) {
    hasOpened = true;
    keepIfMeant();
  }
  draw();
});

for (const [itsCode, { endedAt }] of Object.entries(kept())) {
  if (endedAt && Date.now() - endedAt > ENDED_KEPT_MS) {
    forget(itsCode);
  }
}
