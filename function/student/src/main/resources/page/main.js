// Starts the page. It draws the first days, and only then loads the other screens.

// First, so that the screens find the marks up to date when they draw.
import "./news.js";
import "./age.js";
import { events, readClass, readTexts, Refusal } from "./api.js";
import { failure, readClassroom, schoolClass } from "./classroom.js";
import { byId } from "./dom.js";
import "./frame.js";
import { refreshHelp, wayOut } from "./help.js";
import "./home.js";
import { askForCode, code, forgetEndedLink, sayLinkDoesNotWork, startAfresh } from "./link.js";
import { remember } from "./remembered.js";
import { closeSheets } from "./sheets.js";
import { language, phrase, speak } from "./texts.js";
import { tryAgain, waitingCard } from "./waiting.js";

/** The question box waits no longer for the class: a call for help needs no database. */
const FIRST_CARD_MS = 1500;

const languageChoice = byId("language", HTMLSelectElement);

let awaitsItsYear = false;
let hasRead = false;

async function refresh() {
  void refreshHelp();
  // The language may have changed, or the day.
  events.dispatchEvent(new Event("known"));
  if (document.body.dataset.state === "open") {
    await readClassroom(() => {
      document.querySelector("#days > .waiting")?.replaceChildren(phrase("retrying"));
    });
    hasRead = true;
    events.dispatchEvent(new Event("read"));
  } else if (awaitsItsYear) {
    // If it is refused again, the refusal is told in the page's present language.
    readClass(null).then(startAfresh, () => {});
  }
}

/** Settles once there is a card to read, or clearly none yet. */
function firstCard() {
  return new Promise((resolve) => {
    events.addEventListener("known", () => (schoolClass || failure) && resolve(null));
    events.addEventListener("link-gone", resolve);
    setTimeout(resolve, code ? FIRST_CARD_MS : 0);
  });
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
    tryAgain();
  }
  languageChoice.value = language;
});

events.addEventListener("try-again", refresh);

events.addEventListener("link-gone", (event) => {
  if (!byId("help-sheet", HTMLDialogElement).open) {
    closeSheets();
  }
  const refused = /** @type {CustomEvent<Refusal>} */ (event).detail;
  awaitsItsYear = refused.reason === "link_not_started";
  forgetEndedLink();
  events.dispatchEvent(new Event("known"));
  sayLinkDoesNotWork(refused.words());
  const help = byId("entry-help", HTMLElement);
  help.replaceChildren(wayOut(refused.offer));
  help.scrollIntoView({ block: "nearest" });
});

languageChoice.value = language;
speak(language, await readTexts(language));
if (code) {
  document.body.dataset.state = "open";
} else {
  askForCode();
}
void refresh();

await firstCard();
await import("./screens.js").catch((error) => {
  const card = waitingCard(Refusal.from(error), startAfresh);
  byId("not-loaded", HTMLElement).replaceChildren(card);
  throw error;
});
document.body.dataset.loaded = "";
events.dispatchEvent(new Event("known"));
if (hasRead) {
  events.dispatchEvent(new Event("read"));
}
