// The student function's HTTP API. Whatever goes wrong is thrown as a Refusal.

import { setOffset } from "./clock.js";
import { code } from "./link.js";
import { language, refusalKey, refusalWords } from "./texts.js";

/**
 * @template T
 * @typedef {T & {translation?: T & {language: string}, showOriginal?: boolean}} Translatable
 */

/**
 * @typedef {{key: string} & Translatable<{title: string}>} Source
 * @typedef {{writtenBeforeChange?: true, overtakenBy?: Source}} Overtaken
 * @typedef {Overtaken & {likelyCorrectedBy?: Source[]}} RareTies
 * @typedef {{corrects: Source | null, correctedBy: Source[]} & RareTies} Ties
 * @typedef {{key: string, date: string | null, lastDate: string | null, due: string | null}} Heading
 * @typedef {{type: string, path: string}} Original
 * @typedef {Heading & Ties & {originals?: Original[], updated?: string, cut?: true}} Facts
 * @typedef {Facts & Translatable<{title: string, body: string}>} Notice
 * @typedef {Notice & {namedDay: string, soundsDue?: true}} NamingNotice
 * @typedef {{notices: Notice[], next?: number, corrections?: Notice[], overtaken?: Notice[]}} Listing
 * @typedef {{lessons: string[], bring: string, due?: string, notes?: string}} PlanTexts
 * @typedef {Translatable<PlanTexts & {reason?: string}> & {fixedNames?: Partial<PlanTexts>}} Plan
 * @typedef {Listing & Plan & {date: string, ends?: string | null, noSchool: boolean, weekend?: boolean}} Day
 * @typedef {{date: string, notices: Notice[], noSchool?: true, fixedNames?: {due: string}}} DueFacts
 * @typedef {DueFacts & Translatable<{due?: string}>} DueDay
 * @typedef {object} Digest
 * @property {Day[]} days
 * @property {string} firstDay of the weeks that can be read
 * @property {string} lastDay
 * @property {DueDay[]} due
 * @property {NamingNotice[]} named
 * @property {Notice[]} recent
 * @property {true} [more]
 * @typedef {object} Closure
 * @property {string} date
 * @property {string} lastDate
 * @property {string} reason
 * @property {{reason: string, language: string}} [translation]
 * @property {boolean} [showOriginal]
 * @property {string | null} nextSchoolDay
 * @property {string[]} [ownPlan] its days on which the class has school all the same
 * @typedef {object} SchoolClass
 * @property {string} school
 * @property {string} class
 * @property {string} today
 * @property {string} [zone] an earlier release gives none of these four
 * @property {string} [helplinesVersion]
 * @property {string} [calendar]
 * @property {string | null} [linkEnds]
 * @property {"ai" | "emulator" | "none"} model
 * @property {number} retentionDays
 * @property {Day[]} days
 * @property {Closure[]} closures
 * @property {string[]} languages those that the school's texts are translated into
 * @typedef {{name: string, contact: string, hours: string}} Helpline
 * @typedef {{helplines: Helpline[], language?: string}} Offer
 * @typedef {Offer & {message: string, fromSchool: boolean}} Support
 * @typedef {{messageId: string, sources: Source[], truncated?: boolean, unanswered?: boolean}} Done
 * @typedef {{reason: string, message?: string, retryAfterSeconds?: number}} Failure
 * @typedef {(refusal: Refusal) => void} OnPause
 */

const READ_TIMEOUT_MS = 30_000;
const ANSWER_TIMEOUT_MS = 180_000;
const RETRIES = 3;
const LONGEST_PAUSE_SECONDS = 10;

/**
 * Even a text that is too long is sent, since it may be a call for help. This is more than the
 * function reads, and it offers helplines for what it cannot read.
 */
const MAX_SENT = 70_000;

/** In code points. */
export const MAX_LENGTH = 500;

/**
 * The helplines that come with a reply when the message may be a call for help.
 *
 * @param {Partial<Offer>} reply
 * @returns {Offer | undefined}
 */
function offerIn({ helplines, language }) {
  return helplines && { helplines, language };
}

export class Refusal extends Error {
  /** @param {Failure & Partial<Offer>} failure */
  constructor({ reason, message, retryAfterSeconds = 0, ...rest }) {
    super(message);
    this.reason = reason;
    this.key = refusalKey(this.message, reason);
    this.retryAfterSeconds = retryAfterSeconds;
    this.offer = offerIn(rest);
  }

  /** What the student is told. It follows a change of language. */
  words() {
    return refusalWords(this.key, this.message);
  }

