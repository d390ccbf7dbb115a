/** @import {Result} from "./types.js" */
import { button, element, redraw, withCode } from "./dom.js";
import { evidenceView, showQuote } from "./evidence-view.js";
import { failureText, failureView } from "./failure-view.js";
import { icon } from "./icons.js";
import { progressText, progressView } from "./progress-view.js";
import { reasonView } from "./reason-view.js";
import { receiptView } from "./receipt-view.js";
import { isFinished } from "./results.js";
import { verdictText, verdictView } from "./verdict-view.js";

/**
 * Buttons appear only for the actions given.
 * @typedef {{cancel?: () => void, retry?: () => void}} ResultActions
 */

const SLOTS = /** @type {const} */ ([
  "claim",
  "verdict",
  "reason",
  "state",
  "notices",
  "evidence",
  "receipt",
]);

/**
 * Shows a check as far as it has come. Call it again with each update: only what changed is redrawn.
 * @param {HTMLElement} container
 * @param {Result} result
 * @param {ResultActions} [actions]
 */
export function renderResult(container, result, actions = {}) {
  const root = frameIn(container);
  const finished = isFinished(result);
  const { status, stage, verdict, confidence, reason, evidence, receipt } = result;
  const notices = result.notices.filter((notice) => !result.error?.message.includes(notice));
  root.dataset.status = status;

  /** @type {(name: typeof SLOTS[number], inputs: unknown[], draw: Parameters<typeof redraw>[2]) => void} */
  const fill = (name, inputs, draw) =>
    redraw(/** @type {HTMLElement} */ (root.children[SLOTS.indexOf(name)]), [result.id, ...inputs], draw);

  fill("claim", [result.claim, result.checked_as, finished], () =>
    claimView(result, finished ? undefined : actions.cancel),
  );
  fill("verdict", [verdict, confidence, result.rating], () => verdictView(result));
  fill("reason", [reason, evidence.length], () =>
    reason?.text ? reasonView(reason, evidence.length, (number) => showQuote(root, number)) : null,
  );
  fill("state", [status, stage, verdict, result.error], () =>
    finished ? failureView(result, actions.retry) : progressView(result),
  );
  fill("notices", [notices], () => noticesView(notices));
  fill("evidence", [evidence, verdict], () => evidenceView(result));
  const anythingSent = receipt.queries.length + receipt.requests.length > 0;
  // A result without an id was ended by the client, which cannot know all that was sent.
  const isWhole = finished && result.id !== "";
  fill("receipt", [receipt, isWhole], () => (anythingSent || isWhole) && receiptView(receipt, isWhole));

  const news = announcement(result);
  redraw(/** @type {HTMLElement} */ (root.lastElementChild), news, () => news);
}

/** @param {HTMLElement} container */
function frameIn(container) {
  const existing = container.querySelector(":scope > .ws-result");
  if (existing instanceof HTMLElement) return existing;
  const root = element(
    "article",
    { class: "ws-result", "aria-label": "Result" },
    ...SLOTS.map(() => element("div", { class: "ws-slot" })),
    element("p", { class: "ws-unseen", role: "status" }),
  );
  container.replaceChildren(root);
  return root;
}

/**
 * @param {Result} result
 * @param {ResultActions["cancel"]} cancel
 */
function claimView({ claim, checked_as: checkedAs }, cancel) {
  return element(
    "section",
    { class: "ws-claim" },
    element(
      "div",
      { class: "ws-claim-head" },
      element("h2", { class: "ws-heading" }, "Claim"),
      cancel && button("Cancel", cancel, { "data-key": "cancel" }),
    ),
    element("p", { class: "ws-claim-text", dir: "auto" }, claim),
    checkedAs !== claim &&
      checkedAs &&
      element("p", { class: "ws-checked-as" }, "Checked as: ", element("bdi", {}, checkedAs)),
  );
}

/** @param {string[]} notices */
function noticesView(notices) {
  const items = notices.map((notice) =>
    element("li", { class: "ws-aside" }, icon("info"), element("span", {}, ...withCode(notice))),
  );
  return items.length > 0 && element("ul", { class: "ws-notices", "aria-label": "Notices" }, ...items);
}

/**
 * What a screen reader hears: each stage, the verdict, and the reason once it is whole.
 * @param {Result} result
 */
function announcement(result) {
  const { status, verdict, confidence, reason } = result;
  if (isFinished(result) && status !== "done") return failureText(result);
  if (!verdict) return progressText(result);
  const caveat = reason?.checked === false ? "Unchecked reason: " : "";
  return verdictText(verdict, confidence) + (status === "done" && reason ? ` ${caveat}${reason.text}` : "");
}
