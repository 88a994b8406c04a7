// Building the page. Strings only ever become text nodes.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`The page has no ${type.name} #${id}`);
  }
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string | null)} children null stands for a part that is left out
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.filter((child) => child !== null));
  return made;
}

/**
 * @param {string} className
 * @param {() => unknown} action
 * @param {...(Node | string | null)} children
 */
export function button(className, action, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

/**
 * @param {string} href
 * @param {string} className
 * @param {...(Node | string | null)} children
 */
export function anchor(href, className, ...children) {
  const link = element("a", className, ...children);
  link.href = href;
  if (link.protocol.startsWith("http")) {
    // The conversation is not kept, so leaving the page would lose it.
    link.target = "_blank";
    link.rel = "noreferrer";
  }
  return link;
}

/**
 * Text by a person or the model. A Japanese notice on an English page is marked as Japanese, or a
 * screen reader would skip it and the browser might choose Chinese letter shapes.
 *
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string} className
 * @param {string} text
 * @param {string} [language] the likeliest, if that is not the page's
 */
export function written(tag, className, text, language = document.documentElement.lang) {
  const made = element(tag, className, text);
  const japanese = text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu)?.length ?? 0;
  const latin = text.match(/\p{sc=Latin}/gu)?.length ?? 0;
  const chinese = language === "zh" && !/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text);
  made.lang = japanese > latin && !chinese ? "ja" : language.split("-")[0];
  return made;
}

const drawnFrom = /** @type {WeakMap<Element, string>} */ (new WeakMap());

/**
 * Draws only if the facts have changed, since drawing loses a reader's place and focus.
 *
 * @param {Element} place
 * @param {unknown} facts all that the parts depend on
 * @param {() => (Node | string | null)[]} parts
 */
export function redraw(place, facts, parts) {
  const fresh = JSON.stringify([facts]);
  if (drawnFrom.get(place) !== fresh) {
    drawnFrom.set(place, fresh);
    place.replaceChildren(...parts().filter((part) => part !== null));
  }
}

/**
 * Says something to a screen reader only.
 *
 * @param {...(Node | string)} words
 */
export function announce(...words) {
  byId("announcer", HTMLElement).replaceChildren(...words);
}

/** Whether the keyboard is likely on the screen, where it covers half of the page. */
export function onTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}
