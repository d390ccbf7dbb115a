/** @import {IconName} from "../ui/icons.js" */
/** @import {Rating, Result, Status, Verdict} from "../api/types.js" */
import { element } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { isUndecided } from "../api/results.js";
import { counted } from "../ui/wording.js";
import { workingText } from "../ui/working.js";

/** @type {Record<Verdict, {icon: IconName, label: string, meaning: string}>} */
const VERDICTS = {
  supported: { icon: "tick", label: "Supported", meaning: "The sources back this claim." },
  refuted: { icon: "cross", label: "Refuted", meaning: "The sources say otherwise." },
  mixed: { icon: "split", label: "Mixed", meaning: "Sources conflict, or only part of the claim holds." },
  inconclusive: { icon: "question", label: "Not settled", meaning: "The sources do not decide it." },
  out_of_context: { icon: "search", label: "Nothing found", meaning: "No source read covers it." },
};

/** @type {Record<Verdict, string>} */
const MEANINGS_FOR_A_SOURCE = {
  supported: "The source says so.",
  refuted: "The source says otherwise.",
  mixed: "The source backs only part of it, or says both.",
  inconclusive: "The source does not decide it.",
  out_of_context: "The source does not cover it.",
};

/** @type {Record<Status, {icon: IconName, label: string}>} */
const WITHOUT_VERDICT = {
  queued: { icon: "clock", label: "Waiting" },
  running: { icon: "clock", label: "Checking" },
  done: { icon: "info", label: "No verdict" },
  not_checkable: { icon: "info", label: "Not checked" },
  search_failed: { icon: "warning", label: "Could not check" },
  cancelled: { icon: "stop", label: "Cancelled" },
  error: { icon: "warning", label: "Failed" },
};

/** @type {[Rating, string][]} */
export const SCALE = [
  ["pants-fire", "Pants on fire"],
  ["false", "False"],
  ["barely-true", "Barely true"],
  ["half-true", "Half true"],
  ["mostly-true", "Mostly true"],
  ["true", "True"],
];

/** @type {[number, string][]} */
const CONFIDENCE_FROM_PERCENT = [
  [90, "Very confident"],
  [75, "Confident"],
  [60, "Fairly confident"],
];

/** @param {Result} result */
export function verdictView(result) {
  const { verdict } = result;
  const rating = shownRating(result);
  const confidence = confidenceText(result);
  if (!verdict) return null;
  const { icon: name, label } = VERDICTS[verdict];
  const meaning = meaningOf(verdict, result);
  return element(
    "section",
    { class: "ws-verdict", "data-verdict": verdict },
    element(
      "div",
      { class: "ws-verdict-head" },
      element("span", { class: "ws-verdict-badge" }, icon(name)),
      element("div", {}, element("h2", { class: "ws-verdict-label" }, label), element("p", {}, meaning)),
    ),
    basisView(result),
    confidence && figureRow("Confidence", confidence, { class: "ws-confidence" }),
    rating && meterView(rating),
  );
}

/**
 * The default's estimate is no better than a guess from the claim. A fact-checker's own stands in its ruling.
 * @param {Result} result
 */
export function shownRating({ rating, profile, parts }) {
  // A selection from history may have been saved with one.
  return profile === "paper" && !parts ? rating : null;
}

/** @param {Result} result */
function basisView({ basis }) {
  const items = basis.map((sentence) => element("li", { dir: "auto" }, sentence));
  return items.length > 0 && element("ul", { class: "ws-basis" }, ...items);
}

/**
 * The verdict, or why there is none, small enough for a list.
 * @param {Pick<Result, "status" | "verdict">} result
 */
export function verdictChip({ status, verdict }) {
  const { icon: name, label } = verdict ? VERDICTS[verdict] : WITHOUT_VERDICT[status];
  return element("span", { class: "ws-chip", "data-verdict": verdict ?? "" }, icon(name), label);
}

/** @param {Pick<Result, "status" | "verdict">} result */
export function verdictLabel({ status, verdict }) {
  return (verdict ? VERDICTS[verdict] : WITHOUT_VERDICT[status]).label;
}

/**
 * The verdict in sentences, for screen readers and exports.
 * @param {Result} result
 */
export function verdictText(result) {
  const { verdict, working } = result;
  const basis = [...result.basis, working && workingText(working)];
  const confidence = confidenceText(result);
  const details = verdict ? [meaningOf(verdict, result), confidence && `${confidence}.`, ...basis] : [];
  return [`${verdictLabel(result)}.`, ...details].filter(Boolean).join(" ");
}

/**
 * @param {Verdict} verdict
 * @param {Result} result
 */
function meaningOf(verdict, { as_source: asSource, parts }) {
  if (parts) {
    const outcome = verdict === "refuted" ? "refuted" : "supported";
    const alike = parts.filter((part) => part.verdict === outcome);
    if (alike.length > 0) return `${alike.length} of ${counted(parts.length, "claim")} ${outcome}.`;
  }
  return asSource ? MEANINGS_FOR_A_SOURCE[verdict] : VERDICTS[verdict].meaning;
}

/** @param {Result} result */
function confidenceText({ verdict, confidence }) {
  // Beside "Not settled" a figure would be read as the chance that the claim is true.
  if (confidence === null || isUndecided({ verdict })) return "";
  // Rounding must not promise certainty.
  const percent = Math.min(99, Math.round(confidence * 100));
  const phrase = CONFIDENCE_FROM_PERCENT.find(([least]) => percent >= least)?.[1] ?? "Unsure";
  return `${phrase}, ${percent}%`;
}

/** @param {Rating} rating */
function meterView(rating) {
  const position = SCALE.findIndex(([value]) => value === rating);
  const steps = SCALE.map(([value, title]) =>
    element("span", value === rating ? { title, class: "ws-on" } : { title }),
  );
  const label = `Step ${position + 1} of ${SCALE.length}, on a scale from pants on fire to true`;
  return element(
    "div",
    {},
    figureRow("Rating", SCALE[position][1]),
    element("div", { class: "ws-meter", role: "img", "aria-label": label }, ...steps),
  );
}

/**
 * @param {string} name
 * @param {string} value
 * @param {Record<string, string>} attributes of the value
 */
function figureRow(name, value, attributes = {}) {
  return element("p", { class: "ws-figure" }, `${name} `, element("strong", attributes, value));
}
