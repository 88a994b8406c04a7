// The views take turns on the screen. A wide screen has the notices beside the others.

import { events } from "./api.js";
import { byId } from "./dom.js";
import { onStep, takeStep } from "./steps.js";

/** @typedef {"ask" | "week" | "due" | "notices"} View */

/** @type {View[]} */
const VIEWS = ["ask", "week", "due", "notices"];
const scrolledTo = { ask: 0, week: 0, due: 0, notices: 0 };
let shown = VIEWS[0];

/** @param {View} view */
export const isShown = (view) => view === shown;

/**
 * Each turn is a step that Back undoes. It fires "view".
 *
 * @param {View} view
 * @param {{focus?: boolean}} [options] for when what was pressed leaves the screen
 */
export function showView(view, { focus } = {}) {
  if (view !== shown && byId(`show-${view}`, HTMLElement).offsetParent) {
    void takeStep({ view, sheet: false });
    draw(view);
  }
  if (focus) {
    scrollTo(0, 0);
    focusOnTab();
  }
}

/** For when the button that was pressed is about to go. */
export function focusOnTab() {
  byId(`show-${shown}`, HTMLElement).focus({ preventScroll: true });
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
  if (changed) {
    events.dispatchEvent(new Event("view"));
    scrollTo(0, scrolledTo[view]);
    events.dispatchEvent(new Event("acted"));
  }
}

for (const view of VIEWS) {
  byId(`show-${view}`, HTMLElement).addEventListener("click", () => showView(view));
}

history.scrollRestoration = "manual";
onStep(drawFromHistory);
drawFromHistory();
