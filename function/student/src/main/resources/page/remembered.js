// All that the page keeps on the device. Browsers may forbid storage; the page then just forgets.

/** @typedef {"code" | "chosen" | "helplines" | "language"} Name */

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
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`asunani.${name}`, value);
  } catch {
    // The link still holds the code, and the browser still has a language.
  }
}
