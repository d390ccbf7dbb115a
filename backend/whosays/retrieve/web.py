"""The default retriever: every chosen engine at once, each with the queries that suit it."""

from whosays.retrieve.engines import chosen_engines
from whosays.retrieve.net.network import Network
from whosays.retrieve.queries import plain_query
from whosays.retrieve.search import Plan, Search
from whosays.settings import Settings
from whosays.trace import Trace
from whosays.types import Claim, Document, Query


class WebRetriever:
    def __init__(self, settings: Settings, *shared: object) -> None:
        self._settings = settings

    def retrieve(self, claim: Claim, trace: Trace) -> tuple[Document, ...]:
        if not plain_query(claim.text):
            return ()
        engines = chosen_engines(self._settings)
        search = Search(Network(self._settings, trace))
        search.run([Plan(engine, engine.queries(claim.text), engine.pages) for engine in engines])
        return search.documents()

    def retrieve_more(self, claim: Claim, trace: Trace) -> tuple[Document, ...]:
        return ()

    def planned_queries(self, claim: Claim) -> tuple[Query, ...]:
        engines = chosen_engines(self._settings)
        return tuple(Query(one.name, query) for one in engines for query in one.queries(claim.text))
