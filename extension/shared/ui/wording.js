/** Counts, dates, errors and sources in words. */

/** @import {Evidence, FactCheck, Result, Searched, SourceKind} from "../api/types.js" */
import { siteName, webUrl } from "./links.js";
import { ownNotices } from "../api/results.js";

/** @type {Record<SourceKind, string>} */
const KINDS = {
  reference: "Reference",
  government: "Government",
  academic: "Academic",
  "fact-checker": "Fact-checker",
  news: "News",
  "user-generated": "User-generated",
  satire: "Satire",
  unknown: "",
};

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS_IN_MS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];

/**
 * @param {number} count
 * @param {string} one
 */
export function counted(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/** @param {string} moment a date and time in ISO 8601 */
export function age(moment) {
  const elapsed = Date.now() - Date.parse(moment);
  const [unit, length] = UNITS_IN_MS.find(([, length]) => elapsed >= length) ?? [];
  if (!unit || !length) return "just now";
  return new Intl.RelativeTimeFormat("en").format(-Math.floor(elapsed / length), unit);
}

/** @param {Searched} searched */
export function pagesRead(searched) {
  return `Read ${searched.pages_read} of ${counted(searched.pages_found, "page")}`;
}

/**
 * What the panel shows around a quote, in sentences for a copy.
 * @param {Evidence} evidence
 */
export function remarksOn({ difference, note }) {
  return [
    difference && `Claim says ${difference.claim_says}, source says ${difference.source_says}.`,
    note,
  ].flatMap((remark) => remark || []);
}

/**
 * All that the panel says of a result besides its verdict, reason and quotes, in sentences for a copy.
 * @param {Result} result
 */
export function notesOn(result) {
  const { error, searched, parts } = result;
  const search = searched &&
    !parts && [
      searched.pages_found > 0 && `${pagesRead(searched)}.`,
      searched.incomplete && "The search was incomplete.",
    ];
  return [!parts && error?.message, ...ownNotices(result), ...(search || [])].flatMap((note) => note || []);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {{url?: string, title?: string}} source */
export function sourceName({ url = "", title = "" }) {
  const address = webUrl(url);
  return address ? siteName(address) : title || url || "Your text";
}

/**
 * As in "page 4" or "sheet Rents, cells A3:D3". Empty where the quote has no such place.
 * @param {Evidence} evidence
 */
export function placeOf({ url, title, page, sheet, cells, anchor }) {
  return [
    page && `${/\.pptx$/i.test(url || title) ? "slide" : "page"} ${page}`,
    sheet && `sheet ${sheet}`,
    cells && `${cells.includes(":") ? "cells" : "cell"} ${cells}`,
    // Where there is a link, it holds the anchor.
    anchor && !webUrl(url) && `at #${anchor}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * What a reader should know of a quote's source.
 * @param {Evidence} evidence
 */
export function sourceMarks({ kind, date, trusted, snippet }) {
  const day = date && new Date(date).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
  return [KINDS[kind], day, trusted && "Trusted by you", snippet && "Search snippet only"].flatMap(
    (mark) => mark || [],
  );
}

/**
 * The words before a fact-checker's rating. A ruling on the opposite claim must not pass for one on this.
 * @param {FactCheck} factCheck
 */
export function checkedBy({ publisher, opposite }) {
  return `${opposite ? "Opposite claim" : "Already"} checked by ${publisher}`;
}
