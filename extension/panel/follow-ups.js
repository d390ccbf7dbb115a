/** What the reader can do next with a result. Each action is a new ask. */

/** @import {Ask} from "../protocol.js" */
/** @import {ResultOptions} from "../shared/result-view.js" */
/** @import {CheckRequest, Result} from "../shared/types.js" */
import { reveal } from "../page/tab.js";
import { isFinished } from "../shared/results.js";
import { sourceName } from "../shared/wording.js";

/** @typedef {{url?: string, title?: string}} Source */

/**
 * @param {Ask} ask
 * @param {() => Result} shown the result as it stands when an action is taken
 * @param {(ask: Omit<Ask, "id">) => void} begin
 * @returns {ResultOptions}
 */
export function followUps(ask, shown, begin) {
  const { request, against, tabId, link, selection, struck = [] } = ask;
  /** @type {(changes: Partial<CheckRequest>, other?: Partial<Ask>) => void} */
  const afresh = (changes, other) =>
    begin({ against, tabId, link, selection, ...other, request: { ...request, fresh: false, ...changes } });
  /** @type {(changes: Partial<Ask>) => void} */
  const judgeAgain = (changes) => begin({ ...ask, found: ask.found ?? shown(), ...changes });

  const { documents, as_source: asSource, verdict, profile } = ask.found ?? shown();
  const sources = new Set(documents.map(keyOf)).size;
  const retry = () => {
    if (needsJudging(ask)) judgeAgain({});
    else afresh({ fresh: request.fresh, force: request.force || shown().status === "not_checkable" });
  };
  return {
    retry,
    // The old context would turn the reader's words back into the old claim.
    recheck: against === "saved" ? undefined : (claim, force) => afresh({ claim, context: "", force }),
    searchAgain: against === "web" ? () => afresh({ fresh: true }) : undefined,
    explain:
      verdict && profile === "default" && isFinished(shown())
        ? () => judgeAgain({ explain: true })
        : undefined,
    strike:
      sources > (asSource ? 1 : 0)
        ? ({ url, title }) => judgeAgain({ struck: [...struck, { url, title }] })
        : undefined,
    struck: struck.map((source) => ({
      name: [...new Set([sourceName(source), source.title])].filter(Boolean).join(": "),
      undo: () => judgeAgain({ struck: struck.filter((other) => other !== source) }),
    })),
    showInPage: against === "page" && tabId !== undefined ? ({ quote }) => reveal(tabId, quote) : undefined,
    against: describeSource(ask, afresh),
    checkedAt: ask.checkedAt,
  };
}

/** @param {Ask} ask */
export function needsJudging({ struck, explain }) {
  return Boolean(struck?.length || explain);
}

/**
 * A check of what was found before, less the sources struck out. It searches nothing, and history keeps the first.
 * @param {Ask} ask
 * @param {Result} found
 * @returns {CheckRequest}
 */
export function requestToJudgeAgain({ request, struck = [] }, found) {
  const without = new Set(struck.map(keyOf));
  return {
    claim: found.checked_as,
    documents: found.documents.filter((document) => !without.has(keyOf(document))),
    as_source: found.as_source,
    profile: found.profile,
    date: request.date,
    force: request.force || !found.parts,
    store: false,
  };
}

/**
 * The new judgement, with the first check's account of what was asked and what left the machine.
 * @param {Result} result
 * @param {Result} found
 * @returns {Result}
 */
export function asJudgedAgain(result, { claim, receipt, searched }) {
  return { ...result, claim, receipt, searched };
}

/** @param {Source} source */
function keyOf({ url, title }) {
  return url || title;
}

/**
 * @param {Ask} ask
 * @param {(changes: Partial<CheckRequest>, other: Partial<Ask>) => void} afresh
 * @returns {ResultOptions["against"]}
 */
function describeSource({ against, link, selection }, afresh) {
  const instead = {
    label: "Search the web",
    run: () => afresh({ source_urls: undefined }, { against: "web" }),
  };
  if (against === "page") return { name: selection ? "the rest of the page" : "the page", instead };
  if (against === "given") return { name: "your source", instead };
  if (against === "saved") return { name: "the source given at the time" };
  if (!link) return undefined;
  if (against === "link") return { name: sourceName({ url: link }), instead };
  const run = () => afresh({ source_urls: [link] }, { against: "link" });
  return { name: "the web", instead: { label: "Does this link say that?", run } };
}
