// All that the page keeps on the device. Browsers may forbid storage; the page then just forgets.

/** What is kept for each class, by its code. */
const OF_A_CLASS = /** @type {const} */ (["copy", "helplines", "seen", "ticks"]);

/** @typedef {(typeof OF_A_CLASS)[number]} OfAClass */
/** @typedef {"adding" | "chosen" | "code" | "family" | "language" | OfAClass} Name */

/** @param {Name} name */
export function recall(name) {
  try {
    return localStorage.getItem(`asunani.${name}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {Name} name
 * @param {string} value
 * @returns {boolean} false if storage is forbidden or full
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`asunani.${name}`, value);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {OfAClass | "family"} name
 * @returns {Record<string, any>}
 */
export function recallByCode(name) {
  try {
    return JSON.parse(recall(name)) ?? {};
  } catch {
    return {};
  }
}

/**
 * If there is no room for the value, the one that it replaces goes all the same.
 *
 * @param {OfAClass | "family"} name
 * @param {string} code
 * @param {unknown} value undefined to forget it
 */
export function rememberByCode(name, code, value) {
  const all = recallByCode(name);
  const stored = remember(name, JSON.stringify({ ...all, [code]: value }));
  if (!stored) {
    remember(name, JSON.stringify({ ...all, [code]: undefined }));
  }
  return stored;
}

/** Leaves only the last class that was opened, and those that the family has chosen to keep. */
export function forgetOtherClasses() {
  const wanted = [recall("code"), ...Object.keys(recallByCode("family"))];
  for (const name of OF_A_CLASS) {
    for (const code of Object.keys(recallByCode(name))) {
      if (!wanted.includes(code)) {
        rememberByCode(name, code, undefined);
      }
    }
  }
}

/**
 * A short number that changes with the value, so that a text need not be kept to be recognised.
 *
 * @param {unknown} value
 */
export function fingerprint(value) {
  let hash = 0;
  for (const character of JSON.stringify(value)) {
    hash = (Math.imul(hash, 16_777_619) ^ (character.codePointAt(0) ?? 0)) >>> 0;
  }
  return hash;
}
