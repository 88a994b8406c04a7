// The banners of closures. One that is news stays in view, however far the page is scrolled.

import { events } from "./api.js";
import { dayOn, schoolClass, today } from "./classroom.js";
import { backAtSchool, linkTo, nameOf, noticesOf } from "./days.js";
import { button, byId, element, redraw } from "./dom.js";
import { dateElement, language, phrase, rangeEnd } from "./texts.js";
import { machineNote, translatable } from "./translations.js";
import { focusOnTab } from "./views.js";

/** @typedef {import("./api.js").Closure} Closure */

const place = byId("closures", HTMLElement);

/** Those that were there when the page opened, or have been acknowledged since. */
let familiar = /** @type {Closure[] | null} */ (null);

/** From today on, which an old copy's are not. */
function current() {
  const from = today();
  return (schoolClass?.closures ?? [])
    .filter((closure) => closure.lastDate >= from)
    .map((closure) => ({ ...closure, date: closure.date > from ? closure.date : from }));
}

/** @param {import("./api.js").Day} day */
export function closureOf({ date, noSchool, reason }) {
  return current().find(
    (each) => noSchool && each.date <= date && date <= each.lastDate && each.reason === reason,
  );
}

/** @param {Closure} closure */
function isNews({ date, lastDate }) {
  return !familiar?.some((known) => known.date <= date && lastDate <= known.lastDate);
}

function draw() {
  const closures = current();
  familiar ??= schoolClass && closures;
  const banners = closures.map((closure) => {
    const first = dayOn(closure.date);
    const { own } = noticesOf(first ? [first] : [], closure.reason);
    return { closure, own, news: isNews(closure) };
  });
  // A screen reader says whatever is drawn here, so only a change is.
  redraw(place, [language, today(), banners], () => banners.map(banner));
}

function acknowledge() {
  focusOnTab();
  familiar = current();
  draw();
}

/** @param {{closure: Closure, own?: import("./api.js").Notice, news: boolean}} parts */
function banner({ closure, own, news }) {
  const { date, lastDate, nextSchoolDay, ownPlan = [] } = closure;
  const name = date === lastDate ? nameOf(date) : undefined;
  const days = element(
    "span",
    "",
    ...(name ? [phrase(`day.${name}`), " "] : []),
    dateElement(date),
    ...rangeEnd(date, lastDate),
  );
  const made = element(
    "div",
    news ? "closure just-in" : "closure",
    element("p", "closure-days", days, " ", phrase("day.noSchool")),
    ...translatable(closure, ({ reason }, write) => write("p", "", reason)),
    ...ownPlan.map((day) =>
      element("p", "closure-plan", dateElement(day), " ", phrase("day.ownPlan")),
    ),
    backAtSchool(nextSchoolDay),
    linkTo(own),
  );
  made.append(...machineNote(made));
  if (news) {
    made.append(button("understood", acknowledge, phrase("day.understood")));
  }
  return made;
}

events.addEventListener("known", draw);
