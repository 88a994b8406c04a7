// Today, tomorrow and the next school day, as cards.

import { button, element, written } from "./dom.js";
import { noticeRows, showList } from "./notices.js";
import { dateElement, phrase } from "./texts.js";

const DAY_MS = 24 * 60 * 60 * 1000;

/**
 * @param {import("./api.js").Day} day
 * @param {string} today the school's, not the device's
 */
export function dayCard(day, today) {
  const ahead = (Date.parse(day.date) - Date.parse(today)) / DAY_MS;
  const name = ["today", "tomorrow"][ahead] ?? "next";
  const parts = [
    day.noSchool ? element("p", "no-school", phrase("day.noSchool")) : null,
    day.lessons.length ? element("ol", "lessons", ...day.lessons.map(lesson)) : null,
    day.bring ? element("p", "bring", phrase("day.bring"), written("span", "", day.bring)) : null,
    day.notices.length ? noticeRows(day.notices, { dated: false }) : null,
    day.next ? button("link more", showList, phrase("day.more")) : null,
  ].filter((part) => part !== null);
  return element(
    "section",
    `card day ${name}`,
    element("h2", "", phrase(`day.${name}`), " ", dateElement(day.date)),
    ...(parts.length ? parts : [element("p", "aside", phrase("day.nothing"))]),
  );
}

/** @param {string} subject empty for a free period, which keeps its number */
function lesson(subject) {
  return written("li", "", subject || "–");
}
