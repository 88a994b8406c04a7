// What stands in a screen's place while it has nothing to show.

import { events } from "./api.js";
import { button, element } from "./dom.js";
import { wayOut } from "./help.js";
import { phrase } from "./texts.js";
import { focusOnTab } from "./views.js";

export function tryAgain() {
  events.dispatchEvent(new Event("try-again"));
}

/**
 * @param {string} className
 * @param {() => void} [retry]
 */
export function retryButton(className, retry = tryAgain) {
  const pressed = () => {
    focusOnTab();
    retry();
  };
  return button(className, pressed, phrase("retry"));
}

/**
 * @param {import("./api.js").Refusal | null} failure
 * @param {() => void} [retry]
 */
export function waitingCard(failure, retry) {
  if (!failure) {
    return element("p", "card waiting", phrase("loading"));
  }
  const problem = element("p", "problem", failure.words());
  problem.setAttribute("role", "alert");
  return element("div", "card", problem, retryButton("", retry), wayOut());
}
