// On a phone, asking and the notices take turns on the screen. A wide screen shows both.

import { byId } from "./dom.js";

/** @typedef {"ask" | "notices"} View */

/** @type {View[]} */
const VIEWS = ["ask", "notices"];
const scrolledTo = { ask: 0, notices: 0 };
let shown = VIEWS[0];

/** @param {View} view */
export function showView(view) {
  scrolledTo[shown] = scrollY;
  shown = view;
  document.body.dataset.view = view;
  for (const each of VIEWS) {
    byId(`show-${each}`, HTMLElement).setAttribute("aria-current", String(each === view));
  }
  scrollTo(0, scrolledTo[view]);
}

for (const view of VIEWS) {
  byId(`show-${view}`, HTMLElement).addEventListener("click", () => showView(view));
}
