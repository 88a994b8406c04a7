// Notices as rows of a list, each of which opens its notice.

import { button, element } from "./dom.js";
import { noticeLabels } from "./notice-labels.js";
import { phrase } from "./texts.js";
import { titleOf, translatable } from "./translations.js";

const PREVIEW_LENGTH = 120;

/**
 * The sheet's scripts may still be on their way, since the first card does not wait for them.
 *
 * @param {import("./api.js").Notice} notice
 */
export async function openNotice(notice) {
  await (await import("./notice-sheet.js")).openNotice(notice);
}

/** For a list that has more than it shows. */
export function moreButton() {
  const showAll = async () => (await import("./notices.js")).showNotices("");
  return button("link more", showAll, phrase("day.more"));
}

/**
 * @param {import("./api.js").Notice[]} notices
 * @param {import("./notice-labels.js").Options} options
 */
export function noticeRows(notices, options) {
  const rows = notices.map((notice) => element("li", "", noticeRow(notice, options)));
  return element("ul", "notice-rows", ...rows);
}

/**
 * @param {import("./api.js").Notice} notice
 * @param {import("./notice-labels.js").Options} options
 */
export function noticeRow(notice, options) {
  const previews = translatable(notice, ({ body }, write) => {
    const start = [...body].slice(0, PREVIEW_LENGTH).join("");
    const preview = write("span", "preview", start === body ? body : `${start}…`);
    // It is cut mid-sentence, and would make the button's name too long to listen to.
    preview.setAttribute("aria-hidden", "true");
    return preview;
  });
  return button(
    "notice-row",
    () => openNotice(notice),
    noticeLabels(notice, options),
    ...titleOf(notice, "strong"),
    ...previews,
  );
}
