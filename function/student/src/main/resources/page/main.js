// Starts the page, and keeps what it shows of the class up to date.

import { events, forgetTags, readClass, readTexts, Refusal } from "./api.js";
import "./chat.js";
import { closureBanner, dayCard } from "./days.js";
import { button, byId, element, written } from "./dom.js";
import { refreshHelp, wayOut } from "./help.js";
import { askForCode, code, rememberCode, sayLinkDoesNotWork, startAfresh } from "./link.js";
import { recheckNotice } from "./notice-sheet.js";
import { readNoticesOnceSeen, recheckNotices, refreshNotices } from "./notices.js";
import { remember } from "./remembered.js";
import { recheckSources } from "./sources.js";
import { language, phrase, say, speak, translatedInto } from "./texts.js";

/** Leaves time for the reply, so that a withdrawn notice is gone within a minute. */
const RECHECK_MS = 50_000;

/** After a failure, the next check comes in once to twice this time. */
const RETRY_MS = 20_000;

const days = byId("days", HTMLElement);
const languageChoice = byId("language", HTMLSelectElement);

/** The class as it was last drawn. Drawing it again unchanged would lose a reader's place. */
let drawn = "";
let drawnClosures = "";
let latestReading = 0;
let drawnReading = 0;
let awaitsItsYear = false;
let timer = 0;

/** @param {import("./api.js").SchoolClass} schoolClass */
function draw(schoolClass) {
  const { model, today, retentionDays } = schoolClass;
  translatedInto(schoolClass.languages);
  byId("class-name", HTMLElement).replaceChildren(
    written("strong", "", schoolClass.class),
    " ",
    written("span", "", schoolClass.school),
  );
  days.replaceChildren(...schoolClass.days.map((day) => dayCard(day, today)));
  drawClosures(schoolClass.closures);
  document.body.dataset.model = model;
  if (model !== "none") {
    say(byId("caution", HTMLElement), `caution.${model}`);
    say(byId("privacy-answers", HTMLElement), `privacy.answers.${model}`);
    const kept = retentionDays === 1 ? "privacy.kept.oneDay" : "privacy.kept";
    say(byId("privacy-kept", HTMLElement), kept, retentionDays);
  }
}

/**
 * A screen reader says whatever is drawn here, so only news is.
 *
 * @param {import("./api.js").Closure[]} closures
 */
function drawClosures(closures) {
  const fresh = JSON.stringify([language, closures]);
  if (fresh !== drawnClosures) {
    drawnClosures = fresh;
    byId("closures", HTMLElement).replaceChildren(...closures.map(closureBanner));
  }
}

/** @param {import("./api.js").OnPause | null} onPause */
async function readAndDraw(onPause) {
  const reading = ++latestReading;
  const found = await readClass(onPause).catch(Refusal.from);
  if (!(found instanceof Refusal) && reading > drawnReading) {
    drawnReading = reading;
    rememberCode();
    const fresh = JSON.stringify([language, found]);
    if (fresh !== drawn) {
      drawn = fresh;
      draw(found);
    }
  }
  return found;
}

/** The question box stays whatever fails here: a call for help is answered with no database. */
async function loadClass() {
  /** @param {string} key */
  const wait = (key) => {
    if (!drawn) {
      days.replaceChildren(element("p", "card waiting", phrase(key)));
    }
  };
  wait("loading");
  const found = await readAndDraw(() => wait("retrying"));
  // Not sooner: the day comes first, and a list that is read before the tag must be read again.
  readNoticesOnceSeen();
  if (found instanceof Refusal && !drawn) {
    const problem = written("p", "problem", found.message);
    problem.setAttribute("role", "alert");
    days.replaceChildren(
      element("div", "card", problem, button("", refresh, phrase("retry")), wayOut()),
    );
  }
}

function refresh() {
  void refreshHelp();
  if (document.body.dataset.state === "open") {
    void loadClass().then(() => Promise.all([recheckNotice(), recheckSources()]));
    void refreshNotices();
  } else if (awaitsItsYear) {
    // If it is refused again, the refusal is told in the page's present language.
    readClass(null).then(startAfresh, () => {});
  }
}

/** Checks what is on the screen, and says nothing if it cannot. A hidden page sends no request. */
async function recheck() {
  if (document.hidden || document.body.dataset.state !== "open") {
    return true;
  }
  recheckEvery(RECHECK_MS);
  const failed =
    (await readAndDraw(null)) instanceof Refusal ||
    (await Promise.all([recheckNotices(), recheckNotice(), recheckSources()])).includes(false);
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

byId("privacy-button", HTMLElement).addEventListener("click", () =>
  byId("privacy-sheet", HTMLDialogElement).showModal(),
);

const sheets = document.querySelectorAll("dialog");
for (const sheet of sheets) {
  sheet.querySelector("[data-close]")?.addEventListener("click", () => sheet.close());
  // Its contents fill it, so a click on the dialog itself is one on the backdrop.
  sheet.addEventListener("click", (event) => event.target === sheet && sheet.close());
  addEventListener("popstate", () => sheet.close());
}

events.addEventListener("acted", readNoticesOnceSeen);
events.addEventListener("acted", recheckForAStudent);
events.addEventListener("searched", () => readAndDraw(null));
recheckEvery(RECHECK_MS);

events.addEventListener("link-gone", (event) => {
  byId("notice-sheet", HTMLDialogElement).close();
  byId("class-name", HTMLElement).replaceChildren();
  const refused = /** @type {CustomEvent<Refusal>} */ (event).detail;
  awaitsItsYear = refused.reason === "link_not_started";
  sayLinkDoesNotWork(refused.message);
  const help = byId("entry-help", HTMLElement);
  help.replaceChildren(wayOut(refused.offer));
  help.scrollIntoView({ block: "nearest" });
});

// A phone keeps a page open for days: on return it may be another day, with other notices.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("online", refresh);

languageChoice.value = language;
speak(language, await readTexts(language));
if (code) {
  document.body.dataset.state = "open";
} else {
  askForCode();
}
refresh();
