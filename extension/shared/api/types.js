/** The daemon's JSON. `Result` mirrors `Result.to_json` in backend/whosays/schema.py. */

/**
 * @typedef {"supported" | "refuted" | "mixed" | "inconclusive" | "out_of_context"} Verdict
 * @typedef {"true" | "mostly-true" | "half-true" | "barely-true" | "false" | "pants-fire"} Rating
 * @typedef {"supports" | "refutes" | "neutral"} Stance
 * @typedef {"queued" | "running" | "done" | "not_checkable" | "search_failed" | "cancelled" | "error"} Status
 * @typedef {"models" | "retrieve" | "rank" | "judge" | "reason"} Stage
 * @typedef {"reference" | "government" | "academic" | "fact-checker" | "news" | "user-generated" | "satire"
 *   | "unknown"} SourceKind
 * @typedef {{text: string, url?: string, title?: string}} SourceText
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
 * @property {SourceText[]} [documents]
 * @property {{name: string, data: string}[]} [files] `data` is base64
 * @property {string[]} [source_urls]
 * @property {boolean} [as_source]
 * @property {boolean} [reason]
 * @property {"default" | "paper"} [profile]
 * @property {boolean} [force]
 * @property {boolean} [fresh]
 * @property {boolean} [store]
 * @property {"normal" | "low"} [priority]
 * @property {string} [edited_from]
 * @property {string[]} [fingerprints]
 * @property {string[]} [without]
 * @property {boolean} [from_link]
 * @property {boolean} [allow_blocked]
 * @property {string} [replaces]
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
 * @property {SourceKind} kind
 * @property {boolean} trusted
 * @property {string | null} date
 * @property {boolean} snippet
 * @property {string} [sheet] a quote saved by the first release lacks these three
 * @property {string} [cells]
 * @property {string} [anchor]
 */

/**
 * @typedef {{text: string, by: "model" | "template", checked: boolean}} Reason
 * @typedef {{text: string, evidence: number}} Operand `evidence` counts from 1
 * @typedef {{text: string, operands: Operand[], agrees: boolean, decides: boolean}} Working
 * @typedef {{source: string, query: string}} Query
 * @typedef {{queries: Query[], requests: {url: string, outcome: string}[]}} Receipt
 * @typedef {{code: string, message: string}} Failure
 * @typedef {{publisher: string, url: string, claim: string, rating: string, opposite: boolean}} FactCheck
 * @typedef {{pages_read: number, pages_found: number, cached_at: string | null, incomplete?: boolean}} Searched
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
 * @property {FactCheck[]} fact_checks
 * @property {Searched | null} searched
 * @property {SourceText[]} documents
 * @property {boolean} as_source
 * @property {string[]} basis
 * @property {string} unknown_subject
 * @property {Working | null} working
 * @property {Result[]} [parts]
 */

/**
 * @typedef {object} HistoryEntry
 * @property {string} id
 * @property {string} created_at
 * @property {string} claim
 * @property {Status} status
 * @property {Verdict | null} verdict
 * @property {string} page_title
 * @property {string} page_url
 */

/** @typedef {{created_at: string, request: CheckRequest, result: Result}} HistoryRecord */

/**
 * @typedef {object} SettingValues
 * @property {string[]} sources
 * @property {string} searxng_url
 * @property {string[]} blocked_sites
 * @property {string[]} trusted_sites
 * @property {boolean} offline
 * @property {string} profile
 * @property {string} ranker
 * @property {string} reasoner
 * @property {boolean} history
 * @property {number} history_days
 * @property {number} port
 */

/**
 * @typedef {object} Settings
 * @property {SettingValues} values
 * @property {string[]} locked the names that a flag or variable has fixed
 * @property {Record<"sources" | "profile" | "ranker" | "reasoner", string[]>} choices
 */

/**
 * @typedef {object} ModelStatus
 * @property {"ranker" | "judge" | "arbiter" | "reasoner"} role
 * @property {string} name
 * @property {"missing" | "downloading" | "preparing" | "ready" | "failed"} state
 * @property {number} done_bytes
 * @property {number} total_bytes
 * @property {string} message
 */

/**
 * @typedef {object} Health
 * @property {"ok"} status
 * @property {string} name
 * @property {string} version
 * @property {boolean} ready
 * @property {ModelStatus[]} models
 * @property {SourceLabel[]} [sources] all that can be chosen
 */

/**
 * @typedef {{name: string, label: string}} SourceLabel
 * @typedef {{id: string, code: string, expires_in: number}} Pairing
 * @typedef {{status: "pending"} | {status: "confirmed", token: string}} PairingStatus
 */

export {};
