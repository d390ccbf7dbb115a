/** @import {Evidence, Result} from "../api/types.js" */
import { headingOf } from "../views/evidence-view.js";
import { quoteUrl, webUrl } from "../ui/links.js";
import { SCALE, shownRating, verdictText } from "../views/verdict-view.js";
import { checkedBy, notesOn, placeOf, remarksOn, sourceMarks, sourceName } from "../ui/wording.js";

/** @param {Result} result */
export function toMarkdown(result) {
  const whole = [
    `**Selection:** ${plain(result.claim)}`,
    `**As a whole:** ${plain(verdictText(result))}`,
    ...notesOn(result).map(noteMarkdown),
  ].join("\n\n");
  const claims = result.parts
    ? [whole, ...result.parts.map(claimMarkdown)].join("\n\n---\n\n")
    : claimMarkdown(result);
  return `${claims}\n\n*Checked automatically by whosays. No person has reviewed this.*\n`;
}

/**
 * Every line starts with words of our own, so no text of a page can begin a list, heading or code block.
 * @param {Result} result
 */
function claimMarkdown(result) {
  const { claim, checked_as: checkedAs, reason } = result;
  const rating = SCALE.find(([value]) => value === shownRating(result))?.[1];
  return [
    `**Claim:** ${plain(claim)}`,
    checkedAs !== claim && `**Checked as:** ${plain(checkedAs)}`,
    `**Verdict:** ${plain(verdictText(result))}${rating ? ` Rating: ${rating}.` : ""}`,
    ...result.fact_checks.map(
      (ruling) =>
        `${linked(checkedBy(ruling), webUrl(ruling.url))}: ${plain(ruling.rating)} (“${plain(ruling.claim)}”)`,
    ),
    reason && `**Why${reason.checked ? "" : " (not checked against the sources)"}:** ${plain(reason.text)}`,
    ...notesOn(result).map(noteMarkdown),
    result.evidence.map((evidence, index) => quoteMarkdown(evidence, index, result)).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** @param {string} note */
function noteMarkdown(note) {
  return `**Note:** ${plain(note)}`;
}

/**
 * @param {Evidence} evidence
 * @param {number} index
 * @param {Result} result
 */
function quoteMarkdown(evidence, index, result) {
  const { stance, quote, lead_in: leadIn, title } = evidence;
  const about = [
    linked(sourceName(evidence), quoteUrl(evidence)),
    title !== sourceName(evidence) && plain(title),
    plain(placeOf(evidence)),
    ...sourceMarks(evidence),
  ];
  const quoted = `“${plain(`${leadIn} ${quote}`)}” (${about.filter(Boolean).join(", ")})`;
  return `${index + 1}. ${headingOf(stance, result)}: ${quoted} ${plain(remarksOn(evidence).join(" "))}`.trimEnd();
}

/**
 * @param {string} text
 * @param {URL | null} url
 */
function linked(text, url) {
  if (!url) return plain(text);
  const target = url.href.replace(/[()\\<>]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `[${plain(text)}](${target})`;
}

/**
 * Text that no renderer takes for markup, a link or a mention.
 * @param {string} text
 */
function plain(text) {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(/[\\`*_[\]<>&~|$@]|:(?=\/\/)|(?<=\bwww)\./gi, "\\$&");
}
