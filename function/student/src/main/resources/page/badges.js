// On each tab, how much is new behind it. A number goes once its tab has been opened.

import { events } from "./api.js";
import { digest, today } from "./classroom.js";
import { byId, element, redraw } from "./dom.js";
import { hasChanged, isNew } from "./news.js";
import { phrase } from "./texts.js";
import { isShown } from "./views.js";

/** By tab, what was new when it was last open. */
const looked = /** @type {Map<string, string[]>} */ (new Map());

function draw() {
  const { days = [], due = [], named = [], recent = [] } = digest() ?? {};
  const dueNotices = [
    ...due.filter((day) => day.date >= today()).flatMap((day) => day.notices),
    ...named.filter((notice) => notice.soundsDue),
  ];
  /** @param {import("./api.js").Notice[]} notices */
  const newAmong = (notices) => notices.filter(isNew).map(({ key, updated }) => key + updated);
  const news = {
    week: days.filter(hasChanged).map((day) => day.date),
    due: newAmong(dueNotices),
    notices: newAmong(recent),
  };
  for (const view of /** @type {const} */ (["week", "due", "notices"])) {
    if (isShown(view)) {
      looked.set(view, news[view]);
    }
    const count = news[view].filter((each) => !looked.get(view)?.includes(each)).length;
    redraw(byId(`${view}-badge`, HTMLElement), count, () =>
      count
        ? [element("span", "unseen", phrase("news.new")), count > 9 ? "9+" : String(count)]
        : [],
    );
  }
}

events.addEventListener("known", draw);
events.addEventListener("view", draw);
