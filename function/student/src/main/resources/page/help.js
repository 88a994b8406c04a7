// Helplines: behind the help button, and in the reply to a call for help.

import { readHelp } from "./api.js";
import { byId, element, written } from "./dom.js";
import { phrase } from "./texts.js";

const content = byId("help-content", HTMLElement);
let loaded = false;

/** @param {import("./api.js").Helpline[]} helplines */
export function helplineList(helplines) {
  return element("ul", "helplines", ...helplines.map(helplineElement));
}

/** @param {import("./api.js").Helpline} helpline */
function helplineElement({ name, contact, hours }) {
  const href = addressOf(contact.normalize("NFKC"));
  const card = element(
    href ? "a" : "div",
    "helpline",
    written("span", "helpline-name", name),
    written("strong", "", contact),
    hours ? written("span", "aside", hours) : null,
  );
  if (href) {
    card.setAttribute("href", href);
  }
  return element("li", "", card);
}

/**
 * A school may list a number, a web address or a room. Only the first two become links.
 *
 * @param {string} contact
 */
function addressOf(contact) {
  if (/^[+#]?[\d ()-]{3,}$/.test(contact)) {
    return `tel:${contact.replace(/[ ()-]/g, "").replace("#", "%23")}`;
  }
  return /^https:\/\/\S+$/.test(contact) ? contact : null;
}

/** Runs ahead of need, so the button works with no network, and pressing it tells nobody. */
export async function loadHelp() {
  if (!loaded) {
    content.replaceChildren(element("p", "", phrase("help.unloaded")));
  }
  try {
    content.replaceChildren(helplineList((await readHelp()).helplines));
    loaded = true;
  } catch {
    // What is there already stays, and the button tries again if that is no helpline.
  }
}

byId("help-button", HTMLElement).addEventListener("click", () => {
  byId("help-sheet", HTMLDialogElement).showModal();
  if (!loaded) {
    void loadHelp();
  }
});
