/** @import {IconName} from "./icons.js" */
/** @import {Result, Status} from "./types.js" */
import { cardView } from "./card-view.js";
import { button } from "./dom.js";

/**
 * `advice` stands in where the daemon sent no message of its own; `caveat` is always shown.
 * @type {Partial<Record<Status, {icon: IconName, tone?: "warning", title: string, advice: string, caveat?: string}>>}
 */
const FAILURES = {
  search_failed: {
    icon: "warning",
    tone: "warning",
    title: "Could not search",
    advice: "No source answered. Check your connection, or wait a few minutes, and try again.",
    caveat: "This says nothing about whether the claim is true.",
  },
  error: {
    icon: "warning",
    tone: "warning",
    title: "The check failed",
    advice: "Try again. If it keeps failing, the terminal running `whosays` shows why.",
  },
  not_checkable: {
    icon: "info",
    title: "Not checked",
    advice: "Select one sentence that states a fact.",
  },
  cancelled: {
    icon: "stop",
    title: "Cancelled",
    advice: "The check was stopped before it finished. Run it again, or pick another claim.",
  },
};

/** @param {Result} result */
export function failureText(result) {
  const failure = failureOf(result);
  return failure ? `${failure.title}. ${advice(result)}` : "";
}

/**
 * @param {Result} result
 * @param {(() => void) | undefined} retry
 */
export function failureView(result, retry) {
  const failure = failureOf(result);
  if (!failure) return null;
  const label = result.status === "not_checkable" ? "Check anyway" : "Try again";
  return cardView(failure, advice(result), failure.caveat, retry && button(label, retry));
}

/** @param {Result} result */
function failureOf({ status, as_source: asSource }) {
  const failure = FAILURES[status];
  return failure && asSource && status === "search_failed"
    ? { ...failure, title: "Could not read the source" }
    : failure;
}

/** @param {Result} result */
function advice({ status, error }) {
  return (status !== "cancelled" && error?.message) || FAILURES[status]?.advice;
}
