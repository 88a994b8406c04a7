// What is new since the last visit, by what the device remembers. A first visit marks nothing.

import { events } from "./api.js";
import { digest, isOld, schoolClass, today } from "./classroom.js";
import { NEW_VISIT_MS } from "./clock.js";
import { element } from "./dom.js";
import { code, keep } from "./link.js";
import { fingerprint, recallByCode } from "./remembered.js";
import { phrase } from "./texts.js";

/** @typedef {import("./api.js").Day} Day */
/** @typedef {import("./api.js").Notice} Notice */

/**
 * @typedef {object} Seen
 * @property {string} newest the latest `updated` of any notice
 * @property {Record<string, number>} days by date, the fingerprint of its plan
 * @property {number} [leftAt] when the page was left for a sibling's class
 * @property {Seen} [before] as that visit began
 */

/** As this visit began, so that a mark stays for the whole visit. */
let before = lastVisit();
let newest = before?.newest ?? "";

/** @returns {Seen | undefined} */
function lastVisit() {
  const seen = recallByCode("seen")[code];
  return Math.abs(Date.now() - seen?.leftAt) < NEW_VISIT_MS ? seen.before : seen;
}

/** A look at a sibling's class does not end the visit, so the marks are still there afterwards. */
export function holdMarks() {
  const seen = recallByCode("seen")[code];
  keep("seen", seen && { ...seen, before, leftAt: Date.now() });
}

/** The facts that an answer may rest on, as they were last read. */
const lastFacts = /** @type {Map<string, number>} */ (new Map());

/**
 * Of the school's own words, so that a new translation or language changes nothing.
 *
 * @param {Day} day
 */
function planOf({ noSchool, lessons, bring, due, ends, notes }) {
  return fingerprint([noSchool, lessons, bring, due, ends, notes]);
}

/** @param {Notice} notice */
export function isNew({ updated }) {
  return before !== undefined && updated !== undefined && updated > before.newest;
}

/** @param {Day} day */
export function hasChanged(day) {
  const seen = before?.days[day.date];
  return seen !== undefined && day.date >= today() && seen !== planOf(day);
}

/** @param {"new" | "changed"} kind */
export function newsMark(kind) {
  return element("span", `mark news ${kind}`, phrase(`news.${kind}`));
}

/**
 * Fires "facts-changed" if these are not as they were.
 *
 * @param {string} name
 * @param {unknown} facts
 */
function watch(name, facts) {
  const [was, is] = [lastFacts.get(name), fingerprint(facts)];
  lastFacts.set(name, is);
  if (was !== undefined && was !== is) {
    events.dispatchEvent(new Event("facts-changed"));
  }
}

events.addEventListener("known", () => {
  if (!schoolClass) {
    return;
  }
  const closures = schoolClass.closures.map(({ date, lastDate }) => [date, lastDate]);
  watch("class", [today(), closures, schoolClass.days.map(planOf)]);
  const found = digest();
  if (found && !isOld) {
    const latest = found.recent[0]?.updated ?? "";
    newest = latest > newest ? latest : newest;
    const days = Object.fromEntries(found.days.map((day) => [day.date, planOf(day)]));
    before ??= { newest, days };
    watch("digest", [newest, days]);
    if (!document.hidden) {
      keep("seen", { newest, days });
    }
  }
});
