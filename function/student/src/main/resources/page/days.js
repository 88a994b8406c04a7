// Today, tomorrow and the next school day, as cards, and the closures above them.

import { button, element } from "./dom.js";
import { noticeRows, showNotices } from "./notices.js";
import { dateElement, phrase, rangeEnd } from "./texts.js";
import { machineNote, translatable } from "./translations.js";

const DAY_MS = 24 * 60 * 60 * 1000;

/**
 * @param {import("./api.js").Day} day
 * @param {string} today the school's, not the device's
 */
export function dayCard(day, today) {
  const ahead = (Date.parse(day.date) - Date.parse(today)) / DAY_MS;
  const name = ["today", "tomorrow"][ahead] ?? "next";
  const parts = [
    noSchool(day),
    ...(day.lessons.length ? translatable(withOwnTranslation(day, "lessons"), lessons) : []),
    fields(day),
    day.notices.length ? noticeRows(day.notices, { dated: false }) : null,
    day.next ? button("link more", () => showNotices(""), phrase("day.more")) : null,
  ].filter((part) => part !== null);
  const card = element(
    "section",
    `card day ${name}`,
    element("h2", "", phrase(`day.${name}`), " ", dateElement(day.date)),
    ...(parts.length ? parts : [element("p", "aside", phrase("day.nothing"))]),
  );
  card.firstElementChild?.after(...machineNote(card));
  return card;
}

/** @param {import("./api.js").Day} day */
function noSchool(day) {
  const { noSchool, weekend, notices, notes } = day;
  // A Sunday's notice may be of a sports day, which "No school" would contradict.
  if (!noSchool || (weekend && (notices.length || notes))) {
    return null;
  }
  const why =
    day.reason && !weekend
      ? translatable(day, ({ reason = "" }, write) => write("span", "reason", reason))
      : [];
  return element("p", "no-school", phrase("day.noSchool"), " ", ...why);
}

/** @param {import("./api.js").Closure} closure */
export function closureBanner(closure) {
  const { date, lastDate, nextSchoolDay, ownPlan = [] } = closure;
  const days = element("span", "", dateElement(date), ...rangeEnd(date, lastDate));
  const banner = element(
    "div",
    "closure",
    element("p", "closure-days", days, " ", phrase("day.noSchool")),
    ...translatable(closure, ({ reason }, write) => write("p", "", reason)),
    ...ownPlan.map((day) =>
      element("p", "closure-plan", dateElement(day), " ", phrase("day.ownPlan")),
    ),
    nextSchoolDay &&
      element("p", "closure-end", phrase("day.back"), " ", dateElement(nextSchoolDay)),
  );
  banner.append(...machineNote(banner));
  return banner;
}

/**
 * @param {{lessons: string[]}} plan a free period is empty, and keeps its number
 * @param {import("./translations.js").Write} write
 */
function lessons(plan, write) {
  return element("ol", "lessons", ...plan.lessons.map((each) => write("li", "", each || "–")));
}

/**
 * What to bring and hand in, the home time and the notes. A field that is not filled has no row,
 * since it does not mean that there is nothing.
 *
 * @param {import("./api.js").Day} day
 */
function fields(day) {
  const rows = /** @type {const} */ (["bring", "due", "ends", "notes"])
    .filter((field) => day[field])
    .map((field) => {
      const value =
        field === "ends"
          ? [day.ends ?? ""]
          : translatable(withOwnTranslation(day, field), (plan, write) =>
              write("span", "", plan[field] ?? ""),
            );
      const label = element("dt", "", phrase(`day.${field}`));
      return element("div", field, label, element("dd", "", ...value));
    });
  return rows.length ? element("dl", "day-fields", ...rows) : null;
}

/**
 * A day's translation repeats the fields that are not translated yet. Those are drawn only once.
 *
 * @param {import("./api.js").Day} day
 * @param {keyof import("./api.js").PlanTexts} field
 * @returns {import("./api.js").Day}
 */
function withOwnTranslation(day, field) {
  const { translation, ...asWritten } = day;
  return String(translation?.[field]) === String(day[field]) ? asWritten : day;
}
