// The notices under an answer. They are read again afterwards, for their translations, and to see
// whether they still stand. So no answer waits for either.

import { classTag, isCurrent, readSources } from "./api.js";
import { button, element, redraw } from "./dom.js";
import { openNotice } from "./notice-sheet.js";
import { isTranslated, language, phrase } from "./texts.js";
import { machineNote, titleOf } from "./translations.js";

/** @typedef {import("./api.js").Source & {gone?: boolean}} Source */

const MAX_KEYS = 20;

/** Each list in the conversation, with its sources and the class's tag when they were read. */
const lists = /** @type {Map<HTMLElement, {sources: Source[], tag?: string}>} */ (new Map());
let latestReading = 0;

/** @param {Source[]} sources */
export function sourceList(sources) {
  const list = element("div", "sources");
  // An answer gives a day's title in the school's language, though the words are ours.
  const isWhole = !isTranslated() && !sources.some(({ key }) => key.startsWith("timetable:"));
  draw(list, sources, isWhole ? classTag() : undefined);
  return list;
}

/**
 * @param {HTMLElement} list
 * @param {Source[]} sources
 * @param {string | undefined} tag
 */
function draw(list, sources, tag) {
  lists.set(list, { sources, tag });
  redraw(list, [language, sources], () => [
    element("p", "aside", phrase("reply.sources")),
    ...sources.map((each) =>
      button(
        "source",
        () => openNotice(each),
        each.gone ? element("span", "mark gone", phrase("reply.sourceGone")) : null,
        ...titleOf(each, "span"),
      ),
    ),
  ]);
  if (!list.querySelector(".machine-note")) {
    list.append(...machineNote(list));
  }
  if (sources.some((each) => each.gone)) {
    list.dispatchEvent(new Event("source-gone", { bubbles: true }));
  }
}

/** Reads the sources again if the class has changed. False on failure. */
export async function recheckSources() {
  for (const list of lists.keys()) {
    if (!list.isConnected) {
      lists.delete(list);
    }
  }
  const reading = ++latestReading;
  const tag = classTag();
  const unchecked = [...lists].filter(([, read]) => !isCurrent(read.tag));
  const keys = [...new Set(unchecked.flatMap(([, { sources }]) => sources.map(({ key }) => key)))];
  /** @type {Source[]} */
  const current = [];
  for (let from = 0; from < keys.length; from += MAX_KEYS) {
    const found = await readSources(keys.slice(from, from + MAX_KEYS)).catch(() => null);
    if (!found) {
      return false;
    }
    current.push(...found);
  }
  for (const [list, { sources }] of reading === latestReading ? unchecked : []) {
    const fresh = sources.map(
      (was) => current.find(({ key }) => key === was.key) ?? { ...was, gone: true },
    );
    draw(list, fresh, tag);
  }
  return true;
}