  /**
   * fetch and its streams throw their own errors when the network fails or time runs out.
   *
   * @param {unknown} error
   */
  static from(error) {
    return error instanceof Refusal ? error : new Refusal({ reason: "offline" });
  }
}

/**
 * Far past the limit, the function refuses the request's size, in words meant for a programmer.
 *
 * @param {string} text
 * @returns {(refused: Refusal) => never}
 */
function blamingTheLengthOf(text) {
  return (refused) => {
    throw refused.reason === "invalid_request" && [...text].length > MAX_LENGTH
      ? new Refusal({ reason: "too_long", ...refused.offer })
      : refused;
  };
}

/**
 * What the page's parts tell each other:
 * - "link-gone", with the Refusal: a request has found that the link does not work.
 * - "acted", "searched": the student has, so nothing stale should be left.
 * - "try-again": all that is shown should be read again. "read": that has ended, well or not.
 * - "known": what is known of the class may have changed. "view": another view is shown.
 * - "facts-changed": an answer that was given before may no longer be true.
 */
export const events = new EventTarget();

/** @param {Failure} failure */
function refusal(failure) {
  const refused = new Refusal(failure);
  if (["link_gone", "link_not_started"].includes(failure.reason)) {
    events.dispatchEvent(new CustomEvent("link-gone", { detail: refused }));
  }
  return refused;
}

/**
 * @param {string | URL} url
 * @param {{body?: object, headers?: object, signal?: AbortSignal}} [request] a body makes it a POST
 */
async function send(url, { body, headers, signal = AbortSignal.timeout(READ_TIMEOUT_MS) } = {}) {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    headers: {
      "X-Class-Link": code,
      "Accept-Language": language,
      ...(body && { "Content-Type": "application/json" }),
      ...headers,
    },
    body: JSON.stringify(body),
    signal,
  });
  const told = Date.parse(response.headers.get("X-Now") ?? "");
  if (told) {
    setOffset(told - Date.now());
  }
  if (response.ok || response.status === 304) {
    return response;
  }
  const failure = await response.json().catch(() => null);
  // With no reason it is not ours: Cloud Run answers by itself when every instance is full.
  throw refusal(
    failure?.reason
      ? failure
      : {
          reason: response.status === 429 ? "busy" : "internal",
          retryAfterSeconds: Number(response.headers.get("Retry-After")) || 0,
        },
  );
}

/**
 * Tries again a few times, each after a longer pause. The pause is partly random, so that
 * classmates who were refused together do not come back together.
 *
 * @template T
 * @param {string[]} passing the reasons that are worth waiting out
 * @param {() => Promise<T>} attempt
 * @param {OnPause} [onPause]
 * @param {AbortSignal} [stop] cuts a pause short
 */
async function patiently(passing, attempt, onPause, stop) {
  for (let retry = 0; ; retry++) {
    try {
      return await attempt();
    } catch (error) {
      const refused = stop?.aborted ? new Refusal({ reason: "stopped" }) : Refusal.from(error);
      const seconds = Math.max(2 ** retry, refused.retryAfterSeconds);
      if (
        retry === RETRIES ||
        !passing.includes(refused.reason) ||
        seconds > LONGEST_PAUSE_SECONDS
      ) {
        throw refused;
      }
      onPause?.(refused);
      await new Promise((resume) => {
        setTimeout(resume, seconds * 1000 * (1 + Math.random()));
        stop?.addEventListener("abort", resume);
      });
    }
  }
}

/** The last reply from each address, if it had an ETag. An earlier release's have none. */
const tagged = /** @type {Map<string, {tag: string, reply: unknown}>} */ (new Map());

/** @type {(path: string, query?: Record<string, string>) => string} */
const address = (path, query) => `${path}?${new URLSearchParams({ ...query, locale: language })}`;

/** Changes with anything that the class may see, once the class has been read again. */
export const classTag = () => tagged.get(address("/api/class"))?.tag;

/** The next reads then count as a student's, which a busy function does not refuse first. */
export const forgetTags = () => tagged.clear();

/**
 * Whether the class has not changed since a read.
 *
 * @param {string | undefined} tag the class's, from before that read began
 */
export const isCurrent = (tag) => tag !== undefined && tag === classTag();

/**
 * @param {string} path
 * @param {object} [request]
 * @param {Record<string, string>} [request.query]
 * @param {object} [request.body]
 * @param {object} [request.headers]
 * @param {OnPause | null} [request.onPause] null if nobody is waiting, so a busy function is not
 *   asked again. Only then is a tag sent, since the function refuses a request with one first.
 */
