// Which helplines the page knows: the defaults that came in its HTML, and the school's once read.

import { readHelp } from "./api.js";
import { linksIn } from "./contact.js";
import { byId } from "./dom.js";
import { code, keep } from "./link.js";
import { recallByCode } from "./remembered.js";
import { language } from "./texts.js";

/** @typedef {import("./api.js").Helpline} Helpline */

/** @type {Record<string, {gentleLine: string, helplines: Helpline[]}>} */
export const builtIn = JSON.parse(byId("built-in-help", HTMLScriptElement).text);

/** Null while the school is unknown, or has only the defaults. */
let schools = /** @type {Helpline[] | null} */ (recallByCode("helplines")[code] ?? null);

/** @param {Helpline[]} helplines */
function areBuiltIn(helplines) {
  const given = JSON.stringify(helplines);
  return Object.values(builtIn).some((help) => JSON.stringify(help.helplines) === given);
}

/**
 * If the school cannot be read now, what was known of it stays.
 *
 * @param {null} [onPause] null if nobody is waiting
 * @returns {Promise<"changed" | "same" | "unread">}
 */
export async function loadHelplines(onPause) {
  const found = code ? await readHelp(onPause).catch(() => null) : null;
  if (!found?.fromSchool) {
    return "unread";
  }
  const before = JSON.stringify(schools);
  schools = areBuiltIn(found.helplines) ? null : found.helplines;
  keep("helplines", schools);
  return JSON.stringify(schools) === before ? "same" : "changed";
}

/** @param {Helpline} helpline */
export function canBeTapped(helpline) {
  return linksIn(helpline).length > 0;
}

/**
 * In the school's order, but one of the first two can always be tapped: a phone shows no more.
 *
 * @param {Partial<import("./api.js").Offer>} [offer] what came with a reply, which has the defaults
 *   whenever the function could not read the school
 */
export function helplinesToShow(offer) {
  const sent = offer?.helplines;
  const defaults = builtIn[offer?.language ?? language].helplines;
  const listed = sent && !areBuiltIn(sent) ? sent : (schools ?? sent ?? defaults);
  const tappable = [...listed, ...defaults].find(canBeTapped);
  const others = listed.filter((helpline) => helpline !== tappable);
  return tappable && listed[0] !== tappable
    ? [...others.slice(0, 1), tappable, ...others.slice(1)]
    : listed;
}
