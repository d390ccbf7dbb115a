/** @import {Evidence} from "../api/types.js" */

// Footnote marks are missing from quotes, so a link names a quote by its ends, not its whole text.
const WORDS_AT_EACH_END = 4;

/**
 * The address, if it is one that may become a link.
 * @param {string} address
 */
export function webUrl(address) {
  const url = URL.canParse(address) ? new URL(address) : null;
  return url?.protocol === "http:" || url?.protocol === "https:" ? url : null;
}

/** @param {URL} url */
export function siteName(url) {
  return url.hostname.replace(/^www\./, "");
}

/**
 * A link that opens the source at the quote.
 * @param {Evidence} evidence
 */
export function quoteUrl({ url: address, quote, page, anchor, cells }) {
  const url = webUrl(address);
  if (!url || cells) return url;
  // The browser goes to the anchor where it cannot find the words.
  const part = anchor ? encodeTerm(anchor) : url.hash.split(":~:")[0];
  url.hash = page ? `page=${page}` : `${part}:~:text=${textDirective(quote)}`;
  return url;
}

/** @param {string} quote */
function textDirective(quote) {
  // One term cannot span table cells or lines.
  const blocks = quote
    .split(/[|\n]/)
    .map((block) => block.replace(/^\s*(?:#+|-) /, "").match(/\S+/g) ?? [])
    .filter((words) => words.length > 0);
  const [first = [], last = first] = [blocks[0], blocks.at(-1)];
  const isShort = blocks.length < 2 && first.length <= 2 * WORDS_AT_EACH_END;
  const terms = isShort ? [first] : [first.slice(0, WORDS_AT_EACH_END), last.slice(-WORDS_AT_EACH_END)];
  return terms.map((words) => encodeTerm(words.join(" "))).join(",");
}

/** @param {string} term */
function encodeTerm(term) {
  // Half a surrogate pair would make the encoder throw; "-" marks a prefix or suffix.
  return encodeURIComponent(term.replace(/\p{Surrogate}/gu, "")).replaceAll("-", "%2D");
}
