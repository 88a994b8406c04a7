// The list of notices, and search.

import { readNotices, searchNotices, Refusal } from "./api.js";
import { button, byId, element, written } from "./dom.js";
import { openNotice } from "./notice-sheet.js";
import { dateElement, phrase } from "./texts.js";

const PREVIEW_LENGTH = 120;

const field = byId("search", HTMLInputElement);
const status = byId("search-status", HTMLElement);
const list = byId("notice-list", HTMLElement);

/** What was last searched for; empty for the current notices, and null before the first look. */
let query = /** @type {string | null} */ (null);
let latestSearch = 0;

/**
 * @param {import("./api.js").Notice[]} notices
 * @param {{dated: boolean}} options
 */
export function noticeRows(notices, { dated }) {
  const rows = notices.map((notice) => {
    const preview = written("span", "preview", [...notice.body].slice(0, PREVIEW_LENGTH).join(""));
    // It is cut mid-sentence, and would make the button's name too long to listen to.
    preview.setAttribute("aria-hidden", "true");
    const row = button(
      "notice-row",
      () => openNotice(notice),
      dated && notice.date ? dateElement(notice.date) : null,
      written("strong", "", notice.title),
      preview,
    );
    return element("li", "", row);
  });
  return element("ul", "notice-rows", ...rows);
}

/** @param {string} words */
function search(words) {
  query = words.trim();
  status.replaceChildren(element("span", "waiting", phrase("loading")));
  list.replaceChildren();
  return refreshNotices();
}

/** Reads the list again if it has been looked at. If that fails, what is shown stays. */
export async function refreshNotices() {
  if (query === null) {
    return;
  }
  const thisSearch = ++latestSearch;
  const found = await (query ? searchNotices(query) : readNotices({})).catch(Refusal.from);
  if (thisSearch !== latestSearch) {
    return;
  }
  if (found instanceof Refusal) {
    status.replaceChildren(
      written("span", "problem", found.message),
      button("link", refreshNotices, phrase("retry")),
    );
    return;
  }
  if (query) {
    status.replaceChildren(
      found.length ? phrase("search.found", found.length) : phrase("search.nothing"),
      button("link", clearSearch, phrase("search.clear")),
    );
  } else {
    status.replaceChildren(phrase(found.length ? "notices.current" : "notices.none"));
  }
  list.replaceChildren(noticeRows(found, { dated: true }));
}

function clearSearch() {
  field.value = "";
  field.focus();
  void search("");
}

byId("search-form", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  void search(field.value);
});

// A class shares one rate for reading, so the list is not read until it is on the screen.
new IntersectionObserver((entries) => {
  if (query === null && entries.some((entry) => entry.isIntersecting)) {
    void search("");
  }
}).observe(byId("notices-view", HTMLElement));
