// The steps that Back undoes: turning to another view, and opening a sheet.

/** Settles when a step that the page itself is undoing has gone, since `history.back` takes a while. */
let undone = /** @type {Promise<void> | null} */ (null);
let finishUndoing = () => {};

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener called when the reader goes Back or Forward */
export function onStep(listener) {
  listeners.push(listener);
}

/** @param {{view?: string, sheet: boolean}} step it takes the place of a sheet's */
export async function takeStep(step) {
  if (undone) {
    await undone;
  }
  history[history.state?.sheet ? "replaceState" : "pushState"]({ ...history.state, ...step }, "");
}

export function undoSheetStep() {
  if (history.state?.sheet && !undone) {
    undone = new Promise((resolve) => (finishUndoing = resolve));
    history.back();
  }
}

addEventListener("popstate", () => {
  if (undone) {
    undone = null;
    finishUndoing();
  } else {
    listeners.forEach((listener) => listener());
  }
});
