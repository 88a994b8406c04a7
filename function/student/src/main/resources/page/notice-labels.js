// What stands above a notice, in a list and when it is opened: its days, and its part in a correction.

import { element } from "./dom.js";
import { dateElement, phrase, rangeEnd } from "./texts.js";

/**
 * @param {import("./api.js").Notice} notice
 * @param {{dated: boolean}} options a range is shown even where a single day goes without saying
 */
export function noticeLabels(notice, { dated }) {
  const { date, lastDate, due } = notice;
  const range = rangeEnd(date, lastDate);
  const part = partOf(notice);
  const labels = [
    part && element("span", `mark ${part}`, phrase(`notice.${part}`)),
    date && (dated || range.length)
      ? element("span", "notice-date", dateElement(date), ...range)
      : null,
    due && element("span", "mark due", phrase("notice.due"), " ", dateElement(due)),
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
