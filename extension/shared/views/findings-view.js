/** @import {ResultOptions} from "./result-view.js" */
/** @import {FactCheck, Result} from "../api/types.js" */
import { aloneView, checkedAsView, whoIsMeantView } from "./claim-view.js";
import { element, redraw, slotIn, sourceLink, withCode } from "../ui/dom.js";
import { evidenceView, showQuote } from "./evidence-view.js";
import { failureView } from "./failure-view.js";
import { icon } from "../ui/icons.js";
import { webUrl } from "../ui/links.js";
import { progressView } from "./progress-view.js";
import { reasonView } from "./reason-view.js";
import { isFinished, ownNotices } from "../api/results.js";
import { verdictChip, verdictView } from "./verdict-view.js";
import { checkedBy } from "../ui/wording.js";
import { workingView } from "./working-view.js";

/**
 * All that was found out about one claim.
 * @param {HTMLElement} root
 * @param {Result} result
 * @param {ResultOptions} options
 */
export function renderFindings(root, result, { retry, recheck, strike, showInPage }) {
  const { id, status, stage, verdict, confidence, rating, reason, evidence, error, working } = result;
  /** @type {(name: string, inputs: unknown[], draw: Parameters<typeof redraw>[2]) => void} */
  const fill = (name, inputs, draw) => redraw(slotIn(root, name), [id, ...inputs], draw);
  const asks = Boolean(result.unknown_subject) && status !== "not_checkable";
  const isAsked = (/** @type {string} */ sentence) =>
    asks && recheck && sentence.includes(`“${result.unknown_subject}”`);
  const basis = result.basis.filter((sentence) => !isAsked(sentence));
  const notices = result.notices.filter((notice) => !error?.message.includes(notice) && !isAsked(notice));

  fill("verdict", [verdict, confidence, rating, basis], () => verdictView({ ...result, basis }));
  fill("working", [working], () => working && workingView(working, (number) => showQuote(root, number)));
  fill(
    "who",
    [asks, result.checked_as],
    () => asks && recheck && whoIsMeantView(result, (claim) => recheck(claim, false)),
  );
  fill("notices", [notices], () => noticesView(notices));
  fill("fact-checks", [result.fact_checks], () => listView("ws-rulings", result.fact_checks.map(rulingView)));
  fill("reason", [reason, evidence.length], () =>
    reason?.text ? reasonView(reason, evidence.length, (number) => showQuote(root, number)) : null,
  );
  fill("state", [status, stage, verdict, error], () =>
    isFinished(result) ? failureView(result, retry) : progressView(result),
  );
  fill("evidence", [evidence, verdict, !strike], () => evidenceView(result, { strike, showInPage }));
}

/**
 * Each claim of a selection as a row that shows its verdict, and opens to the rest.
 * @param {HTMLElement} root
 * @param {Result} whole
 * @param {Result[]} parts
 * @param {ResultOptions} options
 */
export function renderParts(root, whole, parts, options) {
  const { status, stage, verdict, confidence, basis, error } = whole;
  redraw(slotIn(root, "verdict"), [verdict, confidence, basis], () => verdictView(whole));
  const notices = ownNotices(whole);
  redraw(slotIn(root, "notices"), notices, () => noticesView(notices));
  const list = slotIn(root, "parts");
  const shown = partsToOpen(whole, parts);
  for (const [index, part] of parts.entries()) {
    const row = list.children[index] ?? list.appendChild(emptyRow());
    const [summary, body] = /** @type {HTMLElement[]} */ ([...row.children]);
    // Once only, so that a row which the reader closes stays closed.
    if (shown.includes(part) && !row.hasAttribute("data-opened")) {
      row.setAttribute("data-opened", "");
      row.setAttribute("open", "");
    }
    redraw(summary, [part.claim, part.checked_as, part.status, part.verdict, part.basis], () =>
      element(
        "span",
        {},
        // The verdict of the whole names its claims by number.
        element("span", { class: "ws-part-number" }, `Claim ${index + 1}`),
        verdictChip(part),
        element("span", { class: "ws-part-text", dir: "auto" }, part.claim),
        checkedAsView(part),
        part.basis.length > 0 &&
          element("span", { class: "ws-part-basis", dir: "auto" }, part.basis.join(" ")),
      ),
    );
    const { recheck } = options;
    redraw(slotIn(body, "alone"), part.checked_as, () => recheck && aloneView(part, recheck));
    const force =
      recheck && part.status === "not_checkable" ? () => recheck(part.checked_as, true) : undefined;
    /** @type {ResultOptions["recheck"]} */
    const recheckAll = (claim, forced) =>
      recheck?.(parts.map((each, at) => (at === index ? claim : each.checked_as)).join("\n\n"), forced);
    renderFindings(body, part, { ...options, retry: force, recheck: recheck && recheckAll });
  }
  redraw(slotIn(root, "state"), [status, stage, error], () =>
    isFinished(whole) ? failureView(whole, options.retry) : progressView(whole),
  );
}

/**
 * Both sides of a mixed selection, and the first claim with a question for the reader.
 * @param {Result} whole
 * @param {Result[]} parts
 */
function partsToOpen({ verdict }, parts) {
  const first = (/** @type {Result["verdict"]} */ wanted) => parts.find((part) => part.verdict === wanted);
  const sides = verdict === "mixed" ? [first("supported"), first("refuted") ?? first("mixed")] : [];
  return [...sides, parts.find((part) => part.unknown_subject && part.verdict)];
}

function emptyRow() {
  return element("details", { class: "ws-part" }, element("summary"), element("div", { class: "ws-stack" }));
}

/**
 * @param {string} className
 * @param {HTMLElement[]} items
 */
function listView(className, items) {
  return items.length > 0 && element("ul", { class: className }, ...items);
}

/** @param {string[]} notices */
function noticesView(notices) {
  const items = notices.map((notice) =>
    element("li", { class: "ws-aside" }, icon("info"), element("span", {}, ...withCode(notice))),
  );
  return listView("ws-notices", items);
}

/** @param {FactCheck} factCheck */
function rulingView(factCheck) {
  const url = webUrl(factCheck.url);
  const words = [`${checkedBy(factCheck)}: `, element("strong", { dir: "auto" }, factCheck.rating)];
  return element(
    "li",
    {},
    icon("seal"),
    element(
      "div",
      {},
      url ? sourceLink(url, {}, ...words) : element("p", {}, ...words),
      element("p", { class: "ws-aside", dir: "auto" }, `“${factCheck.claim}”`),
    ),
  );
}
