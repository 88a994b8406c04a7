// One notice, opened. It is always read afresh, since it may have been changed or withdrawn.

import { classTag, events, isCurrent, readNotices, Refusal } from "./api.js";
import { isOld, SLOW_MS } from "./classroom.js";
import { button, byId, element } from "./dom.js";
import { wayOut } from "./help.js";
import { noticeLabels } from "./notice-labels.js";
import { originalsOf } from "./originals.js";
import { openSheet } from "./sheets.js";
import { phrase } from "./texts.js";
import { machineNote, titleOf, translatable } from "./translations.js";
import { withLinks } from "./web-links.js";

/** @typedef {import("./api.js").Notice} Notice */
/** @typedef {import("./api.js").Source} Source */

const sheet = byId("notice-sheet", HTMLDialogElement);
const title = byId("notice-title", HTMLElement);
const content = byId("notice-content", HTMLElement);
let latestOpening = 0;

/** The notice on the sheet and the reply that it was drawn from; null while there is none. */
let drawn = /** @type {{key: string, from: string} | null} */ (null);
let readAtTag = /** @type {string | undefined} */ (undefined);

/** @param {Source | Notice} known */
export async function openNotice(known) {
  const opening = ++latestOpening;
  drawn = null;
  readAtTag = undefined;
  sheet.classList.remove("shows-original");
  title.replaceChildren(...titleOf(known, "span"));
  content.replaceChildren(element("p", "waiting", phrase("loading")));
  if (sheet.open) {
    content.focus();
  } else {
    openSheet(sheet);
  }

  const showListed = () => {
    if (opening === latestOpening && "body" in known) {
      showUnchecked(known);
    }
  };
  const slow = setTimeout(showListed, isOld ? 0 : SLOW_MS);
  const onPause = () => {
    if (opening === latestOpening && !drawn) {
      content.replaceChildren(element("p", "waiting", phrase("retrying")));
    }
  };
  const tag = classTag();
  const found = await readNotices({ key: known.key }, onPause).catch(Refusal.from);
  clearTimeout(slow);
  // While this read hung, a recheck may have brought the notice.
  if (opening !== latestOpening || readAtTag !== undefined) {
    return;
  }
  readAtTag = found instanceof Refusal ? undefined : tag;
  if (!(found instanceof Refusal)) {
    show(found);
  } else if ("body" in known && !["not_found", "link_gone"].includes(found.reason)) {
    showUnchecked(known);
  } else {
    refuse(found);
  }
  events.dispatchEvent(new Event("acted"));
}

/** @param {Notice} known as a list or the copy has it */
function showUnchecked(known) {
  show({ notices: [known] });
  // The first read that succeeds takes the warning away, even if the text is the same.
  drawn = { key: known.key, from: "" };
  content.prepend(element("p", "problem", phrase("notice.unchecked")));
  content.append(wayOut());
  readAtTag = undefined;
}

/** Reads the open notice again if the class has changed. False if that fails. */
export async function recheckNotice() {
  const shown = drawn;
  if (!sheet.open || !shown || isCurrent(readAtTag)) {
    return true;
  }
  const tag = classTag();
  const found = await readNotices({ key: shown.key }, null).catch(Refusal.from);
  if (found instanceof Refusal && found.reason !== "not_found") {
    return false;
  }
  if (shown === drawn) {
    readAtTag = tag;
    if (found instanceof Refusal) {
      refuse(found);
    } else if (JSON.stringify(found) !== shown.from) {
      show(found);
    }
  }
  return true;
}

/** @param {Refusal} refusal */
function refuse(refusal) {
  drawn = null;
  content.replaceChildren(element("p", "problem", refusal.words()), wayOut());
  content.prepend(...machineNote(sheet));
}

/** @param {import("./api.js").Listing} found */
function show(found) {
  const [notice] = found.notices;
  const { corrects, overtakenBy } = notice;
  const before = overtakenBy ? "notice.beforeChange" : "notice.before";
  drawn = { key: notice.key, from: JSON.stringify(found) };
  const parts = [
    noticeLabels(notice, { dated: true }),
    overtakenBy ? element("p", "", phrase("notice.leads")) : null,
    ...(found.corrections ?? notice.correctedBy).map((each) => inset("its-correction", each)),
    notice.correctedBy.length ? element("p", "aside", phrase(before)) : null,
    ...(notice.body ? bodyOf(notice) : []),
    notice.cut ? element("p", "problem", phrase("notice.cut")) : null,
    notice.body || notice.originals ? null : element("p", "aside", phrase("notice.empty")),
    ...originalsOf(notice),
    ...(found.overtaken ?? []).map((each) => inset("its-older-text", each)),
    corrects &&
      element(
        "div",
        "sources",
        element("p", "aside", phrase("notice.corrects")),
        button("source", () => openNotice(corrects), ...titleOf(corrects, "span")),
      ),
  ];
  title.replaceChildren(...titleOf(notice, "span"));
  content.replaceChildren(...parts.filter((part) => part !== null));
  content.prepend(...machineNote(sheet));
}

/** @param {Notice} notice */
function bodyOf(notice) {
  return translatable(notice, ({ body }, write) =>
    withLinks(write("p", "text", body), notice.body),
  );
}

/**
 * Another notice, within the one that is open.
 *
 * @param {string} className
 * @param {Source | Notice} notice only its title is known when there is no network
 */
function inset(className, notice) {
  const whole = "body" in notice;
  return element(
    "div",
    className,
    whole ? noticeLabels(notice, { dated: true }) : null,
    ...titleOf(notice, "h3"),
    ...(whole && notice.body ? bodyOf(notice) : []),
    ...(whole ? originalsOf(notice) : []),
  );
}
