// What stands above a notice, in a list and when it is opened: its days, and its part in a correction.

import { element } from "./dom.js";
import { isNew, newsMark } from "./news.js";
import { dateElement, phrase, rangeEnd } from "./texts.js";

/**
 * @typedef {object} Options
 * @property {boolean} dated a range is shown even where a single day goes without saying
 * @property {string} [due] a due day that goes without saying
 */

/**
 * @param {import("./api.js").Notice & {namedDay?: string}} notice
 * @param {Options} options
 */
export function noticeLabels(notice, { dated, due: plain }) {
  const { date, lastDate, due, namedDay } = notice;
  const range = rangeEnd(date, lastDate);
  const part = partOf(notice);
  const labels = [
    isNew(notice) ? newsMark("new") : null,
    part && element("span", `mark ${part}`, phrase(`notice.${part}`)),
    date && (dated || range.length)
      ? element("span", "notice-date", dateElement(date), ...range)
      : null,
    due && due !== plain
      ? element("span", "mark due", phrase("notice.due"), " ", dateElement(due))
      : null,
    dated && namedDay && namedDay !== date
      ? element("span", "aside", phrase("due.mentions"), " ", dateElement(namedDay))
      : null,
    !dated && namedDay ? element("span", "aside", phrase("due.guessed")) : null,
    notice.originals ? element("span", "mark", phrase("original.mark")) : null,
  ];
  return labels.some(Boolean) ? element("span", "notice-labels", ...labels) : null;
}

/** @param {import("./api.js").Notice} notice */
function partOf({ writtenBeforeChange, correctedBy, likelyCorrectedBy, corrects }) {
  if (writtenBeforeChange) {
    return "overtaken";
  } else if (correctedBy.length) {
    return "corrected";
  } else if (likelyCorrectedBy) {
    return "likely";
  }
  return corrects ? "correction" : null;
}
