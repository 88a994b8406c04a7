// Keeps an open page up to date, and gives whoever comes back to it later a clean one.

import { events, forgetTags } from "./api.js";
import { clearConversation } from "./chat.js";
import { doubt, readClassroom } from "./classroom.js";
import { NEW_VISIT_MS } from "./clock.js";
import { recheckHelp } from "./help.js";
import { opensOffline } from "./install.js";
import { startAfresh } from "./link.js";
import { recheckNotice } from "./notice-sheet.js";
import { forgetSearch, readNoticesOnceSeen, recheckNotices, refreshNotices } from "./notices.js";
import { closeSheets } from "./sheets.js";
import { recheckSources } from "./sources.js";
import { tryAgain } from "./waiting.js";

/** Leaves time for the reply, so that a withdrawn notice is gone within a minute. */
const RECHECK_MS = 50_000;

/** After a failure, the next check comes in once to twice this time. */
const RETRY_MS = 20_000;

let timer = 0;
let hiddenAt = Infinity;

/** Checks what is on the screen. A hidden page sends no request. */
async function recheck() {
  if (document.hidden || document.body.dataset.state !== "open") {
    return true;
  }
  recheckEvery(RECHECK_MS);
  const others = [recheckNotices, recheckNotice, recheckSources, recheckHelp];
  const read = await readClassroom(null);
  const checked = read === "neither" ? [] : await Promise.all(others.map((check) => check()));
  const failed = read !== "both" || checked.includes(false);
  if (failed) {
    // Partly random, so that pages which were refused together do not come back together.
    recheckEvery(RETRY_MS * (1 + Math.random()));
  }
  return !failed;
}

/** A student is looking at the page, so a refused check is made once more, as their own read. */
async function recheckForAStudent() {
  if (!(await recheck())) {
    forgetTags();
    await recheck();
  }
}

/** @param {number} ms */
function recheckEvery(ms) {
  clearInterval(timer);
  timer = setInterval(recheck, ms);
}

function forgetWhatWasTyped() {
  clearConversation();
  forgetSearch();
}

/** A phone keeps a page open for days: on return it may be another day, or another release. */
function comeBack() {
  const isNewVisit = Date.now() - hiddenAt > NEW_VISIT_MS;
  hiddenAt = Infinity;
  if (isNewVisit && opensOffline()) {
    history.replaceState({ opened: history.state?.opened }, "");
    startAfresh();
    return;
  }
  if (isNewVisit) {
    closeSheets();
    forgetWhatWasTyped();
  }
  tryAgain();
}

events.addEventListener("try-again", refreshNotices);
events.addEventListener("read", () => Promise.all([recheckNotice(), recheckSources()]));
// Not sooner: the day comes first, and a list that is read before the tag must be read again.
events.addEventListener("read", readNoticesOnceSeen);
events.addEventListener("acted", readNoticesOnceSeen);
events.addEventListener("acted", recheckForAStudent);
events.addEventListener("searched", () => readClassroom(null));
recheckEvery(RECHECK_MS);

document.addEventListener("visibilitychange", () => {
  if (document.hidden) {
    hiddenAt = Date.now();
  } else {
    comeBack();
  }
});
// The browser may keep a page whole, and show it again to whoever goes Back.
addEventListener("pagehide", forgetWhatWasTyped);
addEventListener("online", tryAgain);
addEventListener("offline", () => document.body.dataset.state === "open" && doubt(true));
