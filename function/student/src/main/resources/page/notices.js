// The list of notices, and search.

import { classTag, events, isCurrent, readNotices, searchNotices, Refusal } from "./api.js";
import { digest, isOld } from "./classroom.js";
import { announce, button, byId, element, onTouchScreen, redraw } from "./dom.js";
import { gentleLine, gentleOffer, wayOut } from "./help.js";
import { isNew } from "./news.js";
import { noticeRows } from "./notice-rows.js";
import { isTranslated, language, phrase } from "./texts.js";
import { machineNote } from "./translations.js";
import { showView } from "./views.js";

const field = byId("search", HTMLInputElement);
const status = byId("search-status", HTMLElement);
const list = byId("notice-list", HTMLElement);
const offered = byId("search-offer", HTMLElement);
const deadEnd = byId("search-help", HTMLElement);

/** What was last searched for; empty for the current notices, and null before the first look. */
let query = /** @type {string | null} */ (null);
let latestSearch = 0;

/** Pages of the list are read until it has this many notices. */
let wanted = 1;

/** The list as it was last drawn; empty while a student waits for it, or after it has failed. */
let drawn = "";
let hasFailed = false;
let readAtTag = /** @type {string | undefined} */ (undefined);

/** @param {string} words */
function search(words) {
  query = words.trim();
  wanted = 1;
  drawn = "";
  list.classList.remove("shows-original");
  status.replaceChildren(element("span", "waiting", phrase("loading")));
  for (const part of [offered, deadEnd, list]) {
    part.replaceChildren();
  }
  drawRecent();
  return refreshNotices();
}

/** Above the list, what is new. With no network and no list, the copy's latest notices. */
function drawRecent() {
  const place = byId("recent-notices", HTMLElement);
  const standsIn = isOld && !list.hasChildNodes();
  const notices = (digest()?.recent ?? []).filter((each) => standsIn || (!query && isNew(each)));
  redraw(place, [language, standsIn, notices], () => {
    const rows = element("div", "listed", noticeRows(notices, { dated: true }));
    rows.prepend(...machineNote(rows));
    const heading = element("h3", "", phrase(standsIn ? "old.notices" : "news.notices"));
    return notices.length ? [heading, rows] : [];
  });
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
    if (onTouchScreen()) {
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
  drawn = "";
  hasFailed = false;
  const tag = classTag();
  const found = await read(onPause).catch(Refusal.from);
  if (thisSearch !== latestSearch) {
    return;
  }
  if (found instanceof Refusal) {
    status.replaceChildren(
      element("span", "problem", found.words()),
      button("link", refreshNotices, phrase("retry")),
    );
    showHelp(found.offer, true);
    // A search that was refused is the student's to repeat.
    hasFailed = !query;
    readAtTag = undefined;
    return;
  }
  readAtTag = tag;
  draw(found);
}

/** Reads a list that is on the screen again if the class has changed. False if that fails. */
export async function recheckNotices() {
  if (!(drawn || hasFailed) || !list.offsetParent || isCurrent(readAtTag)) {
    return true;
  }
  const thisSearch = ++latestSearch;
  const tag = classTag();
  const found = await read(null).catch(() => null);
  if (found && thisSearch === latestSearch) {
    readAtTag = tag;
    if (JSON.stringify([language, found]) !== drawn) {
      draw(found);
    }
  }
  return found !== null;
}

/**
 * The list is read from its start each time, since any of its pages may have changed.
 *
 * @param {import("./api.js").OnPause | null} onPause
 * @returns {ReturnType<typeof searchNotices>}
 */
async function read(onPause) {
  if (query) {
    return searchNotices(query, onPause);
  }
  let { notices, next } = await readNotices({}, onPause);
  while (next && next < wanted) {
    const page = await readNotices({ offset: String(next) }, onPause);
    notices = notices.concat(page.notices);
    next = page.next;
  }
  return { notices, next };
}

/** @param {Awaited<ReturnType<typeof searchNotices>>} found */
function draw(found) {
  drawn = JSON.stringify([language, found]);
  const { notices, offer, next } = found;
  if (query) {
    const nothing = isTranslated() ? "search.nothing.translated" : "search.nothing";
    status.replaceChildren(
      notices.length ? phrase("search.found", notices.length) : phrase(nothing),
      button("link", clearSearch, phrase("search.clear")),
    );
  } else {
    status.replaceChildren(phrase(notices.length ? "notices.current" : "notices.none"));
  }
  list.replaceChildren(noticeRows(notices, { dated: true }));
  list.prepend(...machineNote(list));
  if (next) {
    list.append(button("quiet more", () => showMore(notices.length), phrase("notices.more")));
  }
  showHelp(offer, query !== "" && notices.length === 0);
  drawRecent();
}

/** @param {number} shown how many notices the list has now */
async function showMore(shown) {
  wanted = shown + 1;
  await refreshNotices();
  const firstNew = list.querySelectorAll("li")[shown]?.querySelector("button");
  if (document.activeElement === document.body) {
    firstNew?.focus();
  }
}

/** @param {string} words what to search for; empty for the current notices */
export function showNotices(words) {
  field.value = words;
  void search(words);
  showView("notices");
  byId("notices-view", HTMLElement).scrollIntoView();
}

/** @param {string} words left in the field, for the student to send */
export function offerSearch(words) {
  field.value = words;
  showView("notices");
}

export function forgetSearch() {
  if (query || field.value) {
    field.value = "";
    void search("");
  }
}

function clearSearch() {
  forgetSearch();
  field.focus();
}

events.addEventListener("known", drawRecent);

byId("search-form", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  void search(field.value).then(() => drawn && events.dispatchEvent(new Event("searched")));
});

const onScreen = new IntersectionObserver((entries) => {
  if (query === null && entries.some((entry) => entry.isIntersecting)) {
    void search("");
  }
});

/** A class shares one rate for reading, so the list is not read until it is on the screen. */
export function readNoticesOnceSeen() {
  onScreen.observe(byId("notices-view", HTMLElement));
}
