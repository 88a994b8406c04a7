// Finds what can be tapped in a helpline's contact, which a school writes as free text.

/** @typedef {{start: number, end: number, href: string}} Link */

const HOST = String.raw`(?:[a-z\d-]+\.)+`;
const PATH = String.raw`(?::\d+)?(?:[/?#][^\s()<>"、。「」【】]*)?`;
const EMAIL = new RegExp(String.raw`[\w.+-]+@${HOST}[a-z]{2,}`, "gi");
const WEB = new RegExp(
  String.raw`(?:https?://|\bwww\.)(?:${HOST}[a-z\d-]+|[^\s/()]+)${PATH}`,
  "gi",
);
/** In lower case and with a likely ending, so that "Ms.Sato" is no address. */
const BARE_WEB = new RegExp(
  String.raw`(?<![\w.])${HOST}(?:com|org|net|edu|gov|info|app|chat|[a-z]{2})\b${PATH}`,
  "g",
);

/** Hours, dates and ages, which often stand right beside a number. */
const NOT_DIALLED = new RegExp(
  [
    String.raw`(?<!\d)\d\d?[:h]\d\d(?!\d)`,
    String.raw`(?<![\d.])\d\d?(?:\.\d\d)? ?[-~〜] ?\d\d?\.\d\d(?![\d.])`,
    String.raw`(?<![\d-])[012]?\d[03]0 ?[-~〜] ?[12]\d[03]0(?![\d-])`,
    String.raw`(?<![\d-])(?:20\d\d[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]20\d\d)(?![\d-])`,
    String.raw`(?<![\d-])(?:365|(?:\d\d? ?[-~〜] ?)?\d\d?)` +
      String.raw`(?:[時时点分日月年歳才]|小时|/7| ?-?(?:h|hrs?|hours?|horas|days|dias|[ap]m)\b| giờ)`,
  ].join("|"),
  "gi",
);

const NUMBER = /(?:\(\+\d+\)|[+#]?\d+|\(\d+\))(?:(?: ?- ?|[ .])?(?:\d+|\(\d+\)))*/g;
const SAYS_CALL =
  /(?:call(?: or text)?|dial|phone|tel|ligue|disque|gọi|電話|电话|拨打|ダイヤル|☎|📞)\W*$/iu;
const SAYS_OTHER_USE = /(?:fax|ファ[ッ]?クス|〒|内線|\b(?:cep|zip|ext|extension|ramal|id))\W*$/i;
const SAYS_PLACE_OR_TEXT =
  /[室館馆棟階楼号]|丁目|番地|phòng|tầng|\b(?:room|rm|office|floor|building|block|hall|library|street|road|sala|gabinete|andar|piso|bloco|rua|text|sms)\b/i;

/** With fewer digits than this, a number may as well be a room's. */
const FULL_NUMBER = 8;

/**
 * @param {{name: string, contact: string}} helpline
 * @returns {Link[]} in the order written
 */
export function linksIn({ name, contact }) {
  let rest = plain(contact);
  /** @type {Link[]} */
  const links = [];
  /** @type {(pattern: RegExp, hrefOf?: (found: string) => string) => void} */
  const take = (pattern, hrefOf) => {
    rest = rest.replace(pattern, (/** @type {string} */ match, /** @type {number} */ start) => {
      const found = match.replace(/[.,;:!?]+$/, "");
      if (hrefOf) {
        links.push({ start, end: start + found.length, href: hrefOf(found) });
      }
      return "|".repeat(match.length);
    });
  };
  take(WEB, (found) => (/^www/i.test(found) ? `https://${found}` : found));
  take(EMAIL, (found) => `mailto:${found}`);
  take(BARE_WEB, (found) => `https://${found}`);
  take(NOT_DIALLED);

  for (const { number, start } of numbersIn(rest)) {
    const end = start + number.length;
    if (isDialled(number, rest.slice(0, start), rest.slice(end), name)) {
      // In +44 (0)20, the 0 is only for those who leave out the +44.
      const dialled = number.replace(/(?<plus>^\+\d+\W*?)\(0\)/, "$<plus>").replace(/[^\d+#]/g, "");
      links.push({ start, end, href: `tel:${dialled.replace("#", "%23")}` });
    }
  }
  return links.sort((a, b) => a.start - b.start);
}

/**
 * Half-width, and with one kind of dash. Every character keeps its position.
 *
 * @param {string} text
 */
function plain(text) {
  return text
    .replace(/./gs, (unit) => (unit.normalize("NFKC").length === 1 ? unit.normalize("NFKC") : unit))
    .replace(/[‐-―−]|(?<=[\d)] ?)[ー─]/g, "-")
    .replaceAll("♯", "#");
}

/** @param {string} text */
function digitCount(text) {
  return text.replace(/\D/g, "").length;
}

/**
 * A space may stand within a number or between two. It is between two once the first is whole.
 *
 * @param {string} text
 */
function* numbersIn(text) {
  for (const { 0: run, index } of text.matchAll(NUMBER)) {
    let from = 0;
    for (const space of run.matchAll(/ (?:- )?/g)) {
      const number = run.slice(from, space.index);
      const whole = digitCount(number) >= (number.includes("+") ? 12 : 10);
      if (
        whole ||
        Math.min(digitCount(number), digitCount(run.slice(space.index))) >= FULL_NUMBER
      ) {
        yield { number, start: index + from };
        from = space.index + space[0].length;
      }
    }
    yield { number: run.slice(from), start: index + from };
  }
}

/**
 * @param {string} number
 * @param {string} before
 * @param {string} after
 * @param {string} name the helpline's
 */
function isDialled(number, before, after, name) {
  const digits = digitCount(number);
  if (digits < 3 || digits > (number.includes("+") ? 15 : 12) || SAYS_OTHER_USE.test(before)) {
    return false;
  }
  if (digits >= FULL_NUMBER || SAYS_CALL.test(before)) {
    return true;
  }
  const inOneWord = /[a-z]-?$/i.test(before) || /^[a-z]/i.test(after);
  if (inOneWord || SAYS_PLACE_OR_TEXT.test(`${before} ${after}`)) {
    return false;
  }
  // The short numbers of public services: 110, 988, 000, 116 111, 13 11 14, 211, 3114, #7119.
  const ofAService = /^\(?(?:[019][\d ]+|\d11|116-\d+|9-\d-\d)\)?$/.test(number);
  const standsAlone = digits > 3 && before + after === "" && !number.includes(".");
  return (
    /^#\d{4}/.test(number) ||
    ((ofAService || (standsAlone && !/\b\d\d?-/.test(number))) && !SAYS_PLACE_OR_TEXT.test(name))
  );
}
