// The week, forwards and back.

import { events, Refusal } from "./api.js";
import { dayOn, digest, failure, isEvening, isOld, readOtherWeek, today } from "./classroom.js";
import { mondayOf, plusDays } from "./clock.js";
import { closureOf } from "./closures.js";
import { dayCard, noticesOf, runsOf } from "./days.js";
import { byId, element, redraw } from "./dom.js";
import { hasChanged } from "./news.js";
import { dateElement, language, phrase, rangeEnd } from "./texts.js";
import { isShown, showView } from "./views.js";
import { waitingCard } from "./waiting.js";

/** @typedef {import("./api.js").Day} Day */

const place = byId("week-days", HTMLElement);
const title = byId("week-title", HTMLElement);
const back = byId("week-before", HTMLButtonElement);
const forward = byId("week-after", HTMLButtonElement);
const toUsual = byId("week-now", HTMLButtonElement);

/** The Monday that the reader has turned to, "next" for next week's, or null for the usual one. */
let chosen = /** @type {string | null} */ (null);

/** The read of a week that the digest lacks: one on its way, or one that has failed. */
let reading = /** @type {{monday: string, failure: Refusal | null} | null} */ (null);

/** @param {string} monday */
function daysFrom(monday) {
  return [0, 1, 2, 3, 4, 5, 6].flatMap((days) => dayOn(plusDays(monday, days)) ?? []);
}

/** @param {Day} day */
const isPlainWeekend = (day) => day.weekend && !day.notices.length && !day.notes && !day.due;

/** This week, or the next once this one has no more to tell. An old copy opens on its last. */
function usualMonday() {
  const [thisWeek, nextWeek] = [mondayOf(today()), plusDays(mondayOf(today()), 7)];
  const from = isEvening() ? plusDays(today(), 1) : today();
  /** @param {Day} day */
  const isQuiet = (day) =>
    day.noSchool &&
    !hasChanged(day) &&
    !day.notes &&
    !day.due &&
    !noticesOf([day], day.reason).others.length;
  const left = daysFrom(thisWeek).filter((day) => day.date >= from);
  // A Friday that is closed still has to be seen. The end of a week off need not.
  const isBreak = daysFrom(thisWeek).every((day) => day.noSchool);
  const schoolIsNext = daysFrom(nextWeek).some((day) => !day.noSchool);
  const isOver = left.every((day) => isQuiet(day) && (isBreak ? schoolIsNext : day.weekend));
  const monday = isOver && dayOn(today()) ? nextWeek : thisWeek;
  const last = digest()?.days.at(-1)?.date;
  return isOld && last && monday > last ? mondayOf(last) : monday;
}

function draw() {
  const range = digest();
  if (!isShown("week")) {
    return;
  }
  byId("week-head", HTMLElement).hidden = !range;
  if (!range) {
    redraw(place, [language, failure?.reason], () => [waitingCard(failure)]);
    return;
  }
  const wanted = chosen === "next" ? plusDays(mondayOf(today()), 7) : chosen;
  const monday = withinRange(wanted ?? usualMonday(), range);
  drawHead(monday, range);
  const days = daysFrom(monday);
  if (days.length === 7) {
    redraw(place, [language, today(), days], () => cards(days));
    return;
  }
  if (reading?.monday !== monday) {
    void read(monday);
  }
  redraw(place, [language, monday, reading?.failure?.reason], () => [
    waitingCard(reading?.failure ?? null, () => turnTo(monday)),
  ]);
}

/** @type {(monday: string, range: import("./api.js").Digest) => string} */
function withinRange(monday, { firstDay, lastDay }) {
  return mondayOf([firstDay, monday, lastDay].sort()[1]);
}

/** @type {(monday: string, range: import("./api.js").Digest) => void} */
function drawHead(monday, { firstDay, lastDay }) {
  const sunday = plusDays(monday, 6);
  const thisWeek = mondayOf(today());
  const name = {
    [plusDays(thisWeek, -7)]: "last",
    [thisWeek]: "this",
    [plusDays(thisWeek, 7)]: "next",
  }[monday];
  redraw(title, [language, monday, name], () => [
    name ? phrase(`week.${name}`) : null,
    " ",
    element("span", "dates", dateElement(monday), ...rangeEnd(monday, sunday)),
  ]);
  // Not `disabled`, which would take the focus away from a button that has just been pressed.
  back.setAttribute("aria-disabled", String(monday <= firstDay));
  forward.setAttribute("aria-disabled", String(sunday >= lastDay));
  back.onclick = () => monday > firstDay && turnTo(plusDays(monday, -7));
  forward.onclick = () => sunday < lastDay && turnTo(plusDays(monday, 7));
  byId("week-news", HTMLElement).hidden = !daysFrom(plusDays(monday, 7)).some(hasChanged);
  toUsual.hidden = name !== undefined || monday === usualMonday();
}

/**
 * This week's days that have gone are folded away, so that today is at the top.
 *
 * @param {Day[]} days
 */
function cards(days) {
  const runs = runsOf(days.filter((day) => !isPlainWeekend(day) || hasChanged(day)));
  const gone = runs.filter((run) => run.every((day) => day.date < today()));
  if (gone.length === 0 || gone.length === runs.length) {
    return runs.map(card);
  }
  const earlier = element(
    "details",
    "folded",
    element("summary", "", phrase("week.earlier")),
    element("div", "days", ...gone.map(card)),
  );
  return [earlier, ...runs.slice(gone.length).map(card)];
}

/** @param {Day[]} run a break may go on beyond the week, so its card says when school starts again */
function card(run) {
  const last = run[run.length - 1];
  const back = closureOf(last)?.nextSchoolDay;
  return dayCard(run, { back: back && back > last.date ? back : null });
}

/** @param {string} monday */
async function read(monday) {
  const thisRead = { monday, failure: /** @type {Refusal | null} */ (null) };
  reading = thisRead;
  await readOtherWeek(monday, () => reading === thisRead).catch((error) => {
    thisRead.failure = Refusal.from(error);
  });
  if (reading === thisRead) {
    reading = thisRead.failure && thisRead;
    draw();
  }
}

/** @param {string | null} monday */
function turnTo(monday) {
  chosen = monday;
  reading = null;
  draw();
}

toUsual.addEventListener("click", () => {
  turnTo(null);
  title.focus();
});

byId("suggest-week", HTMLElement).addEventListener("click", () => {
  chosen = "next";
  showView("week", { focus: true });
});

byId("show-week", HTMLElement).addEventListener("click", () => turnTo(null));

events.addEventListener("known", () => {
  // The function has been reached, so a week that failed is worth reading again.
  reading = reading?.failure && !failure ? null : reading;
  draw();
});
events.addEventListener("view", draw);
