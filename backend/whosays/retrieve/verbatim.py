"""Triple-R's retriever: search the claim as it stands, and read the top three pages."""

from whosays.retrieve.engines import chosen_engines
from whosays.retrieve.net.network import Network
from whosays.retrieve.queries import plain_query
from whosays.retrieve.search import Plan, Search
from whosays.settings import Settings
from whosays.trace import Trace
from whosays.types import Claim, Document, Query

TOP_PAGES = 3


class VerbatimRetriever:
    def __init__(self, settings: Settings, *shared: object) -> None:
        self._settings = settings

    def retrieve(self, claim: Claim, trace: Trace) -> tuple[Document, ...]:
        query = plain_query(claim.text)
        if not query:
            return ()
        engines = chosen_engines(self._settings)
        search = Search(Network(self._settings, trace))
        # The paper has one engine, so a later one is asked only when those before it gave nothing.
        for engine in engines:
            search.run([Plan(engine, [query], TOP_PAGES)])
            if search.found_any:
                break
        return search.documents()

    def retrieve_more(self, claim: Claim, trace: Trace) -> tuple[Document, ...]:
        return ()

    def planned_queries(self, claim: Claim) -> tuple[Query, ...]:
        return tuple(Query(one.name, plain_query(claim.text)) for one in chosen_engines(self._settings))
