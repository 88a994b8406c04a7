// On a phone, asking and the notices take turns on the screen. A wide screen shows both.

import { events } from "./api.js";
import { byId } from "./dom.js";

/** @typedef {"ask" | "notices"} View */

/** @type {View[]} */
const VIEWS = ["ask", "notices"];
const scrolledTo = { ask: 0, notices: 0 };
let shown = VIEWS[0];

/**
 * Where the views take turns, each turn is a step that Back undoes.
 *
 * @param {View} view
 */
export function showView(view) {
  if (view !== shown && byId(`show-${view}`, HTMLElement).offsetParent) {
    history.pushState({ ...history.state, view }, "");
  }
  draw(view);
}

function drawFromHistory() {
  draw(VIEWS.find((view) => view === history.state?.view) ?? VIEWS[0]);
}

/** @param {View} view */
function draw(view) {
  const changed = view !== shown;
  scrolledTo[shown] = scrollY;
  shown = view;
  document.body.dataset.view = view;
  for (const each of VIEWS) {
    byId(`show-${each}`, HTMLElement).setAttribute("aria-current", String(each === view));
  }
  scrollTo(0, scrolledTo[view]);
  if (changed) {
    events.dispatchEvent(new Event("acted"));
  }
}

for (const view of VIEWS) {
  byId(`show-${view}`, HTMLElement).addEventListener("click", () => showView(view));
}

history.scrollRestoration = "manual";
addEventListener("popstate", drawFromHistory);
drawFromHistory();
