// Typing questions, and the conversation that they make. None of it is kept on the device.

import { events, MAX_LENGTH, Refusal } from "./api.js";
import { announce, button, byId, element, onTouchScreen, written } from "./dom.js";
import { wayOut } from "./help.js";
import { fillReply } from "./reply.js";
import { phrase, refusalWords } from "./texts.js";

const COUNT_FROM = 400;

/** The key code of a key that an input method has taken. */
const TAKEN_BY_IME = 229;

const composer = byId("composer", HTMLFormElement);
const field = byId("question", HTMLTextAreaElement);
const problem = byId("question-problem", HTMLElement);
const turns = byId("turns", HTMLElement);
const newConversation = byId("new-conversation", HTMLButtonElement);

const askAgain = /** @type {WeakMap<Element, () => unknown>} */ (new WeakMap());

let conversation = randomName();

/** Stops the answer that is on its way, if there is one. */
let answering = /** @type {AbortController | null} */ (null);

/** crypto.randomUUID is missing on plain HTTP, as when a phone opens a local run. */
function randomName() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/**
 * A new question takes the place of one that is still being answered, which may have hung.
 *
 * @param {string} question
 * @param {boolean} fresh whether it starts a conversation, so that no earlier turn goes with it
 */
async function send(question, fresh) {
  if (fresh) {
    conversation = randomName();
  }
  // One that was turned away goes on trying: it may be a call for help that nobody has read yet.
  if (!turns.querySelector(".turn:last-child > .turned-away")) {
    answering?.abort();
  }
  const thisAnswer = new AbortController();
  answering = thisAnswer;
  // Not the send button in another guise: a double tap would then stop its own question.
  const stop = button("quiet stop", () => thisAnswer.abort(), phrase("reply.stop"));
  const reply = element("div", "reply");
  reply.tabIndex = -1;
  const turn = element(
    "li",
    "turn",
    element(
      "h3",
      "asked",
      element("span", "unseen", phrase("chat.you")),
      written("span", "text", question),
    ),
    reply,
    stop,
  );
  turns.append(turn);
  askAgain.set(turn, () => send(question, true));
  // A touch screen's keyboard would cover the answer; with a real one, the student types on.
  (onTouchScreen() ? reply : field).focus({ preventScroll: true });
  scrollTo(0, document.documentElement.scrollHeight);

  const ending = await fillReply(reply, { question, conversation }, thisAnswer.signal, () => {
    turn.remove();
    void send(question, fresh);
  });
  if (document.activeElement === stop) {
    reply.focus({ preventScroll: true });
  }
  stop.remove();
  if (answering === thisAnswer) {
    answering = null;
  }

  if (ending instanceof Refusal && ending.reason === "too_long") {
    turn.remove();
    field.value = question + field.value;
    fitField();
    complain(ending.words(), ending.offer);
  }
}

/**
 * @param {Node | string} words empty when nothing is wrong
 * @param {import("./api.js").Offer} [offer]
 */
function complain(words, offer) {
  problem.replaceChildren(words);
  byId("question-help", HTMLElement).replaceChildren(...(words ? [wayOut(offer)] : []));
  field.setAttribute("aria-invalid", String(words !== ""));
  if (words) {
    field.focus();
  }
}

function fitField() {
  const length = [...field.value.trim()].length;
  byId("length", HTMLElement).textContent = length < COUNT_FROM ? "" : `${length}/${MAX_LENGTH}`;
  complain("");
  field.style.height = "";
  if (field.value) {
    field.style.height = `${field.scrollHeight}px`;
  }
}

field.addEventListener("input", fitField);

field.addEventListener("keydown", (event) => {
  // Enter also confirms a kanji conversion. Chrome is still composing at that keydown. Safari has
  // already sent compositionend, and only the key code tells.
  const converting = event.isComposing || event.keyCode === TAKEN_BY_IME;
  if (event.key === "Enter" && !event.shiftKey && !converting) {
    event.preventDefault();
    composer.requestSubmit();
  }
});

composer.addEventListener("submit", (event) => {
  event.preventDefault();
  const question = field.value.trim();
  if (question === "") {
    complain(answering ? "" : refusalWords("empty"));
    return;
  }
  field.value = "";
  fitField();
  void send(question, false);
});

byId("suggest-bring", HTMLElement).addEventListener("click", function () {
  const last = turns.lastElementChild;
  const stands = last?.querySelector(".reply:not([data-state=refused])");
  const isSame = last?.querySelector(".asked .text")?.textContent === this.innerText;
  if (stands && isSame && !last?.querySelector(".outdated")) {
    last?.scrollIntoView({ block: "nearest" });
  } else {
    void send(this.innerText, true);
  }
});

// The first tap of two moves the buttons, so the second could stop the answer or call it wrong.
byId("chat", HTMLElement).addEventListener(
  "click",
  (event) => event.detail > 1 && event.stopPropagation(),
  { capture: true },
);

/** Leaves nothing of what was asked or typed. */
export function clearConversation() {
  answering?.abort();
  conversation = randomName();
  turns.replaceChildren();
  field.value = "";
  fitField();
  announce();
}

newConversation.addEventListener("click", () => {
  const typed = field.value;
  clearConversation();
  field.value = typed;
  fitField();
  announce(phrase("chat.cleared"));
  field.focus();
});

/** @param {Element} turn */
function markOutdated(turn) {
  const reply = turn.querySelector(".reply:is([data-state=done], [data-state=streaming])");
  if (reply && !turn.querySelector(".outdated")) {
    const again = button("link", () => askAgain.get(turn)?.(), phrase("reply.askAgain"));
    reply.after(element("p", "outdated", phrase("reply.outdated"), " ", again));
  }
}

events.addEventListener("facts-changed", () => [...turns.children].forEach(markOutdated));
turns.addEventListener("source-gone", ({ target }) => {
  [...turns.children]
    .filter((turn) => turn.contains(/** @type {Node} */ (target)))
    .forEach(markOutdated);
});
