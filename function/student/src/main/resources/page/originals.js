// A notice's PDFs and photos. They are fetched, since the link's code goes in a header and never in an address.

import { readOriginal } from "./api.js";
import { anchor, button, element } from "./dom.js";
import { phrase } from "./texts.js";

/** @typedef {import("./api.js").Original} Original */

/** Enough for two notices. A class that opened one again and again would use up its link's bytes. */
const KEPT_FILES = 20;

/** By their paths, the latest files. One is shown only while a notice names it. */
const fetched = /** @type {Map<string, string>} */ (new Map());
let latest = /** @type {Promise<unknown>} */ (Promise.resolve());

/**
 * One at a time, since the function has few places for downloads.
 *
 * @param {Original} original
 * @param {() => boolean} isWanted
 */
function addressOf({ path, type }, isWanted) {
  const file = latest.then(async () => {
    if (!fetched.has(path) && isWanted()) {
      fetched.set(path, URL.createObjectURL(new Blob([await readOriginal(path)], { type })));
    }
    const url = fetched.get(path);
    for (const [old, address] of [...fetched].slice(0, -KEPT_FILES)) {
      fetched.delete(old);
      URL.revokeObjectURL(address);
    }
    return url;
  });
  latest = file.catch(() => null);
  return file;
}

/**
 * Photos are shown at once. A PDF waits for a tap, since a phone hands it to another program.
 *
 * @param {import("./api.js").Notice} notice
 */
export function originalsOf({ title, originals = [] }) {
  return originals.map((original) => {
    const place = element("div", "attachment");
    if (original.type === "application/pdf") {
      const save = () => load(place, original, (where, url) => savePdf(where, url, title));
      place.append(button("", save, phrase("original.pdf")));
    } else {
      load(place, original, showPhoto);
    }
    return place;
  });
}

/**
 * @param {HTMLElement} place
 * @param {Original} original
 * @param {(place: HTMLElement, url: string) => void} show
 */
async function load(place, original, show) {
  place.replaceChildren(element("p", "waiting", phrase("loading")));
  const isWanted = () => place.closest("dialog[open]") !== null;
  const url = fetched.get(original.path) ?? (await addressOf(original, isWanted).catch(() => null));
  if (url) {
    show(place, url);
  } else {
    place.replaceChildren(
      element("p", "problem", phrase("original.failed")),
      button("", () => load(place, original, show), phrase("retry")),
    );
  }
}

/** @type {(place: HTMLElement, url: string) => void} */
function showPhoto(place, url) {
  const picture = element("img", "");
  picture.src = url;
  picture.alt = "";
  const enlarge = () => (toggle.ariaPressed = String(toggle.ariaPressed !== "true"));
  const toggle = button("", enlarge, picture);
  toggle.ariaPressed = "false";
  toggle.prepend(phrase("original.photo"));
  place.replaceChildren(element("div", "photo", toggle));
}

/**
 * A download, since phones block a window that opens after a wait, and Android shows no PDF in a
 * page. The link stays, for a browser that follows only a real tap.
 *
 * @type {(place: HTMLElement, url: string, title: string) => void}
 */
function savePdf(place, url, title) {
  const link = anchor(url, "pdf", phrase("original.pdf"));
  link.download = `${title.slice(0, 50)}.pdf`;
  place.replaceChildren(link);
  if (link.isConnected) {
    link.focus();
    link.click();
  }
}
