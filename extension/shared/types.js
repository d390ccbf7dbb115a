/** The daemon's JSON. `Result` mirrors `Result.to_json` in backend/whosays/types.py. */

/**
 * @typedef {"supported" | "refuted" | "mixed" | "inconclusive" | "out_of_context"} Verdict
 * @typedef {"true" | "mostly-true" | "half-true" | "barely-true" | "false" | "pants-fire"} Rating
 * @typedef {"supports" | "refutes" | "neutral"} Stance
 * @typedef {"queued" | "running" | "done" | "not_checkable" | "search_failed" | "cancelled" | "error"} Status
 * @typedef {"models" | "retrieve" | "rank" | "judge" | "reason"} Stage
 */

/**
 * The body of `POST /v1/checks`.
 * @typedef {object} CheckRequest
 * @property {string} claim
 * @property {string} [context]
 * @property {string} [page_title]
 * @property {string} [page_url]
 * @property {string} [date]
 * @property {string} [as_of]
 * @property {{text: string, url?: string, title?: string}[]} [documents]
 * @property {boolean} [as_source]
 * @property {boolean} [reason]
 * @property {"default" | "paper"} [profile]
 * @property {boolean} [force]
 * @property {boolean} [fresh]
 * @property {boolean} [store]
 */

/**
 * @typedef {object} Evidence
 * @property {string} quote
 * @property {string} url
 * @property {string} title
 * @property {Stance} stance
 * @property {number | null} page
 * @property {string} lead_in
 * @property {{claim_says: string, source_says: string} | null} difference
 * @property {string} note
 */

/**
 * @typedef {{text: string, by: "model" | "template", checked: boolean}} Reason
 * @typedef {{queries: {source: string, query: string}[], requests: {url: string, outcome: string}[]}} Receipt
 * @typedef {{code: string, message: string}} Failure
 */

/**
 * @typedef {object} Result
 * @property {string} id
 * @property {string} claim
 * @property {string} checked_as
 * @property {Status} status
 * @property {Stage | null} stage
 * @property {"default" | "paper"} profile
 * @property {Verdict | null} verdict
 * @property {Record<Verdict, number> | null} probabilities
 * @property {number | null} confidence
 * @property {Rating | null} rating
 * @property {Record<Rating, number> | null} rating_probabilities
 * @property {Reason | null} reason
 * @property {Evidence[]} evidence
 * @property {Receipt} receipt
 * @property {Record<string, number>} timings
 * @property {string[]} notices
 * @property {Failure | null} error
 */

/**
 * @typedef {object} ModelStatus
 * @property {"ranker" | "judge" | "reasoner"} role
 * @property {string} name
 * @property {"missing" | "downloading" | "preparing" | "ready" | "failed"} state
 * @property {number} done_bytes
 * @property {number} total_bytes
 * @property {string} message
 */

/**
 * @typedef {{status: "ok", name: string, version: string, ready: boolean, models: ModelStatus[]}} Health
 * @typedef {{id: string, code: string, expires_in: number}} Pairing
 * @typedef {{status: "pending"} | {status: "confirmed", token: string}} PairingStatus
 */

export {};
