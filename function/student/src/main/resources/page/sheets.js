// Opening and closing the sheets that rise over the page. Back closes one.

import { byId } from "./dom.js";
import { onStep, takeStep, undoSheetStep } from "./steps.js";

const sheets = [...document.querySelectorAll("dialog")];

/** @param {HTMLDialogElement} sheet */
export function openSheet(sheet) {
  if (!sheet.open) {
    sheet.showModal();
    void takeStep({ sheet: true });
  }
}

export function closeSheets() {
  sheets.forEach((sheet) => sheet.close());
}

for (const sheet of sheets) {
  sheet.querySelector("[data-close]")?.addEventListener("click", () => sheet.close());
  // Its contents fill it, so a click on the dialog itself is one on the backdrop.
  sheet.addEventListener("click", (event) => event.target === sheet && sheet.close());
  sheet.addEventListener("close", () => sheets.some((each) => each.open) || undoSheetStep());
}

for (const name of ["class", "help", "privacy"]) {
  byId(`${name}-button`, HTMLElement).addEventListener("click", () =>
    openSheet(byId(`${name}-sheet`, HTMLDialogElement)),
  );
}

onStep(closeSheets);
