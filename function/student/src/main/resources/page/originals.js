// A notice's PDFs and photos. They are fetched, since the link's code goes in a header and never in an address.

import { readOriginal, Refusal } from "./api.js";
import { anchor, button, element } from "./dom.js";
import { phrase } from "./texts.js";

/** @typedef {import("./api.js").Original} Original */

/** By their paths, the files of the open sheet, so that drawing it again fetches nothing. */
const fetched = /** @type {Map<string, Promise<string>>} */ (new Map());
let latest = /** @type {Promise<unknown>} */ (Promise.resolve());

/** For when the sheet closes. What has not begun to arrive is then not fetched. */
export function forgetOriginals() {
  for (const file of fetched.values()) {
    // A browser may still be saving it.
    file.then((url) => setTimeout(URL.revokeObjectURL, 60_000, url)).catch(() => null);
  }
  fetched.clear();
}

/**
 * One at a time, since the function has few places for downloads.
 *
 * @param {Original} original
 */
function addressOf({ path, type }) {
  const file =
    fetched.get(path) ??
    latest.then(async () => {
      if (!fetched.has(path)) {
        throw new Refusal({ reason: "stopped" });
      }
      return URL.createObjectURL(new Blob([await readOriginal(path)], { type }));
    });
  fetched.set(path, file);
  latest = file.catch(() => fetched.delete(path));
  return file;
}

/**
 * Photos are shown at once. A PDF waits for a tap, since a phone hands it to another program.
 *
 * @param {import("./api.js").Notice} notice
 */
export function originalsOf({ originals = [] }) {
  return originals.map((original) => {
    const place = element("div", "attachment");
    if (original.type === "application/pdf") {
      place.append(button("", () => load(place, original, savePdf), phrase("original.pdf")));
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
  const url = await addressOf(original).catch(() => null);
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
 * @type {(place: HTMLElement, url: string) => void}
 */
function savePdf(place, url) {
  const link = anchor(url, "pdf", phrase("original.pdf"));
  link.download = "original.pdf";
  place.replaceChildren(link);
  if (link.isConnected) {
    link.focus();
    link.click();
  }
}
