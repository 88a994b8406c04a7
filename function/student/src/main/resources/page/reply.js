// The reply to one question: waiting, streaming, and each way in which it can end.

import { ask, events, markWrong, Refusal } from "./api.js";
import { announce, button, byId, element, written } from "./dom.js";
import { gentleLine, gentleOffer, helplineList, wayOut } from "./help.js";
import { offerSearch, showNotices } from "./notices.js";
import { sourceList } from "./sources.js";
import { phrase, refusalKey, refusalWords } from "./texts.js";
import { showView } from "./views.js";

/** Refusals after which the same question may well be answered in a moment. */
const PASSING = [
  "busy",
  "internal",
  "model_failed",
  "offline",
  "quota_unavailable",
  "rate_limited_device",
  "rate_limited_link",
  "stopped",
];

/** How near the end of the page, in pixels, counts as reading along. */
const READING_ALONG = 120;

/**
 * Asks, and fills the reply. Text counts as an answer only with `done`: any other ending takes it
 * back. A screen reader hears the ending, not every few words of the stream.
 *
 * @param {HTMLElement} reply
 * @param {{question: string, conversation: string}} asked
 * @param {AbortSignal} stop
 * @param {() => void} sendAgain
 */
export async function fillReply(reply, asked, stop, sendAgain) {
  /** @type {(state: string, ...parts: (HTMLElement | null)[]) => void} */
  const show = (state, ...parts) => {
    const page = document.documentElement;
    const readingAlong = page.scrollHeight - scrollY - innerHeight < READING_ALONG;
    reply.dataset.state = state;
    reply.replaceChildren(...parts.filter((part) => part !== null));
    if (readingAlong && document.body.dataset.view === "ask") {
      scrollTo(0, page.scrollHeight);
    }
  };
  /** @type {(key: string, help: HTMLElement | null) => void} */
  const wait = (key, help) => {
    show("waiting", element("p", "waiting", phrase(key)), help);
    announce(phrase(key));
  };
  /** For a reply that begins with helplines, wherever the student has gone meanwhile. */
  const bringIntoView = () => {
    showView("ask");
    reply.focus({ preventScroll: true });
    reply.scrollIntoView();
  };

  let text = "";
  /** Once made, an offer stands, however a later try ends. */
  let offer = /** @type {import("./api.js").Offer | undefined} */ (undefined);
  wait("reply.waiting", null);
  const ending = await ask(
    asked,
    {
      onText: (more) => show("streaming", element("p", "text", (text += more))),
      // The platform may have turned the message away unread, so help does not wait for the retry.
      onPause: (refusal) => {
        reply.classList.add("turned-away");
        wait("retrying", wayOut((offer ??= refusal.offer)));
      },
    },
    stop,
  ).catch(Refusal.from);

  if ("support" in ending) {
    const message = () => written("p", "text", ending.support.message, ending.support.language);
    show("support", helplineList(ending.support), message());
    announce(message());
    bringIntoView();
    return ending;
  }

  offer = ending.offer ?? offer;
  if (ending instanceof Refusal) {
    show(
      "refused",
      offer ? gentleOffer(offer) : null,
      text ? element("p", "aside", phrase("reply.withdrawn")) : null,
      element("p", "text", ending.words()),
      element(
        "div",
        "actions",
        PASSING.includes(ending.reason) ? againButton(ending.retryAfterSeconds, sendAgain) : null,
        searchButton(offer ? "" : asked.question, ending.reason !== "out_of_scope"),
      ),
      offer ? null : wayOut(),
    );
    if (reply.isConnected && reply.matches(".turn:last-child > *")) {
      announce(offer ? gentleLine(offer) : "", ending.words());
      if (offer) {
        bringIntoView();
      }
    }
  } else {
    const { messageId, sources, truncated, unanswered } = ending.done;
    // What may be a call for help is not kept, so no teacher will see it.
    const kept = !offer;
    const ownWords = refusalKey(text.trim());
    const note = unanswered && kept ? "reply.unanswered" : truncated ? "reply.truncated" : null;
    show(
      "done",
      // That the notices do not tell is said in the page's own words.
      ownWords ? element("p", "text", refusalWords(ownWords)) : written("p", "text", text.trim()),
      note && element("p", "aside", phrase(note)),
      sources.length ? sourceList(sources) : null,
      unanswered
        ? element("div", "actions", searchButton(offer ? "" : asked.question, false))
        : null,
      kept && !unanswered ? feedback(messageId) : null,
      offer ? gentleOffer(offer) : unanswered ? wayOut() : null,
    );
    announce(
      written("span", "", text),
      " ",
      note ? phrase(note) : "",
      offer ? gentleLine(offer) : "",
    );
  }
  // A function that is busy or failing is not given more to do.
  if (!(ending instanceof Refusal && PASSING.includes(ending.reason))) {
    events.dispatchEvent(new Event("acted"));
  }
  return ending;
}

/**
 * @param {number} afterSeconds
 * @param {() => void} sendAgain
 */
function againButton(afterSeconds, sendAgain) {
  const again = button("primary again", sendAgain, phrase("reply.again"));
  if (afterSeconds > 0) {
    again.disabled = true;
    again.replaceChildren(phrase("reply.againIn", afterSeconds));
    setTimeout(() => {
      again.disabled = false;
      again.replaceChildren(phrase("reply.again"));
    }, afterSeconds * 1000);
  }
  return again;
}

/**
 * The question goes along, so that nobody types it twice.
 *
 * @param {string} question empty if it may be a call for help
 * @param {boolean} atOnce false if the same words would find nothing, and need changing first
 */
function searchButton(question, atOnce) {
  const searchInstead = () => {
    const searches = atOnce && question !== "";
    (searches ? showNotices : offerSearch)(question);
    // A touch screen's keyboard would cover the results.
    byId(searches ? "search-status" : "search", HTMLElement).focus();
  };
  return button("search-instead", searchInstead, phrase("reply.search"));
}

/** @param {string} messageId */
function feedback(messageId) {
  const outcome = element("div", "aside");
  outcome.tabIndex = -1;
  const wrong = button("link wrong", report, phrase("reply.wrong"));

  async function report() {
    wrong.disabled = true;
    try {
      await markWrong(messageId, () => outcome.replaceChildren(phrase("retrying")));
      outcome.replaceChildren(phrase("reply.reported"));
      wrong.remove();
    } catch (error) {
      outcome.replaceChildren(Refusal.from(error).words(), wayOut());
      wrong.disabled = false;
    }
    outcome.focus();
  }

  return element("div", "feedback", outcome, wrong);
}
