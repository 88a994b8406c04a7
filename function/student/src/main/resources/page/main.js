// Starts the page, and keeps what it shows of the class up to date.

// First, so that the views find the marks up to date when they draw.
import "./news.js";
import "./age.js";
import { events, forgetTags, readClass, readTexts } from "./api.js";
import "./badges.js";
import "./calendar.js";
import { clearConversation } from "./chat.js";
import { doubt, readClassroom, schoolClass } from "./classroom.js";
import { byId, redraw } from "./dom.js";
import "./due.js";
import { classNames } from "./family.js";
import { recheckHelp, refreshHelp, wayOut } from "./help.js";
import "./home.js";
import { opensOffline } from "./install.js";
import { askForCode, code, forgetEndedLink, sayLinkDoesNotWork, startAfresh } from "./link.js";
import { recheckNotice } from "./notice-sheet.js";
import { forgetSearch, readNoticesOnceSeen, recheckNotices, refreshNotices } from "./notices.js";
import { remember } from "./remembered.js";
import { closeSheets } from "./sheets.js";
import { recheckSources } from "./sources.js";
import { language, phrase, say, speak, translatedInto } from "./texts.js";
import "./week.js";

/** Leaves time for the reply, so that a withdrawn notice is gone within a minute. */
const RECHECK_MS = 50_000;

/** After a failure, the next check comes in once to twice this time. */
const RETRY_MS = 20_000;

/** Whoever comes back after this long may be somebody else. The function forgets a turn then too. */
const NEW_VISIT_MS = 15 * 60 * 1000;

const languageChoice = byId("language", HTMLSelectElement);

let awaitsItsYear = false;
let timer = 0;
let hiddenAt = Infinity;

function drawFrame() {
  const known = schoolClass;
  byId("class-button", HTMLElement).hidden = !known;
  redraw(byId("class-name", HTMLElement), [known?.class, known?.school, language], () =>
    known ? classNames(known) : [],
  );
  if (!known) {
    return;
  }
  const { model, retentionDays } = known;
  translatedInto(known.languages);
  document.body.dataset.model = model;
  if (model !== "none") {
    say(byId("caution", HTMLElement), `caution.${model}`);
    say(byId("privacy-answers", HTMLElement), `privacy.answers.${model}`);
    const kept = retentionDays === 1 ? "privacy.kept.oneDay" : "privacy.kept";
    say(byId("privacy-kept", HTMLElement), kept, retentionDays);
  }
}

/** The question box stays whatever fails here: a call for help is answered with no database. */
async function loadClass() {
  await readClassroom(() => {
    document.querySelector("#days > .waiting")?.replaceChildren(phrase("retrying"));
  });
  // Not sooner: the day comes first, and a list that is read before the tag must be read again.
  readNoticesOnceSeen();
}

function refresh() {
  void refreshHelp();
  // The language may have changed, or the day.
  events.dispatchEvent(new Event("known"));
  if (document.body.dataset.state === "open") {
    void loadClass().then(() => Promise.all([recheckNotice(), recheckSources()]));
    void refreshNotices();
  } else if (awaitsItsYear) {
    // If it is refused again, the refusal is told in the page's present language.
    readClass(null).then(startAfresh, () => {});
  }
}

/** Checks what is on the screen. A hidden page sends no request. */
async function recheck() {
  if (document.hidden || document.body.dataset.state !== "open") {
    return true;
  }
  recheckEvery(RECHECK_MS);
  const others = [recheckNotices, recheckNotice, recheckSources, recheckHelp];
  const failed =
    !(await readClassroom(null)) ||
    (await Promise.all(others.map((check) => check()))).includes(false);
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
  closeSheets();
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
    forgetWhatWasTyped();
  }
  refresh();
}

languageChoice.addEventListener("change", async () => {
  const chosen = languageChoice.value;
  const texts = await readTexts(chosen).catch(() => null);
  if (chosen !== languageChoice.value) {
    return;
  }
  if (texts) {
    speak(chosen, texts);
    remember("language", chosen);
    refresh();
  }
  languageChoice.value = language;
});

events.addEventListener("known", drawFrame);
events.addEventListener("try-again", refresh);
events.addEventListener("acted", readNoticesOnceSeen);
events.addEventListener("acted", recheckForAStudent);
events.addEventListener("searched", () => readClassroom(null));
recheckEvery(RECHECK_MS);

events.addEventListener("link-gone", (event) => {
  byId("notice-sheet", HTMLDialogElement).close();
  byId("class-sheet", HTMLDialogElement).close();
  const refused = /** @type {CustomEvent<import("./api.js").Refusal>} */ (event).detail;
  awaitsItsYear = refused.reason === "link_not_started";
  forgetEndedLink();
  events.dispatchEvent(new Event("known"));
  sayLinkDoesNotWork(refused.words());
  const help = byId("entry-help", HTMLElement);
  help.replaceChildren(wayOut(refused.offer));
  help.scrollIntoView({ block: "nearest" });
});

document.addEventListener("visibilitychange", () => {
  if (document.hidden) {
    hiddenAt = Date.now();
  } else {
    comeBack();
  }
});
// The browser may keep a page whole, and show it again to whoever goes Back.
addEventListener("pagehide", clearConversation);
addEventListener("online", refresh);
addEventListener("offline", () => document.body.dataset.state === "open" && doubt(true));

languageChoice.value = language;
speak(language, await readTexts(language));
if (code) {
  document.body.dataset.state = "open";
} else {
  askForCode();
}
refresh();
