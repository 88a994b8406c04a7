// What is due, soonest first. Ticks stay on the device.

import { events } from "./api.js";
import { digest, failure, today } from "./classroom.js";
import { nameOf, withFixedName } from "./days.js";
import { byId, element, redraw } from "./dom.js";
import { code, keep } from "./link.js";
import { moreButton, noticeRow, noticeRows } from "./notice-rows.js";
import { fingerprint, recallByCode } from "./remembered.js";
import { dateElement, language, phrase } from "./texts.js";
import { machineNoteFor, titleOf, translatable } from "./translations.js";
import { isShown, showView } from "./views.js";
import { waitingCard } from "./waiting.js";

/** @typedef {import("./api.js").DueDay} DueDay */
/** @typedef {import("./api.js").Notice} Notice */

const place = byId("due-list", HTMLElement);

/** @type {() => Record<string, string>} by the fingerprint of each thing, its day */
const ticks = () => recallByCode("ticks")[code] ?? {};

/**
 * A thing that is reworded, or moves to another day, is no longer ticked.
 *
 * @param {string} date
 * @param {string[]} things in the school's own words
 */
function tickBox(date, things) {
  const ids = things.map((thing) => fingerprint([date, thing]));
  const box = element("input", "");
  box.type = "checkbox";
  box.checked = ids.every((id) => id in ticks());
  box.addEventListener("change", () => {
    const coming = Object.entries(ticks()).filter(([, day]) => day >= today());
    const these = ids.map((id) => [id, box.checked ? date : undefined]);
    keep("ticks", Object.fromEntries([...coming, ...these]));
  });
  return box;
}

/** @param {string | undefined} text */
const linesOf = (text = "") => text.split("\n").filter((line) => line.trim());

/**
 * One for each line that the teacher wrote, or one for all if the translation's lines differ.
 *
 * @param {DueDay} day
 */
function plannedItems({ date, due = "", translation, showOriginal, fixedNames }) {
  const translated = translation?.due === due ? undefined : translation;
  const inStep = linesOf((translated ?? fixedNames)?.due ?? due).length === linesOf(due).length;
  /** @param {string | undefined} text */
  const split = (text = "") => (inStep ? linesOf(text) : [text]);
  return split(due).map((line, i) => {
    const words = translated
      ? translatable(
          {
            due: line,
            showOriginal,
            translation: { ...translated, due: split(translated.due)[i] },
          },
          ({ due = "" }, write) => write("span", "", due),
        )
      : [withFixedName(line, split(fixedNames?.due)[i])];
    const text = element("span", "text", ...words);
    return element("li", "", element("label", "tick", tickBox(date, linesOf(line)), text));
  });
}

/**
 * A notice has no box if its correction has one.
 *
 * @param {string} date
 * @param {Notice} notice
 * @param {string[]} listed the keys of all that are due
 */
function noticeItem(date, notice, listed) {
  const { key, title, body, correctedBy } = notice;
  const name = element("span", "unseen", phrase("due.done"), " ", ...titleOf(notice, "span"));
  // Only its start, which is the same in a copy that has cut the text.
  const box = tickBox(date, [key + title + body.slice(0, 250)]);
  const tick = correctedBy.some((each) => listed.includes(each.key))
    ? element("span", "")
    : element("label", "tick", box, name);
  return element("li", "with-notice", tick, noticeRow(notice, { dated: false, due: date }));
}

/**
 * @param {DueDay} day
 * @param {Notice[]} guessed those whose prose seems to make this day a deadline
 * @param {string[]} listed
 */
function card(day, guessed, listed) {
  const { date } = day;
  const name = nameOf(date);
  // A correction that moves the day stands under its own, and the old notice leads to it.
  const entered = day.notices.filter(({ due }) => due === date || !due || due < today());
  const others = guessed.filter(({ key }) => !entered.some((each) => each.key === key));
  const items = [...entered, ...others].map((notice) => noticeItem(date, notice, listed));
  const dates = element("span", "dates", dateElement(date));
  return element(
    "section",
    `card day ${name ?? ""}`,
    element("h3", "", name ? phrase(`day.${name}`) : null, " ", dates),
    day.noSchool ? element("p", "which-holds", phrase("due.noSchool")) : null,
    element("ul", "ticks", ...plannedItems(day), ...items),
  );
}

/**
 * Older notices have their deadlines only in their prose. Those that sound so stand among the
 * rest, marked as read from their text, and the others follow.
 *
 * @param {DueDay[]} due
 * @param {import("./api.js").NamingNotice[]} named
 */
function parts(due, named) {
  const likely = named.filter((notice) => notice.soundsDue);
  const others = named.filter((notice) => !notice.soundsDue);
  const listed = [...due.flatMap((day) => day.notices), ...likely].map((notice) => notice.key);
  const dates = new Set([...due.map((day) => day.date), ...likely.map((each) => each.namedDay)]);
  const cards = [...dates].sort().map((date) =>
    card(
      due.find((day) => day.date === date) ?? { date, notices: [] },
      likely.filter((notice) => notice.namedDay === date),
      listed,
    ),
  );
  const following = [
    element("h2", "", phrase("due.named")),
    element("div", "listed", noticeRows(others, { dated: true })),
  ];
  return [
    // An unfilled field never means that nothing is due.
    due.length ? null : element("p", "card", phrase("due.none")),
    ...cards,
    cards.length ? element("p", "aside", phrase("due.lead")) : null,
    ...(others.length ? following : []),
  ];
}

function draw() {
  const found = digest();
  if (!isShown("due")) {
    return;
  }
  if (!found) {
    redraw(place, [language, failure?.reason], () => [waitingCard(failure)]);
    return;
  }
  const due = found.due.filter((day) => day.date >= today());
  const named = found.named.filter((notice) => notice.namedDay >= today());
  redraw(place, [language, today(), due, named, found.more], () => [
    ...parts(due, named),
    found.more ? moreButton() : null,
  ]);
  if (!place.querySelector(".machine-note")) {
    place.prepend(...machineNoteFor(place));
  }
}

byId("suggest-due", HTMLElement).addEventListener("click", () => showView("due", { focus: true }));

events.addEventListener("known", draw);
events.addEventListener("view", draw);
