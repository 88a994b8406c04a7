// Says how old the page is, whenever it could not be checked. It stays in view on every screen.

import { events } from "./api.js";
import { isOld, readAt, schoolClass, today } from "./classroom.js";
import { DAY_MS, wallClock } from "./clock.js";
import { byId, element, redraw } from "./dom.js";
import { dateElement, language, phrase } from "./texts.js";
import { retryButton } from "./waiting.js";

events.addEventListener("known", () => {
  const read = isOld ? wallClock(readAt, schoolClass?.zone) : null;
  redraw(byId("age", HTMLElement), read && [language, read, today()], () => {
    if (!read) {
      return [];
    }
    const days = Math.max(0, (Date.parse(today()) - Date.parse(read.date)) / DAY_MS);
    const ago = phrase(["old.today", "old.yesterday"][days] ?? "old.days", days);
    const when = element("span", "when", days > 1 ? dateElement(read.date) : "", ` ${read.time}`);
    return [
      element("p", "", element("strong", "", ago), " ", when, " ", phrase("old.mayHaveChanged")),
      retryButton("link"),
    ];
  });
});
