// The first screen's days: today, tomorrow and the next school day, which leads in the evening.

import { events } from "./api.js";
import {
  dayOn,
  failure,
  isEvening,
  isOld,
  nextSchoolDay,
  schoolClass,
  today,
} from "./classroom.js";
import { plusDays } from "./clock.js";
import { closureOf } from "./closures.js";
import { dayCard, noticesOf, runsOf } from "./days.js";
import { button, byId, element, redraw } from "./dom.js";
import { wayOut } from "./help.js";
import { language, phrase } from "./texts.js";
import { showView } from "./views.js";
import { waitingCard } from "./waiting.js";

const place = byId("days", HTMLElement);

function draw() {
  redraw(byId("days-help", HTMLElement), isOld, () => (isOld ? [wayOut()] : []));
  if (!schoolClass) {
    redraw(place, [language, failure?.reason], () => [waitingCard(failure)]);
    return;
  }
  const next = nextSchoolDay();
  const dates = new Set([today(), plusDays(today(), 1), next ?? today()]);
  const days = [...dates].flatMap((date) => dayOn(date) ?? []);
  const first = isEvening() ? next : undefined;
  redraw(place, [language, today(), days, first, isOld], () => {
    const runs = runsOf(days);
    runs.sort(([a], [b]) => Number(b.date === first) - Number(a.date === first));
    return [...runs.map(card), next || !isOld ? null : beyondTheCopy()];
  });
}

/**
 * A break has its banner, and needs a card only for its days' notices.
 *
 * @param {import("./api.js").Day[]} run
 */
function card(run) {
  const announced = closureOf(run[0]) !== undefined;
  return announced && !noticesOf(run, run[0].reason).others.length
    ? null
    : dayCard(run, { name: "next", announced });
}

function beyondTheCopy() {
  const week = button("", () => showView("week", { focus: true }), phrase("old.lastWeek"));
  return element("div", "card", element("p", "", phrase("old.beyond")), week);
}

events.addEventListener("known", draw);
