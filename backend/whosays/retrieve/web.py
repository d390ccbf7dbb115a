"""The default retriever: every chosen source at once, each with the queries that suit it."""

from dataclasses import dataclass
from functools import partial

from whosays.library.library import Library
from whosays.retrieve import Retriever
from whosays.retrieve.cooldowns import Cooldowns
from whosays.retrieve.hits import Plan
from whosays.retrieve.queries import Queries, queries_for
from whosays.retrieve.search import Search
from whosays.retrieve.sources import chosen_engines, required_sources
from whosays.retrieve.sources.base import Engine, LocalSource
from whosays.runtime.trace import Trace
from whosays.schema import Claim, Document, Query
from whosays.settings import Settings
from whosays.store.cache import Cache

LOCAL_DOCUMENTS = 8
# The reader has waited through one round already, so the second gets this share of its time and pages.
SECOND_ROUND_SHARE = 0.6


@dataclass
class WebRetriever(Retriever):
    settings: Settings
    cache: Cache
    library: Library
    cooldowns: Cooldowns
    _awaiting_second_round: Search | None = None

    def retrieve(self, claim: Claim, trace: Trace) -> tuple[Document, ...]:
        self._awaiting_second_round = None
        sources, queries = required_sources(self.settings), queries_for(claim.text)
        if not queries.verbatim:
            return ()
        search = Search(self.settings, claim, self.cache, self.cooldowns, trace)
        self.first_round(search, sources, queries)
        search.findings.raise_if_failed()
        self._awaiting_second_round = search
        return tuple(search.findings.documents)

    def retrieve_more(self) -> tuple[Document, ...]:
        search, self._awaiting_second_round = self._awaiting_second_round, None
        if search is None:
            return ()
        queries = queries_for(search.claim.text)
        plans = [
            Plan(engine, further, round(engine.pages * SECOND_ROUND_SHARE), is_essential=False)
            for engine in chosen_engines(self.settings)
            if engine.name not in search.findings.source_failures
            and (further := engine.further_queries(queries))
        ]
        known = len(search.findings.documents)
        search.ask_engines(plans, search.network(SECOND_ROUND_SHARE))
        return tuple(search.findings.documents[known:])

    def planned_queries(self, claim: Claim) -> tuple[Query, ...]:
        queries = queries_for(claim.text)
        return tuple(
            Query(engine.name, query)
            for engine in chosen_engines(self.settings)
            for query in (*engine.first_queries(queries), *engine.further_queries(queries))
            if query
        )

    def first_round(self, search: Search, sources: list[Engine | LocalSource], queries: Queries) -> None:
        plans = []
        for source in sources:
            if isinstance(source, Engine):
                is_sought = partial(source.is_sought, search.claim.text)
                plans.append(Plan(source, source.first_queries(queries), source.pages, is_sought))
            else:
                search.ask_local(source, LOCAL_DOCUMENTS, self.library)
        search.ask_engines(plans, search.network())
