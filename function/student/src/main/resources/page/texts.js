// The page's own words. An element names its text by key, so a change of language reaches it.

import { element, written } from "./dom.js";
import { recall } from "./remembered.js";

/** @typedef {{page: Record<string, string>, refusal: Record<string, string>}} Texts */

const LANGUAGES = ["ja", "ja-easy", "en", "pt", "vi", "zh"];
const KANA_WEEKDAYS = ["にち", "げつ", "か", "すい", "もく", "きん", "ど"];

/** @type {Texts} */
let texts = { page: {}, refusal: {} };
let hasTexts = false;

export let language =
  [recall("language"), ...navigator.languages.map((tag) => tag.split("-")[0])].find((tag) =>
    LANGUAGES.includes(tag),
  ) ?? "en";

/** @type {string[]} */
let schoolLanguages = [];

/** @param {string[]} tags the languages that the school's texts are translated into */
export function translatedInto(tags) {
  schoolLanguages = tags;
}

export function isTranslated() {
  return schoolLanguages.includes(language);
}

/**
 * @param {string} tag
 * @param {Texts} itsTexts
 */
export function speak(tag, itsTexts) {
  language = tag;
  texts = itsTexts;
  hasTexts = true;
  document.documentElement.lang = tag.split("-")[0];
  document.documentElement.dataset.language = tag;
  const named = "[data-text], [data-refusal], [data-label], [data-placeholder]";
  for (const target of document.querySelectorAll(named)) {
    if (target instanceof HTMLElement) {
      translate(target);
    }
  }
}

/** @param {HTMLElement} target */
function translate(target) {
  // An event can draw before the first texts have arrived. speak() then fills it in.
  if (!hasTexts) {
    return;
  }
  const { text, value = "", refusal, label, placeholder } = target.dataset;
  if (text) {
    target.textContent = texts.page[text]?.replace("{}", () => value);
  }
  if (refusal) {
    target.textContent = texts.refusal[refusal];
  }
  if (label) {
    target.setAttribute("aria-label", texts.page[label]);
  }
  if (placeholder) {
    target.setAttribute("placeholder", texts.page[placeholder]);
  }
}

/**
 * @template {HTMLElement} T
 * @param {T} target
 * @param {string} key
 * @param {string | number} [value] what stands for {} in the text
 */
export function say(target, key, value = "") {
  target.dataset.text = key;
  target.dataset.value = String(value);
  translate(target);
  return target;
}

/**
 * @param {string} key
 * @param {string | number} [value]
 */
export function phrase(key, value) {
  return say(element("span", ""), key, value);
}

/**
 * The function takes its refusals from the page's own texts, so most can be found among them.
 *
 * @param {string} message
 * @param {string} [reason] its text stands in for a message that is missing or for programmers
 */
export function refusalKey(message, reason = "") {
  const key = Object.keys(texts.refusal).find((each) => texts.refusal[each] === message);
  return key ?? (texts.refusal[reason]?.includes("{}") === false ? reason : undefined);
}

/**
 * @param {string | undefined} key
 * @param {string} [message] stands as it is if there is no key
 */
export function refusalWords(key, message = "") {
  if (!key) {
    return written("span", "", message);
  }
  const words = element("span", "");
  words.dataset.refusal = key;
  translate(words);
  return words;
}

/**
 * A day of the school's calendar, which the device's time zone must not shift.
 *
 * @param {string} date YYYY-MM-DD
 */
export function dateElement(date) {
  const day = new Date(date);
  const usual = day.toLocaleDateString(document.documentElement.lang, {
    weekday: "short",
    month: "short",
    day: "numeric",
    timeZone: "UTC",
  });
  const inKana = `${day.getUTCMonth() + 1}がつ${day.getUTCDate()}にち（${KANA_WEEKDAYS[day.getUTCDay()]}）`;
  const time = element("time", "", language === "ja-easy" ? inKana : usual);
  time.dateTime = date;
  return time;
}

/**
 * What follows the first day of a range. For a single day, nothing does.
 *
 * @param {string | null} date
 * @param {string | null | undefined} lastDate
 */
export function rangeEnd(date, lastDate) {
  return lastDate && lastDate !== date ? [" – ", dateElement(lastDate)] : [];
}
