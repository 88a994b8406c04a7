// The list of notices, and search.

import { readNotices, searchNotices, Refusal } from "./api.js";
import { announce, button, byId, element, written } from "./dom.js";
import { gentleLine, gentleOffer, wayOut } from "./help.js";
import { openNotice } from "./notice-sheet.js";
import { dateElement, phrase } from "./texts.js";

const PREVIEW_LENGTH = 120;

const field = byId("search", HTMLInputElement);
const status = byId("search-status", HTMLElement);
const list = byId("notice-list", HTMLElement);
const offered = byId("search-offer", HTMLElement);
const deadEnd = byId("search-help", HTMLElement);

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
  for (const part of [offered, deadEnd, list]) {
    part.replaceChildren();
  }
  return refreshNotices();
}

/**
 * An offer stands above the results until the next search, whatever a later try brings.
 *
 * @param {import("./api.js").Offer | undefined} offer
 * @param {boolean} stuck whether the student has got nothing
 */
function showHelp(offer, stuck) {
  if (offer && !offered.hasChildNodes()) {
    offered.append(gentleOffer(offer));
    announce(gentleLine(offer));
    reveal(offered);
  }
  if (!stuck || offered.hasChildNodes()) {
    deadEnd.replaceChildren();
  } else if (!deadEnd.hasChildNodes()) {
    deadEnd.append(wayOut());
    reveal(deadEnd);
  }
}

/**
 * With no model, search is at the foot of the page; and a touch screen's keyboard covers half.
 *
 * @param {HTMLElement} help
 */
function reveal(help) {
  if (query) {
    if (matchMedia("(pointer: coarse)").matches) {
      field.blur();
    }
    help.scrollIntoView({ block: "nearest" });
  }
}

/** Reads the list again if it has been looked at. If that fails, what is shown stays. */
export async function refreshNotices() {
  if (query === null) {
    return;
  }
  const thisSearch = ++latestSearch;
  /** @param {Refusal} refusal */
  const onPause = (refusal) => {
    if (thisSearch === latestSearch) {
      status.replaceChildren(element("span", "waiting", phrase("retrying")));
      showHelp(refusal.offer, query !== "");
    }
  };
  /** @type {ReturnType<typeof searchNotices>} */
  const reading = query ? searchNotices(query, onPause) : readNotices({}, onPause);
  const found = await reading.catch(Refusal.from);
  if (thisSearch !== latestSearch) {
    return;
  }
  if (found instanceof Refusal) {
    status.replaceChildren(
      written("span", "problem", found.message),
      button("link", refreshNotices, phrase("retry")),
    );
    showHelp(found.offer, true);
    return;
  }
  const { notices, offer } = found;
  if (query) {
    status.replaceChildren(
      notices.length ? phrase("search.found", notices.length) : phrase("search.nothing"),
      button("link", clearSearch, phrase("search.clear")),
    );
  } else {
    status.replaceChildren(phrase(notices.length ? "notices.current" : "notices.none"));
  }
  list.replaceChildren(noticeRows(notices, { dated: true }));
  showHelp(offer, query !== "" && notices.length === 0);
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
