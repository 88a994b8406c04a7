// What the page knows of its class, and whether that is current. It fires "known" on each change.

import { classTag, events, isCurrent, readClass, readDigest, readWeek, Refusal } from "./api.js";
import { now, wallClock } from "./clock.js";
import { hasExpired, keepCopy, recallCopy } from "./copy.js";
import { rememberCode } from "./link.js";

/** @typedef {import("./api.js").Day} Day */
/** @typedef {import("./api.js").OnPause} OnPause */

/** A student who has waited this long is shown the copy meanwhile. */
export const SLOW_MS = 3000;

/** An open page that has missed a check or two is not yet called old. */
const FRESH_MS = 150_000;

/** From then on, or from home time if that is later, families ask about the next school day. */
const EVENING = "16:00";

/** The class, with its first days. Null until it has been read, or found in the copy. */
export let schoolClass = /** @type {import("./api.js").SchoolClass | null} */ (null);

/** The weeks and what is due. They are read after the first days have been drawn. */
let whole = /** @type {import("./copy.js").Copy | null} */ (null);

/** When the oldest of what is shown was last confirmed. */
export let readAt = 0;

/** Whether the page must say that what it shows may have changed. */
export let isOld = false;

/** Why the last read failed, if it did. */
export let failure = /** @type {Refusal | null} */ (null);

let latestReading = 0;
let usedReading = 0;

export const digest = () => whole?.digest;

/** The school's date. It moves on by the clock while the function cannot be reached. */
export function today() {
  const read = schoolClass?.today ?? "";
  const byClock = schoolClass?.zone ? wallClock(now(), schoolClass.zone).date : read;
  return byClock > read ? byClock : read;
}

export function isEvening() {
  const { time } = wallClock(now(), schoolClass?.zone);
  return time >= EVENING && time >= (dayOn(today())?.ends ?? "");
}

/** The class's own come first, since they are never older than the digest's. */
const nearDays = () => [...(schoolClass?.days ?? []), ...(whole?.digest.days ?? [])];

/** @param {string} date */
export function dayOn(date) {
  return [...nearDays(), ...(whole?.otherWeek ?? [])].find((day) => day.date === date);
}

export function nextSchoolDay() {
  const after = today();
  const dates = nearDays().map((day) => day.date);
  return dates.sort().find((date) => date > after && !dayOn(date)?.noSchool);
}

function tell() {
  events.dispatchEvent(new Event("known"));
}

/**
 * Reads the class, and the digest too if the class has changed.
 *
 * @param {OnPause | null} onPause
 * @returns {Promise<"both" | "class" | "neither">} what was read
 */
export async function readClassroom(onPause) {
  const reading = ++latestReading;
  const isOvertaken = () => reading < usedReading;
  const slow = onPause && setTimeout(() => isOvertaken() || doubt(false), SLOW_MS);
  try {
    const found = await readClass(onPause);
    const [tag, at] = [classTag(), now()];
    if (isOvertaken()) {
      return "both";
    }
    usedReading = reading;
    rememberCode();
    schoolClass = found;
    failure = null;
    // With no digest on the screen yet, nothing that is shown is old.
    readAt = whole ? readAt : at;
    const same = [whole, recallCopy()].find((copy) => copy && isCurrent(copy.tag));
    if (!same) {
      tell();
    }
    const { digest, otherWeek } = same ?? { digest: await readDigest(onPause), otherWeek: [] };
    if (!isOvertaken()) {
      whole = { schoolClass: found, digest, otherWeek, tag, readAt: at };
      [readAt, isOld] = [at, false];
      keepCopy(whole);
      tell();
    }
    return "both";
  } catch (error) {
    if (!isOvertaken()) {
      // An earlier release has no digest. Its 404 would read as "withdrawn", so say "not just now".
      const refused = Refusal.from(error);
      failure =
        refused.reason === "not_found" ? new Refusal({ reason: "quota_unavailable" }) : refused;
      doubt(failure.reason === "offline");
    }
    return usedReading === reading ? "class" : "neither";
  } finally {
    clearTimeout(slow ?? undefined);
  }
}

/**
 * A read is slow or has failed, so the page makes do with what it has, and says how old that is.
 *
 * @param {boolean} offline
 */
export function doubt(offline) {
  const copy = whole ? null : recallCopy();
  if (copy) {
    [whole, readAt, isOld] = [copy, copy.readAt, true];
    schoolClass ??= copy.schoolClass;
    rememberCode();
  }
  if (schoolClass && hasExpired({ schoolClass, readAt }, now())) {
    recallCopy();
    [schoolClass, whole] = [null, null];
  }
  isOld = schoolClass !== null && (isOld || offline || now() - readAt > FRESH_MS);
  tell();
}

/**
 * Reads a week that the digest lacks. It lasts until the class changes, or another is read.
 *
 * @param {string} monday
 * @param {() => boolean} isWanted
 */
export async function readOtherWeek(monday, isWanted) {
  const tag = whole?.tag;
  const { days } = await readWeek(monday);
  if (whole && whole.tag === tag && isWanted()) {
    whole = { ...whole, otherWeek: days };
    keepCopy(whole);
  }
}

events.addEventListener("link-gone", () => {
  [schoolClass, whole, isOld, usedReading] = [null, null, false, ++latestReading];
  tell();
});
