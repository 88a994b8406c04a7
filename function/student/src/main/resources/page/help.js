// Helplines on the screen: behind the help button, at every dead end, and where a reply offers them.

import { events } from "./api.js";
import { schoolClass } from "./classroom.js";
import { linksIn } from "./contact.js";
import { anchor, byId, element, written } from "./dom.js";
import { builtIn, canBeTapped, helplinesToShow, loadHelplines } from "./helplines.js";
import { language, phrase } from "./texts.js";

/** @typedef {Partial<import("./api.js").Offer>} Offer */

/** How to fill each list that a reply brought, should the school change its helplines. */
const refills = /** @type {WeakMap<Element, () => HTMLElement[]>} */ (new WeakMap());

let readVersion = /** @type {string | undefined} */ (undefined);
let hasFailed = false;

/**
 * @param {HTMLElement} place
 * @param {(offer?: Offer) => HTMLElement[]} parts
 * @param {Offer} [offer]
 */
function filled(place, parts, offer) {
  place.append(...parts(offer));
  refills.set(place, () => parts(offer && { language: offer.language }));
  return place;
}

/** @param {Offer} [offer] */
export function helplineList(offer) {
  return filled(element("ul", "helplines"), listItems, offer);
}

/** @param {Offer} [offer] */
function listItems(offer) {
  return helplinesToShow(offer).map((each) => element("li", "", card(each, offer?.language)));
}

/**
 * With one link the whole card can be tapped; with several, each by itself.
 *
 * @param {import("./api.js").Helpline} helpline
 * @param {string} [tag] its language, if that is not the page's
 */
function card(helpline, tag) {
  const { name, hours } = helpline;
  // In full width a number would not fit on one line of a phone.
  const contact = helpline.contact.replace(/[０-９－]/g, (wide) => wide.normalize("NFKC"));
  const links = linksIn(helpline);
  const ways = written("strong", "", contact, tag);
  if (links.length > 1) {
    ways.replaceChildren(
      contact.slice(0, links[0].start),
      ...links.flatMap(({ start, end, href }, i) => [
        anchor(href, "", contact.slice(start, end)),
        contact.slice(end, links[i + 1]?.start),
      ]),
    );
  }
  const parts = [
    written("span", "helpline-name", name, tag),
    ways,
    hours ? written("span", "aside", hours, tag) : null,
  ];
  return links.length === 1
    ? anchor(links[0].href, "helpline", ...parts)
    : element("div", "helpline", ...parts);
}

/** @param {Offer} offer */
export function gentleLine(offer) {
  const tag = offer.language ?? language;
  return written("p", "", builtIn[tag].gentleLine, tag);
}

/**
 * For a message that may be a call for help.
 *
 * @param {Offer} offer
 */
export function gentleOffer(offer) {
  return element("div", "offer", gentleLine(offer), helplineList(offer));
}

/**
 * One helpline, small, for wherever the page has nothing else to give.
 *
 * @param {Offer} [offer] words it as an offer, where there is no room for the whole list
 */
export function wayOut(offer) {
  return filled(element("div", offer ? "offer" : "way-out"), wayOutParts, offer);
}

/** @param {Offer} [offer] */
function wayOutParts(offer) {
  const tappable = helplinesToShow(offer).filter(canBeTapped);
  return [
    offer ? gentleLine(offer) : element("p", "aside", phrase("help.wayOut")),
    card(tappable[0], offer?.language),
  ];
}

function draw() {
  replaceIfOther(byId("help-content", HTMLElement), helplineList());
  for (const shown of document.querySelectorAll(".way-out")) {
    replaceIfOther(shown, ...wayOutParts());
  }
}

/**
 * A link that is replaced for no reason would lose its focus, or a tap.
 *
 * @param {Element} target
 * @param {...HTMLElement} parts
 */
function replaceIfOther(target, ...parts) {
  if (!parts.every((part, i) => part.isEqualNode(target.children.item(i)))) {
    target.replaceChildren(...parts);
  }
}

/** @param {null} [onPause] null if nobody is waiting */
async function load(onPause) {
  const outcome = await loadHelplines(onPause);
  if (outcome === "changed") {
    for (const shown of document.querySelectorAll(".helplines, .offer")) {
      replaceIfOther(shown, ...(refills.get(shown)?.() ?? []));
    }
  }
  draw();
  return outcome !== "unread";
}

/** Runs ahead of need, so the button works with no network, and pressing it tells nobody. */
export async function refreshHelp() {
  draw();
  hasFailed = !(await load());
}

/** Reads them again if the school has changed them. False if that fails. */
export async function recheckHelp() {
  const version = schoolClass?.helplinesVersion;
  if (hasFailed || version !== readVersion) {
    hasFailed = !(await load(null));
    readVersion = version;
  }
  return !hasFailed;
}

// They are first read beside the class itself.
events.addEventListener("known", () => (readVersion ??= schoolClass?.helplinesVersion));
