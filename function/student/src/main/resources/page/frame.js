// What stands around the screens: the class's name, and what the page says of its school.

import { events } from "./api.js";
import { schoolClass } from "./classroom.js";
import { byId, redraw, written } from "./dom.js";
import { language, say, translatedInto } from "./texts.js";

/** @param {{class: string, school: string}} names */
export function classNames(names) {
  return [written("strong", "", names.class), " ", written("span", "", names.school)];
}

function draw() {
  const known = schoolClass;
  byId("class-button", HTMLElement).hidden = !known;
  redraw(byId("class-name", HTMLElement), [known?.class, known?.school, language], () =>
    known ? classNames(known) : [],
  );
  if (!known) {
    return;
  }
  const { model, retentionDays } = known;
  translatedInto(known.languages);
  document.body.dataset.model = model;
  if (model !== "none") {
    say(byId("caution", HTMLElement), `caution.${model}`);
    say(byId("privacy-answers", HTMLElement), `privacy.answers.${model}`);
    const kept = retentionDays === 1 ? "privacy.kept.oneDay" : "privacy.kept";
    say(byId("privacy-kept", HTMLElement), kept, retentionDays);
  }
}

events.addEventListener("known", draw);