function call(path, { query, body, headers, onPause } = {}) {
  const url = address(path, query);
  const attempt = async () => {
    const known = onPause === null ? tagged.get(url) : undefined;
    const response = await send(url, {
      body,
      headers: { ...headers, ...(known && { "If-None-Match": known.tag }) },
    });
    if (response.status === 304) {
      return known?.reply;
    }
    const reply = response.status === 204 ? null : await response.json();
    const tag = response.headers.get("ETag");
    if (tag && !body) {
      tagged.set(url, { tag, reply });
    } else {
      tagged.delete(url);
    }
    return reply;
  };
  return onPause === null ? attempt() : patiently(["busy", "rate_limited_link"], attempt, onPause);
}

/** @type {(tag: string) => Promise<import("./texts.js").Texts>} */
export const readTexts = (tag) =>
  patiently(["busy"], async () =>
    (await send(new URL(`texts/${tag}.json`, import.meta.url))).json(),
  );

let counted = false;

/**
 * The first read tells the function that the page has been opened. If its reply is lost, no other
 * does, so that the count is never too high.
 *
 * @param {OnPause | null} onPause
 * @returns {Promise<SchoolClass>}
 */
export function readClass(onPause) {
  const headers = counted ? {} : { "X-First-Load": "1" };
  counted = true;
  return call("/api/class", { headers, onPause });
}

/** @type {(onPause: OnPause | null) => Promise<Digest>} */
export const readDigest = (onPause) => call("/api/digest", { onPause });

/** @type {(date: string) => Promise<{days: Day[]}>} */
export const readWeek = (date) => call("/api/week", { query: { date } });

/** @type {(onPause?: null) => Promise<Support>} */
export const readHelp = (onPause) => call("/api/help", { onPause });

/** @type {(query: Record<string, string>, onPause: OnPause | null) => Promise<Listing>} */
export const readNotices = (query, onPause) => call("/api/notices", { query, onPause });

/**
 * A POST, so that what a student types is in no address, and so in no request log or trace.
 *
 * @param {string} words
 * @param {OnPause | null} onPause
 * @returns {Promise<Listing & {offer?: Offer}>}
 */
export async function searchNotices(words, onPause) {
  const q = words.slice(0, MAX_SENT);
  const found = await call("/api/search", { body: { q }, onPause }).catch(blamingTheLengthOf(q));
  return { notices: found.notices, offer: offerIn(found) };
}

/** @type {(keys: string[]) => Promise<Source[]>} */
export const readSources = async (keys) =>
  (await call("/api/sources", { body: { keys }, onPause: null })).sources;

/** @type {(path: string) => Promise<Blob>} */
export const readOriginal = (path) =>
  patiently(["busy"], async () =>
    (await send(path, { signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) })).blob(),
  );

/** @type {(messageId: string, onPause: OnPause) => Promise<null>} */
export const markWrong = (messageId, onPause) =>
  call("/api/feedback", { body: { messageId }, onPause });

/**
 * Only `busy` is sent again unasked: it comes before the model, and costs the school nothing.
 *
 * @param {{question: string, conversation: string}} asked
 * @param {{onText: (text: string) => void, onPause: OnPause}} listener
 * @param {AbortSignal} stop ends it with the reason "stopped"
 * @returns {Promise<{done: Done, offer?: Offer} | {support: Support}>}
 */
export function ask({ question, conversation }, { onText, onPause }, stop) {
  const body = { question: question.slice(0, MAX_SENT), conversation, locale: language };
  const attempt = async () => {
    stop.throwIfAborted();
    // AbortSignal.any is missing in Safari 16.
    const either = new AbortController();
    for (const signal of [stop, AbortSignal.timeout(ANSWER_TIMEOUT_MS)]) {
      signal.addEventListener("abort", () => either.abort());
    }
    const response = await send("/api/chat", { body, signal: either.signal });
    for await (const { name, data } of frames(response)) {
      switch (name) {
        case "delta":
          onText(data.text);
          break;
        case "done":
          return { done: data, offer: offerIn(data) };
        case "support":
          return { support: data };
        case "error":
          throw refusal(data);
      }
    }
    throw new Refusal({ reason: "model_failed" });
  };
  return patiently(["busy"], attempt, onPause, stop).catch(blamingTheLengthOf(body.question));
}

/**
 * Whole frames, however the network splits them. EventSource cannot POST or send a header.
 *
 * @param {Response} response
 */
async function* frames(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader?.read(); chunk?.done === false; chunk = await reader?.read()) {
    const whole = (unfinished + chunk.value).split("\n\n");
    unfinished = whole.pop() ?? "";
    for (const frame of whole) {
      const [, name, data] = /^event: (\w+)\ndata: (.*)$/s.exec(frame) ?? [];
      if (name) {
        yield { name, data: JSON.parse(data) };
      }
    }
  }
}
