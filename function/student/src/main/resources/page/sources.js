// The notices under an answer. Their translations are read afterwards, so no answer waits for them.

import { classTag, isCurrent, readSources } from "./api.js";
import { button, element } from "./dom.js";
import { openNotice } from "./notice-sheet.js";
import { isTranslated, phrase } from "./texts.js";
import { machineNote, titleOf } from "./translations.js";

/** @typedef {import("./api.js").Source} Source */

const MAX_KEYS = 20;

/** Each list in the conversation, with what its answer cited and what it was last drawn from. */
const lists = /** @type {Map<HTMLElement, {cited: Source[], drawn: string}>} */ (new Map());
let latestReading = 0;
let readAtTag = /** @type {string | undefined} */ (undefined);

/** @param {Source[]} cited */
export function sourceList(cited) {
  const list = element("div", "sources");
  draw(list, cited, []);
  // No read so far, even one on its way, has asked for these.
  latestReading++;
  readAtTag = undefined;
  return list;
}

/**
 * @param {HTMLElement} list
 * @param {Source[]} cited
 * @param {Source[]} current
 */
function draw(list, cited, current) {
  const sources = cited.map(
    (source) => current.find(({ key, translation }) => translation && key === source.key) ?? source,
  );
  const drawn = JSON.stringify(sources);
  if (drawn !== lists.get(list)?.drawn) {
    lists.set(list, { cited, drawn });
    list.replaceChildren(
      element("p", "aside", phrase("reply.sources")),
      ...sources.map((each) => button("source", () => openNotice(each), ...titleOf(each, "span"))),
    );
    list.append(...machineNote(list));
  }
}

/** Reads the latest sources' translations if they or the class have changed. False on failure. */
export async function recheckSources() {
  if (isCurrent(readAtTag)) {
    return true;
  }
  for (const list of lists.keys()) {
    if (!list.isConnected) {
      lists.delete(list);
    }
  }
  const reading = ++latestReading;
  const tag = classTag();
  const cited = [...lists.values()].reverse().flatMap((list) => list.cited);
  const keys = [...new Set(cited.map((source) => source.key))].slice(0, MAX_KEYS);
  const current = isTranslated() && keys.length ? await readSources(keys).catch(() => null) : [];
  if (current && reading === latestReading) {
    readAtTag = tag;
    lists.forEach(({ cited }, list) => draw(list, cited, current));
  }
  return current !== null;
}
