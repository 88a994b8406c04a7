// A machine's translations. Each is drawn beside its original, and a note switches between them.

import { button, element, written } from "./dom.js";
import { language, phrase, say } from "./texts.js";

/** @typedef {(tag: keyof HTMLElementTagNameMap, className: string, text: string) => HTMLElement} Write */

/**
 * Draws the school's text, and its translation if it has one. One of the two is shown at a time,
 * unless either speaks of allergens: then both are.
 *
 * @template {{language: string}} T
 * @param {NoInfer<Omit<T, "language">> & {translation?: T, showOriginal?: boolean}} original
 * @param {(texts: Omit<T, "language">, write: Write) => HTMLElement} draw
 * @returns {HTMLElement[]}
 */
export function translatable(original, draw) {
  const { translation } = original;
  const asWritten = draw(original, written);
  // During a rollout, an earlier release may reply. It has not looked for allergens.
  // A kept copy may be in another language than the page is now.
  if (translation?.language !== language || original.showOriginal === undefined) {
    return [asWritten];
  }
  const translated = draw(translation, (tag, className, text) => {
    const made = element(tag, className, text);
    made.lang = translation.language.split("-")[0];
    return made;
  });
  asWritten.classList.add("original");
  translated.classList.add("translated");
  if (original.showOriginal) {
    asWritten.classList.add("beside");
    translated.classList.add("beside");
  }
  return [translated, asWritten];
}

/**
 * @param {import("./api.js").Source} source
 * @param {keyof HTMLElementTagNameMap} tag
 */
export function titleOf(source, tag) {
  return translatable(source, ({ title }, write) => write(tag, "", title));
}

/**
 * The note for a card or a long list. Its caution about allergens goes beside the first notice
 * that it is about, since above the lessons it would be a puzzle.
 *
 * @param {HTMLElement} part
 */
export function machineNoteFor(part) {
  const [note] = machineNote(part);
  const caution = note?.querySelector(".check-original");
  const itsRow = part.querySelector(".beside")?.closest(":is(.notice-rows, .ticks) > li");
  if (caution && itsRow) {
    itsRow.prepend(element("p", "aside", caution));
  }
  return note ? [note] : [];
}

/**
 * Says that a machine translated what is in this part of the page, and offers the original.
 *
 * @param {HTMLElement} part
 * @returns {HTMLElement[]} empty if nothing in it is translated
 */
export function machineNote(part) {
  if (!part.querySelector(".translated")) {
    return [];
  }
  const label = phrase("translation.machine");
  const caution = part.querySelector(".beside")
    ? element("span", "check-original", phrase("translation.allergens"))
    : null;
  if (!part.querySelector(".translated:not(.beside)")) {
    return [element("p", "machine-note", label, " ", caution)];
  }
  const other = button("link", () => show(!part.classList.contains("shows-original")));
  /** @param {boolean} original */
  const show = (original) => {
    part.classList.toggle("shows-original", original);
    say(label, original ? "translation.original" : "translation.machine");
    say(other, original ? "translation.showTranslation" : "translation.showOriginal");
  };
  show(part.classList.contains("shows-original"));
  return [element("p", "machine-note", label, " ", other, " ", caution)];
}
