/** What the reader can do next with a result. Each action is a new ask, with the same request changed. */

/** @import {Ask} from "../protocol.js" */
/** @import {ResultOptions} from "../shared/views/result-view.js" */
/** @import {CheckRequest, Result} from "../shared/api/types.js" */
import { reveal } from "../page/tab.js";
import { webUrl } from "../shared/ui/links.js";
import { isFinished } from "../shared/api/results.js";
import { sourceName } from "../shared/ui/wording.js";
import { anew, keyOf, reworded } from "./requests.js";

/**
 * @param {Ask} ask
 * @param {() => Result} shown the result as it stands when an action is taken
 * @param {(ask: Omit<Ask, "id">) => void} begin
 * @param {(site: string) => Promise<unknown>} block
 * @returns {ResultOptions}
 */
export function followUps(ask, shown, begin, block) {
  const { against, tabId } = ask;
  const request = anew(ask.request);
  const { without = [] } = request;
  /** @type {(changes: Partial<CheckRequest>, other?: Partial<Ask>) => void} */
  const afresh = (changes, other) => {
    const unfound = { found: undefined, checkedAt: undefined, explain: undefined };
    begin({ ...ask, ...unfound, ...other, request: { ...request, ...changes } });
  };
  /** @type {(changes: Partial<CheckRequest>, other?: Partial<Ask>) => void} */
  const judgeAgain = (changes, other) =>
    begin({ ...ask, found: ask.found ?? shown(), ...other, request: { ...request, ...changes } });
  const retry = () => {
    const { id, status, error } = shown();
    if (needsJudging(ask) && status !== "done") return judgeAgain({});
    afresh({
      fresh: ask.request.fresh,
      replaces: id || ask.request.replaces,
      force: request.force || status === "not_checkable",
      allow_blocked: request.allow_blocked || error?.code === "site_blocked",
    });
  };

  const { documents, as_source: asSource, verdict, profile } = ask.found ?? shown();
  const left = new Set(documents.map(keyOf).filter((key) => !without.includes(key))).size;
  /** @param {string} key */
  const struck = (key) => {
    const source = documents.find((document) => keyOf(document) === key);
    const url = webUrl(key);
    const others = { without: without.filter((other) => other !== key) };
    return {
      name: url ? `${sourceName({ url: key })}: ${source?.title || url.pathname}` : key,
      // What was struck out before the search was never read.
      undo: () => (source ? judgeAgain(others) : afresh(others)),
      block: url && !asSource ? () => block(sourceName({ url: key })) : undefined,
    };
  };
  return {
    // Only excerpts of a saved check's source were kept.
    retry: against === "saved" && !needsJudging(ask) ? () => afresh({}, { against: "given" }) : retry,
    recheck:
      against === "saved" ? undefined : (claim, force) => afresh({ ...reworded(request, claim), force }),
    searchAgain: against === "web" ? () => afresh({ fresh: true }) : undefined,
    explain:
      verdict && profile === "default" && isFinished(shown())
        ? () => judgeAgain({}, { explain: true })
        : undefined,
    strike:
      left > (asSource ? 1 : 0)
        ? (source) => judgeAgain({ without: [...without, keyOf(source)] })
        : undefined,
    struck: without.map(struck),
    showInPage: against === "page" && tabId !== undefined ? ({ quote }) => reveal(tabId, quote) : undefined,
    against: describeSource(ask, afresh),
    checkedAt: ask.checkedAt,
  };
}

/** @param {Ask} ask */
export function needsJudging({ request, found, explain }) {
  return Boolean(explain || found?.documents.some((document) => request.without?.includes(keyOf(document))));
}

/**
 * The new judgement, with what only the first check knew: what was asked, what left the machine, and the quotes' places.
 * @param {Result} result
 * @param {Result} found
 * @returns {Result}
 */
export function asJudgedAgain(result, { claim, receipt, searched, evidence: first }) {
  /** @type {(each: Result) => Result} */
  const withPlaces = (each) => ({
    ...each,
    evidence: each.evidence.map((item) => {
      const { page, sheet, cells, anchor } =
        first.find((old) => old.quote === item.quote && keyOf(old) === keyOf(item)) ?? item;
      return { ...item, page, sheet, cells, anchor };
    }),
    parts: each.parts?.map(withPlaces),
  });
  return { ...withPlaces(result), claim, receipt, searched };
}

/**
 * @param {Ask} ask
 * @param {(changes: Partial<CheckRequest>, other: Partial<Ask>) => void} afresh
 * @returns {ResultOptions["against"]}
 */
function describeSource({ against, link, selection }, afresh) {
  const instead = {
    label: "Search the web",
    run: () => afresh({ source_urls: undefined, as_source: undefined }, { against: "web" }),
  };
  const page = selection?.isHeadline ? "the body of the page" : "the rest of the page";
  if (against === "page") return { name: selection ? page : "the page", instead };
  if (against === "given") return { name: "your source", instead };
  if (against === "saved") return { name: "the source given at the time" };
  if (!link) return undefined;
  if (against === "link") return { name: sourceName({ url: link }), instead };
  const run = () => afresh({ source_urls: [link], from_link: true }, { against: "link" });
  return { name: "the web", instead: { label: "Does this link say that?", run } };
}
