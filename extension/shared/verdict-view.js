/** @import {IconName} from "./icons.js" */
/** @import {Rating, Result, Verdict} from "./types.js" */
import { element } from "./dom.js";
import { icon } from "./icons.js";

/** @type {Record<Verdict, {icon: IconName, label: string, meaning: string}>} */
const VERDICTS = {
  supported: { icon: "tick", label: "Supported", meaning: "The sources back this claim." },
  refuted: { icon: "cross", label: "Refuted", meaning: "The sources say otherwise." },
  mixed: { icon: "split", label: "Mixed", meaning: "Sources conflict, or only part of the claim holds." },
  inconclusive: { icon: "question", label: "Not settled", meaning: "The sources do not decide it." },
  out_of_context: { icon: "search", label: "Nothing found", meaning: "No source read covers it." },
};

/** @type {[Rating, string][]} */
const SCALE = [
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
export function verdictView({ verdict, confidence, rating }) {
  if (!verdict) return null;
  const { icon: name, label, meaning } = VERDICTS[verdict];
  return element(
    "section",
    { class: "ws-verdict", "data-verdict": verdict },
    element(
      "div",
      { class: "ws-verdict-head" },
      element("span", { class: "ws-verdict-badge" }, icon(name)),
      element("div", {}, element("h2", { class: "ws-verdict-label" }, label), element("p", {}, meaning)),
    ),
    confidence !== null && figureRow("Confidence", confidenceText(confidence), "ws-confidence"),
    rating && meterView(rating),
  );
}

/**
 * The verdict as a screen reader should say it.
 * @param {Verdict} verdict
 * @param {number | null} confidence
 */
export function verdictText(verdict, confidence) {
  const { label, meaning } = VERDICTS[verdict];
  return `${label}. ${meaning}${confidence === null ? "" : ` ${confidenceText(confidence)}.`}`;
}

/** @param {number} confidence */
function confidenceText(confidence) {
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
    { class: "ws-rating" },
    figureRow("Rating", SCALE[position][1], "ws-rating-label"),
    element("div", { class: "ws-meter", role: "img", "aria-label": label }, ...steps),
  );
}

/**
 * @param {string} name
 * @param {string} value
 * @param {string} className
 */
function figureRow(name, value, className) {
  return element("p", { class: "ws-figure" }, `${name} `, element("strong", { class: className }, value));
}
