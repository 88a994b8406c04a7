// The copy of a class that the device keeps, for when there is no network.

import { DAY_MS, offset, setOffset } from "./clock.js";
import { code, keep } from "./link.js";
import { recallByCode, rememberByCode } from "./remembered.js";

/**
 * All of it was read while the class had one tag.
 *
 * @typedef {object} Copy
 * @property {import("./api.js").SchoolClass} schoolClass
 * @property {import("./api.js").Digest} digest
 * @property {import("./api.js").Day[]} otherWeek the last that was read beyond the digest's
 * @property {string | undefined} tag
 * @property {number} readAt when the function last confirmed it
 */

const KEPT_MS = 14 * DAY_MS;

/** Raise it when Copy changes. A copy in another format is dropped, and read again. */
const FORMAT = 1;

/**
 * A device whose clock has been put far back cannot tell a copy's age either.
 *
 * @param {Pick<Copy, "schoolClass" | "readAt">} copy
 * @param {number} moment
 */
export function hasExpired({ schoolClass, readAt }, moment) {
  const age = moment - readAt;
  return age > KEPT_MS || age < -DAY_MS || Date.parse(schoolClass.linkEnds ?? "") <= moment;
}

/**
 * Drops every class's copy that has expired, and gives this class's.
 *
 * @returns {(Copy & {offset: number}) | undefined}
 */
export function recallCopy() {
  const copies = recallByCode("copy");
  for (const [itsCode, copy] of Object.entries(copies)) {
    if (copy?.format !== FORMAT || hasExpired(copy, Date.now() + copy.offset)) {
      rememberByCode("copy", itsCode, undefined);
      delete copies[itsCode];
    }
  }
  return copies[code];
}

/** @param {Copy} copy */
export function keepCopy(copy) {
  // A notice still says that it has a photo or a PDF, but not where.
  const bare = JSON.stringify(copy, (name, value) => (name === "originals" ? [] : value));
  keep("copy", { ...JSON.parse(bare), offset, format: FORMAT });
}

setOffset(recallCopy()?.offset ?? 0);
