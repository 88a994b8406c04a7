// One notice, opened. It is always read afresh, since it may have been changed or withdrawn.

import { events, readNotices, Refusal } from "./api.js";
import { byId, element, written } from "./dom.js";
import { wayOut } from "./help.js";
import { dateElement, phrase } from "./texts.js";

const title = byId("notice-title", HTMLElement);
const content = byId("notice-content", HTMLElement);
let latestOpening = 0;

/** @param {import("./api.js").Source | import("./api.js").Notice} known */
export async function openNotice(known) {
  const opening = ++latestOpening;
  title.replaceChildren(written("span", "", known.title));
  content.replaceChildren(element("p", "waiting", phrase("loading")));
  byId("notice-sheet", HTMLDialogElement).showModal();

  const onPause = () => {
    if (opening === latestOpening) {
      content.replaceChildren(element("p", "waiting", phrase("retrying")));
    }
  };
  const found = await readNotices({ key: known.key }, onPause).catch(Refusal.from);
  if (opening !== latestOpening) {
    return;
  }
  if (!(found instanceof Refusal)) {
    show(found.notices[0]);
    return;
  }
  if (found.reason === "not_found") {
    content.replaceChildren(written("p", "problem", found.message));
    events.dispatchEvent(new Event("withdrawn"));
  } else if ("body" in known && found.reason !== "link_gone") {
    show(known);
    content.prepend(element("p", "problem", phrase("notice.unchecked")));
  } else {
    content.replaceChildren(written("p", "problem", found.message));
  }
  content.append(wayOut());
}

/** @param {import("./api.js").Notice} notice */
function show(notice) {
  title.replaceChildren(written("span", "", notice.title));
  content.replaceChildren(
    ...(notice.date ? [element("p", "notice-date", dateElement(notice.date))] : []),
    notice.body ? written("p", "text", notice.body) : element("p", "aside", phrase("notice.empty")),
  );
}
