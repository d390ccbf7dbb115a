"""Step 2: attach evidence to labelled claims, with the retriever and ranker of the paper profile."""

import argparse
import random
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from tools.cases import Row
from tools.journal import Journal
from tools.train.reasoner.claims import read_claims
from tools.train.reasoner.steps import begin, step_parser
from whosays.errors import SearchFailed, WhosaysError
from whosays.papers.hybrid import HybridRanker
from whosays.papers.verbatim import TOP_PAGES, VerbatimRetriever
from whosays.pipeline import Pipeline
from whosays.pipeline.request_json import request_from_json
from whosays.retrieve.hits import Plan
from whosays.retrieve.sources.base import Engine
from whosays.runtime.trace import Trace
from whosays.schema import Claim
from whosays.settings import load_settings
from whosays.text.addresses import host_of, parents
from whosays.text.hosts import host_name
from whosays.weigh.kinds import kind_of

CASES = Path("collect/cases.jsonl")
# By then the engines are resting or down, and every further claim would fail as well.
_MOST_FAILURES_IN_A_ROW = 5


@dataclass(frozen=True)
class SiteRule:
    only: Sequence[str]
    no_fact_checkers: bool

    def allows(self, url: str) -> bool:
        if self.no_fact_checkers and kind_of(url) == "fact-checker":
            return False
        return not self.only or not set(parents(host_of(url))).isdisjoint(self.only)


class _Retriever(VerbatimRetriever):
    def __init__(self, pipeline: Pipeline, rule: SiteRule) -> None:
        cache = pipeline.store.cache_for("collect", read=False, write=False)
        super().__init__(pipeline.settings, cache, pipeline.store.library, pipeline.cooldowns)
        self._rule = rule

    def plan(self, engine: Engine, query: str) -> Plan:
        # An engine may ignore the operator, so its hits are sifted as well.
        queries = [f"{query} site:{site}" for site in self._rule.only] or [query]
        return Plan(engine, queries, TOP_PAGES, is_wanted=lambda hit: self._rule.allows(hit.url))


def collect(pipeline: Pipeline, rows: Sequence[Row], rule: SiteRule, journal: Journal, pause: float) -> None:
    """A row's own `documents` stand in for the search. A claim whose search failed is left for a rerun."""
    retriever, ranker = _Retriever(pipeline, rule), HybridRanker(pipeline.models.embedding(Trace()))
    failures = 0
    for row in tqdm([row for row in rows if row["id"] not in journal.records], "collect", mininterval=5):
        claim, documents = Claim(row["claim"]), request_from_json(row).documents
        if documents is None:
            time.sleep(pause)
            try:
                documents, failures = retriever.retrieve(claim, Trace()), 0
            except SearchFailed as error:
                if (failures := failures + 1) == _MOST_FAILURES_IN_A_ROW:
                    raise SystemExit(f"{error} Run this again later: it resumes.") from None
                continue
        allowed = [document for document in documents if rule.allows(document.url)]
        paragraphs = [passage.quote for passage in ranker.rank(claim, allowed, Trace())]
        journal.add({key: row[key] for key in ("id", "claim", "label")} | {"paragraphs": paragraphs})


def _chosen_rows(args: argparse.Namespace) -> list[Row]:
    rows = [row for row in read_claims(args.claims) if row["id"].startswith(args.id_prefix)]
    if args.max_words:
        rows = [row for row in rows if _words_of_evidence(row) <= args.max_words]
    random.Random(args.seed).shuffle(rows)
    if not rows:
        raise SystemExit(f"{args.claims} has no claim that fits these options.")
    return rows[: args.count]


def _words_of_evidence(row: Row) -> int:
    return sum(len(document.text.split()) for document in request_from_json(row).documents or ())


def main(arguments: Sequence[str] | None = None) -> None:
    parser = step_parser(__doc__)
    parser.add_argument("--claims", type=Path, required=True, help="LIAR's TSV, or the case format")
    parser.add_argument("--count", type=int, help="take this many claims, at random")
    parser.add_argument("--id-prefix", default="", help="take only claims whose id starts so")
    parser.add_argument("--max-words", type=int, help="leave out claims whose own documents are longer")
    sites = parser.add_mutually_exclusive_group()
    sites.add_argument("--only-sites", type=host_name, nargs="+", default=[], metavar="SITE")
    sites.add_argument("--no-fact-checkers", action="store_true", help="their pages give the label away")
    parser.add_argument("--pause", type=float, default=3.0, help="seconds between searches")
    args = parser.parse_args(arguments)

    try:
        rows = _chosen_rows(args)
        begin(args.run / CASES.parent, vars(args), unless=("pause",))
        journal = Journal(args.run / CASES)
        with closing(Pipeline(load_settings())) as pipeline:
            collect(pipeline, rows, SiteRule(args.only_sites, args.no_fact_checkers), journal, args.pause)
    except WhosaysError as error:
        raise SystemExit(str(error)) from None
    found = sum(bool(case["paragraphs"]) for case in journal.records.values())
    print(f"{found} of {len(rows)} claims have evidence, in {args.run / CASES}.")
    if failed := len(rows) - len(journal.records):
        print(f"The search failed for {failed}. Run this again to retry them.")


if __name__ == "__main__":
    main()
