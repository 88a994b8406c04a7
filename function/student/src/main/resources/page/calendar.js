// The ways to put the class's feed into the family's own calendar.

import { events } from "./api.js";
import { schoolClass } from "./classroom.js";
import { byId } from "./dom.js";
import { openSheet } from "./sheets.js";
import { language, phrase } from "./texts.js";

const section = byId("calendar", HTMLElement);
const field = byId("calendar-address", HTMLInputElement);
const outcome = byId("calendar-copied", HTMLElement);

events.addEventListener("known", () => {
  const path = schoolClass?.calendar;
  section.hidden = !path;
  const address = new URL(path ?? "/", location.origin);
  address.searchParams.set("locale", language);
  if (field.value !== address.href) {
    field.value = address.href;
    const subscription = address.href.replace(/^https?:/, "webcal:");
    byId("calendar-app", HTMLAnchorElement).href = subscription;
    // Android has no app that takes webcal:.
    byId("calendar-google", HTMLAnchorElement).href =
      `https://calendar.google.com/calendar/render?${new URLSearchParams({ cid: subscription })}`;
  }
});

byId("calendar-copy", HTMLElement).addEventListener("click", async () => {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    outcome.replaceChildren(phrase("calendar.copied"));
  } catch {
    // Plain HTTP has no clipboard, and a browser may refuse it.
    outcome.replaceChildren(phrase("calendar.selected"));
  }
});

for (const shortcut of document.querySelectorAll(".to-calendar")) {
  shortcut.addEventListener("click", () => {
    openSheet(byId("class-sheet", HTMLDialogElement));
    byId("calendar-title", HTMLElement).focus();
    section.scrollIntoView();
  });
}
