// The student function's HTTP API. Whatever goes wrong is thrown as a Refusal.

import { code } from "./link.js";
import { language, refusalText } from "./texts.js";

/**
 * @typedef {{key: string, title: string}} Source
 * @typedef {Source & {body: string, date: string | null}} Notice
 * @typedef {{date: string, noSchool: boolean, lessons: string[], bring: string, notices: Notice[]}} Day
 * @typedef {object} SchoolClass
 * @property {string} school
 * @property {string} class
 * @property {string} today
 * @property {"ai" | "emulator" | "none"} model
 * @property {number} retentionDays
 * @property {Day[]} days
 * @typedef {{name: string, contact: string, hours: string}} Helpline
 * @typedef {{message: string, helplines: Helpline[]}} Support
 * @typedef {{messageId: string, sources: Source[], truncated?: boolean, unanswered?: boolean}} Done
 * @typedef {{reason: string, message?: string, retryAfterSeconds?: number}} Failure
 */

const READ_TIMEOUT_MS = 30_000;
const ANSWER_TIMEOUT_MS = 180_000;
const RETRIES = 3;
const LONGEST_PAUSE_SECONDS = 10;

export class Refusal extends Error {
  /** @param {Failure} failure */
  constructor({ reason, message, retryAfterSeconds = 0 }) {
    super(message ?? refusalText(reason));
    this.reason = reason;
    this.retryAfterSeconds = retryAfterSeconds;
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

/** Fires "link-gone" when any request finds that the link has stopped working. */
export const events = new EventTarget();

/** @param {Failure} failure */
function refusal(failure) {
  if (failure.reason === "link_gone") {
    events.dispatchEvent(new Event("link-gone"));
  }
  return new Refusal(failure);
}

/**
 * @param {string} url
 * @param {object} [body] makes it a POST
 * @param {number} [timeoutMs]
 */
async function send(url, body, timeoutMs = READ_TIMEOUT_MS) {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    headers: { "X-Class-Link": code, ...(body && { "Content-Type": "application/json" }) },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(timeoutMs),
  });
  if (response.ok) {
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
 * @param {() => void} [onPause]
 */
async function patiently(passing, attempt, onPause) {
  for (let retry = 0; ; retry++) {
    try {
      return await attempt();
    } catch (error) {
      const refused = Refusal.from(error);
      const seconds = Math.max(2 ** retry, refused.retryAfterSeconds);
      if (
        retry === RETRIES ||
        !passing.includes(refused.reason) ||
        seconds > LONGEST_PAUSE_SECONDS
      ) {
        throw refused;
      }
      onPause?.();
      await new Promise((resume) => setTimeout(resume, seconds * 1000 * (1 + Math.random())));
    }
  }
}

/**
 * @param {string} path
 * @param {Record<string, string>} [query]
 */
function read(path, query) {
  const url = `${path}?${new URLSearchParams({ ...query, locale: language })}`;
  return patiently(["busy", "rate_limited_link"], async () => (await send(url)).json());
}

/** @type {(tag: string) => Promise<import("./texts.js").Texts>} */
export const readTexts = (tag) =>
  patiently(["busy"], async () => (await send(`/page/texts/${tag}.json`)).json());

/** @type {() => Promise<SchoolClass>} */
export const readClass = () => read("/api/class");

/** @type {() => Promise<Support>} */
export const readHelp = () => read("/api/help");

/** @type {(query: Record<string, string>) => Promise<Notice[]>} */
export const readNotices = async (query) => (await read("/api/notices", query)).notices;

/**
 * A POST, so that what a student types is in no address, and so in no request log or trace.
 *
 * @param {string} q
 * @returns {Promise<Notice[]>}
 */
export async function searchNotices(q) {
  const found = await patiently(["busy", "rate_limited_link"], async () =>
    (await send(`/api/search?locale=${language}`, { q })).json(),
  );
  return found.notices;
}

/** @param {string} messageId */
export async function markWrong(messageId) {
  await patiently(["busy", "rate_limited_link"], () =>
    send(`/api/feedback?locale=${language}`, { messageId }),
  );
}

/**
 * Only `busy` is sent again unasked: it comes before the model, and costs the school nothing.
 *
 * @param {{question: string, conversation: string}} asked
 * @param {{onText: (text: string) => void, onPause: () => void}} listener
 * @returns {Promise<{done: Done} | {support: Support}>}
 */
export function ask(asked, { onText, onPause }) {
  const attempt = async () => {
    const response = await send("/api/chat", { ...asked, locale: language }, ANSWER_TIMEOUT_MS);
    for await (const { name, data } of frames(response)) {
      switch (name) {
        case "delta":
          onText(data.text);
          break;
        case "done":
          return { done: data };
        case "support":
          return { support: data };
        case "error":
          throw refusal(data);
      }
    }
    throw new Refusal({ reason: "model_failed" });
  };
  return patiently(["busy"], attempt, onPause);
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
