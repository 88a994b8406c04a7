// The school's time. The device's clock only measures how long ago the function told it.

export const DAY_MS = 24 * 60 * 60 * 1000;

/** Whoever comes back after this long may be somebody else. The function forgets a turn then too. */
export const NEW_VISIT_MS = 15 * 60 * 1000;

/** How far the function's clock is ahead of the device's. */
export let offset = 0;

/** @param {number} ms */
export function setOffset(ms) {
  offset = ms;
}

export const now = () => Date.now() + offset;

/**
 * @param {number} moment
 * @param {string | undefined} timeZone
 * @returns {{date: string, time: string}} as YYYY-MM-DD and HH:MM, which compare as strings
 */
export function wallClock(moment, timeZone) {
  // Swedish writes both as ISO does.
  const [date, time] = new Date(moment).toLocaleString("sv", { timeZone }).split(" ");
  return { date, time: time.slice(0, 5) };
}

/** @type {(date: string, days: number) => string} */
export const plusDays = (date, days) =>
  new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

/** @param {string} date */
export const mondayOf = (date) => plusDays(date, -((new Date(date).getUTCDay() + 6) % 7));
