/** @import {Result} from "./types.js" */

/** @param {Result} result */
export function isFinished(result) {
  return result.status !== "queued" && result.status !== "running";
}

/** @param {Pick<Result, "verdict">} result */
export function isUndecided({ verdict }) {
  return verdict === "inconclusive" || verdict === "out_of_context";
}

/**
 * A result for each claim of the selection.
 * @param {Result} result
 */
export function claimsOf(result) {
  return result.parts ?? [result];
}

/**
 * A selection's notices, less those that it repeats from its claims.
 * @param {Result} whole
 */
export function ownNotices({ notices, parts = [] }) {
  return notices.filter((notice) => !parts.some((part) => part.notices.includes(notice)));
}

/**
 * A result for a claim that the daemon has not answered yet, or never will.
 * @param {string} claim
 * @returns {Result}
 */
export function blankResult(claim) {
  return {
    id: "",
    claim,
    checked_as: claim,
    status: "queued",
    stage: null,
    profile: "default",
    verdict: null,
    probabilities: null,
    confidence: null,
    rating: null,
    rating_probabilities: null,
    reason: null,
    evidence: [],
    receipt: { queries: [], requests: [] },
    timings: {},
    notices: [],
    error: null,
    fact_checks: [],
    searched: null,
    documents: [],
    as_source: false,
    basis: [],
    unknown_subject: "",
    working: null,
  };
}
