// Days as cards, for the first screen and for the week. Days off in a row are one card.

import { today } from "./classroom.js";
import { plusDays } from "./clock.js";
import { button, element, written } from "./dom.js";
import { hasChanged, newsMark } from "./news.js";
import { moreButton, noticeRows, openNotice } from "./notice-rows.js";
import { dateElement, phrase, rangeEnd } from "./texts.js";
import { machineNoteFor, translatable } from "./translations.js";

/** @typedef {import("./api.js").Day} Day */

/**
 * Joins each day off to the one before it, if they say the same.
 *
 * @param {Day[]} days in order
 */
export function runsOf(days) {
  /** @param {Day} day */
  const says = ({ noSchool, reason, due, notes }) => noSchool && !due && !notes && reason;
  /** @type {Day[][]} */
  const runs = [];
  for (const day of days) {
    const last = runs.at(-1)?.at(-1);
    if (last && says(day) && says(day) === says(last) && plusDays(last.date, 1) === day.date) {
      runs.at(-1)?.push(day);
    } else {
      runs.push([day]);
    }
  }
  return runs;
}

/**
 * Each once. The notice that only announces a break is apart, so that its words stand once.
 *
 * @param {Day[]} run
 * @param {string | undefined} reason
 */
export function noticesOf(run, reason) {
  const all = new Map(run.flatMap((day) => day.notices).map((notice) => [notice.key, notice]));
  const own = [...all.values()].find(
    (notice) => notice.title === reason && !notice.correctedBy.length && !notice.due,
  );
  return { own, others: [...all.values()].filter((notice) => notice !== own) };
}

/** @param {import("./api.js").Notice | undefined} notice the one that announces a break */
export function linkTo(notice) {
  return notice ? button("link own", () => openNotice(notice), phrase("day.ownNotice")) : null;
}

/** @param {string | null | undefined} date */
export function backAtSchool(date) {
  return date ? element("p", "closure-end", phrase("day.back"), " ", dateElement(date)) : null;
}

/** @param {string} date */
export function nameOf(date) {
  return { [today()]: "today", [plusDays(today(), 1)]: "tomorrow" }[date];
}

/**
 * @param {Day[]} run one day, or days off in a row
 * @param {object} [options]
 * @param {string} [options.name] for a day that is neither today nor tomorrow
 * @param {boolean} [options.announced] whether a banner already gives the break's reason
 * @param {string | null} [options.back] the first school day after the break
 */
export function dayCard(run, { name, announced, back } = {}) {
  const [day] = run;
  const called = nameOf(day.date) ?? name;
  const { own, others } = noticesOf(run, day.reason);
  const parts = [
    ...(announced ? [] : [noSchool(day, others), backAtSchool(back), linkTo(own)]),
    ...(day.lessons.length ? inBestWords(day, "lessons", lessons) : []),
    fields(day),
    day.noSchool && !day.weekend && others.length
      ? element("p", "which-holds", phrase("day.whichHolds"))
      : null,
    others.length ? noticeRows(others, { dated: run.length > 1 }) : null,
    run.some((each) => each.next) ? moreButton() : null,
  ].filter((part) => part !== null);
  const card = element(
    "section",
    `card day ${called ?? ""} ${day.noSchool ? "off" : ""}`,
    element(
      "h2",
      "",
      called ? phrase(`day.${called}`) : null,
      " ",
      element("span", "dates", dateElement(day.date), ...rangeEnd(day.date, run.at(-1)?.date)),
      " ",
      run.some(hasChanged) ? newsMark("changed") : null,
    ),
    ...(parts.length ? parts : [element("p", "aside", phrase("day.nothing"))]),
  );
  card.dataset.date = day.date;
  card.firstElementChild?.after(...machineNoteFor(card));
  return card;
}

/**
 * @param {Day} day
 * @param {import("./api.js").Notice[]} notices
 */
function noSchool(day, notices) {
  // A Sunday's notice may be of a sports day, which "No school" would contradict.
  if (!day.noSchool || (day.weekend && (notices.length || day.notes))) {
    return null;
  }
  const why =
    day.reason && !day.weekend
      ? translatable(day, ({ reason = "" }, write) => write("span", "reason", reason))
      : [];
  return element("p", "no-school", phrase("day.noSchool"), " ", ...why);
}

/** @typedef {(text: string, index: number) => HTMLElement} Words */

/** @type {(lines: string[], words: Words) => HTMLElement} */
function lessons(lines, words) {
  // A free period is empty, and keeps its number.
  const items = lines.map((line, period) => element("li", "", line ? words(line, period) : "–"));
  return element("ol", "lessons", ...items);
}

/**
 * A field in its translation, or else with the fixed names of the usual subjects and things above
 * what the teacher wrote. A day's translation repeats the fields that are not translated yet.
 *
 * @param {Day} day
 * @param {keyof import("./api.js").PlanTexts} field
 * @param {(lines: string[], words: Words) => HTMLElement} draw
 */
function inBestWords(day, field, draw) {
  /** @param {Partial<import("./api.js").PlanTexts> | undefined} plan */
  const linesOf = (plan) => [plan?.[field] ?? []].flat();
  if (day.translation && String(day.translation[field]) !== String(day[field])) {
    return translatable(day, (plan, write) =>
      draw(linesOf(plan), (text) => write("span", "", text)),
    );
  }
  const names = linesOf(day.fixedNames);
  return [draw(linesOf(day), (text, i) => withFixedName(text, names[i]))];
}

/**
 * @param {string} text as the teacher wrote it
 * @param {string | undefined} name
 */
export function withFixedName(text, name) {
  return name && name !== text
    ? element("span", "named", written("span", "", name), " ", written("small", "", text))
    : written("span", "", text);
}

/**
 * What to bring and hand in, the home time and the notes. A field that is not filled has no row,
 * since it does not mean that there is nothing.
 *
 * @param {Day} day
 */
function fields(day) {
  const rows = /** @type {const} */ (["bring", "due", "ends", "notes"])
    .filter((field) => day[field])
    .map((field) => {
      const value =
        field === "ends"
          ? [day.ends ?? ""]
          : inBestWords(day, field, ([text = ""], words) => words(text, 0));
      const label = element("dt", "", phrase(`day.${field}`));
      return element("div", field, label, element("dd", "", ...value));
    });
  return rows.length ? element("dl", "day-fields", ...rows) : null;
}
