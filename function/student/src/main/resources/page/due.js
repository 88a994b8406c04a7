// What is due, soonest first. Ticks stay on the device.

import { events } from "./api.js";
import { digest, failure, today } from "./classroom.js";
import { nameOf } from "./days.js";
import { byId, element, redraw } from "./dom.js";
import { code, keep } from "./link.js";
import { moreButton, noticeRow, noticeRows } from "./notice-rows.js";
import { fingerprint, recallByCode } from "./remembered.js";
import { dateElement, language, phrase } from "./texts.js";
import { machineNoteFor, titleOf, translatable } from "./translations.js";
import { isShown, showView } from "./views.js";
import { waitingCard } from "./waiting.js";

/** @typedef {import("./api.js").DueDay} DueDay */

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
function plannedItems({ date, due = "", translation, showOriginal }) {
  const translated = translation?.due === due ? undefined : translation;
  const inStep = !translated || linesOf(translated.due).length === linesOf(due).length;
  /** @param {string | undefined} text */
  const split = (text = "") => (inStep ? linesOf(text) : [text]);
  return split(due).map((line, i) => {
    const words = translatable(
      {
        line,
        showOriginal,
        translation: translated && { ...translated, line: split(translated.due)[i] },
      },
      (/** @type {{line: string}} */ { line }, write) => write("span", "text", line),
    );
    const text = element("span", "", ...words);
    return element("li", "", element("label", "tick", tickBox(date, linesOf(line)), text));
  });
}

/**
 * @param {string} date
 * @param {import("./api.js").Notice} notice
 */
function noticeItem(date, notice) {
  const name = element("span", "unseen", phrase("due.done"), " ", ...titleOf(notice, "span"));
  const tick = element("label", "tick", tickBox(date, [notice.key + notice.title]), name);
  return element("li", "with-notice", tick, noticeRow(notice, { dated: false, due: date }));
}

/**
 * @param {string} date
 * @param {HTMLElement[]} items
 */
function card(date, items) {
  const name = nameOf(date);
  const heading = element("h3", "", name ? phrase(`day.${name}`) : null, " ");
  heading.append(element("span", "dates", dateElement(date)));
  return element("section", `card day ${name ?? ""}`, heading, element("ul", "ticks", ...items));
}

/**
 * Their deadlines are only in their prose, if they have any. A guess says which stand open.
 *
 * @param {import("./api.js").NamingNotice[]} notices
 */
function naming(notices) {
  if (!notices.length) {
    return [];
  }
  const likely = notices.filter((notice) => notice.soundsDue);
  const dates = [...new Set(likely.map((notice) => notice.namedDay))];
  const others = notices.filter((notice) => !notice.soundsDue);
  const list = element("div", "listed", noticeRows(others, { dated: true }));
  const summary = element("summary", "", phrase("due.others", others.length));
  return [
    element("h2", "", phrase("due.named")),
    element("p", "aside", phrase("due.named.lead")),
    ...dates.map((date) =>
      card(
        date,
        likely.filter((each) => each.namedDay === date).map((each) => noticeItem(date, each)),
      ),
    ),
    likely.length && others.length ? element("details", "folded", summary, list) : null,
    likely.length ? null : list,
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
    ...due.map((day) =>
      card(day.date, [
        ...plannedItems(day),
        // A correction that moves the day stands under its own, and the old notice leads to it.
        ...day.notices
          .filter(({ due }) => due === day.date || !due || due < today())
          .map((notice) => noticeItem(day.date, notice)),
      ]),
    ),
    // An unfilled field never means that nothing is due.
    due.length
      ? element("p", "aside", phrase("due.lead"))
      : element("p", "card", phrase("due.none")),
    ...naming(named),
    found.more ? moreButton() : null,
  ]);
  if (!place.querySelector(".machine-note")) {
    place.prepend(...machineNoteFor(place));
  }
}

byId("suggest-due", HTMLElement).addEventListener("click", () => showView("due", { focus: true }));

events.addEventListener("known", draw);
events.addEventListener("view", draw);
