/** @import {Evidence, Result, Stance} from "../api/types.js" */
import { element, quietButton, sourceLink } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { quoteUrl } from "../ui/links.js";
import { isUndecided } from "../api/results.js";
import { counted, placeOf, sourceMarks, sourceName } from "../ui/wording.js";

/** @typedef {{strike?: (evidence: Evidence) => void, showInPage?: (evidence: Evidence) => void}} QuoteActions */

/** @type {Record<Stance, string>} */
const HEADINGS = { supports: "For the claim", refutes: "Against the claim", neutral: "Related" };
/** @type {Record<Stance, string>} */
const UNDECIDED_HEADINGS = {
  supports: "For the claim, but not enough",
  refutes: "Against the claim, but not enough",
  neutral: "Related, but not support",
};

/**
 * @param {Stance} stance
 * @param {Pick<Result, "verdict">} result
 */
export function headingOf(stance, result) {
  return (isUndecided(result) ? UNDECIDED_HEADINGS : HEADINGS)[stance];
}

/**
 * The quotes in groups, the side that won first. Each keeps the number that the reason cites it by.
 * @param {Result} result
 * @param {QuoteActions} actions
 */
export function evidenceView({ evidence, verdict }, actions) {
  if (evidence.length === 0) return null;
  /** @type {Stance[]} */
  const order =
    verdict === "refuted" ? ["refutes", "supports", "neutral"] : ["supports", "refutes", "neutral"];
  const anyTakesSides = evidence.some(({ stance }) => stance !== "neutral");
  const groups = order.map((stance) => {
    const quotes = evidence.flatMap((item, index) =>
      item.stance === stance ? [quoteView(item, index + 1, actions)] : [],
    );
    const heading = headingOf(stance, { verdict });
    return quotes.length > 0 && groupView(stance, heading, quotes, stance === "neutral" && anyTakesSides);
  });
  return element("div", { class: `ws-evidence${isUndecided({ verdict }) ? " ws-undecided" : ""}` }, ...groups);
}

/**
 * Scrolls to a quote and moves the focus there.
 * @param {Element} within
 * @param {number} number
 */
export function showQuote(within, number) {
  const quote = within.querySelector(`[data-key="quote-${number}"]`);
  if (!(quote instanceof HTMLElement)) return;
  quote.closest("details")?.setAttribute("open", "");
  quote.focus({ preventScroll: true });
  quote.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Stance} stance
 * @param {string} heading
 * @param {HTMLElement[]} quotes
 * @param {boolean} folded
 */
function groupView(stance, heading, quotes, folded) {
  const count = counted(quotes.length, "quote");
  const title = [`${heading} `, element("span", { class: "ws-count" }, count)];
  const list = element("ul", {}, ...quotes);
  if (!folded) {
    return element(
      "section",
      { "data-stance": stance },
      element("h2", { class: "ws-heading" }, ...title),
      list,
    );
  }
  const attributes = { class: "ws-fold", "data-stance": stance, "data-key": "related" };
  return element("details", attributes, element("summary", {}, ...title), list);
}

/**
 * @param {Evidence} evidence
 * @param {number} number
 * @param {QuoteActions} actions
 */
function quoteView(evidence, number, actions) {
  const { quote, lead_in: leadIn, difference, note } = evidence;
  const tags = sourceMarks(evidence).map((mark) => element("span", { class: "ws-tag" }, mark));
  return element(
    "li",
    { class: "ws-quote", tabindex: "-1", "data-key": `quote-${number}` },
    element(
      "blockquote",
      { dir: "auto" },
      leadIn && element("span", { class: "ws-lead-in" }, `${leadIn} `),
      element("span", { class: "ws-quote-text" }, quote),
    ),
    difference &&
      element(
        "p",
        { class: "ws-difference" },
        "Claim says ",
        element("strong", { dir: "auto" }, difference.claim_says),
        ", source says ",
        element("strong", { dir: "auto" }, difference.source_says),
      ),
    note && element("p", { class: "ws-aside" }, icon("info"), note),
    element(
      "div",
      { class: "ws-source" },
      element("span", { class: "ws-number" }, String(number)),
      sourceView(evidence),
      ...buttonsFor(evidence, actions),
    ),
    tags.length > 0 && element("p", { class: "ws-about" }, ...tags),
  );
}

/** @param {Evidence} evidence */
function sourceView(evidence) {
  const url = quoteUrl(evidence);
  const name = [sourceName(evidence), placeOf(evidence)].filter(Boolean).join(", ");
  if (!url) return element("span", { class: "ws-site", dir: "auto" }, name);
  return sourceLink(
    url,
    { title: evidence.title },
    element("span", { class: "ws-site" }, name, icon("outward")),
    evidence.title && element("span", { class: "ws-source-title", dir: "auto" }, evidence.title),
  );
}

/**
 * @param {Evidence} evidence
 * @param {QuoteActions} actions
 */
function buttonsFor(evidence, { strike, showInPage }) {
  const label = `Strike out ${sourceName(evidence)}`;
  return [
    showInPage && quietButton("Show in page", () => showInPage(evidence)),
    strike && quietButton("Strike out", () => strike(evidence), { "aria-label": label }),
  ];
}
