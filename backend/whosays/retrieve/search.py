"""Ask engines at once, and read each one's pages as soon as it answers."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar
from urllib.parse import unquote

from whosays.errors import Cancelled, SearchFailed
from whosays.retrieve import tasks
from whosays.retrieve.engines.base import Engine, Hit
from whosays.retrieve.files.lines import clean_line
from whosays.retrieve.net.network import Network
from whosays.retrieve.unreadable import Unreadable
from whosays.types import Document

T = TypeVar("T")

# Once half of the pages are read, the rest get this long: one stalled site should not hold up a verdict.
STRAGGLER_SECONDS = 2.5
# Parsing may go on this long after the deadline, so that a page that arrived in time is not wasted.
PARSING_GRACE_SECONDS = 3.0

_NEXT_STEP = "Check your connection and try again in a few minutes, or check the claim against a source text."


@dataclass(frozen=True)
class Plan:
    """Try `queries` in turn until they have given `pages` hits."""

    engine: Engine
    queries: Sequence[str]
    pages: int


@dataclass(frozen=True)
class _Reading:
    # The hit's rank, then its engine's, so that the order does not depend on who answered first.
    place: tuple[int, int]
    hit: Hit


class Search:
    """The engines' answers and failures for one claim, over one or more calls of `run`."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._trace = network.trace
        self._parsing_deadline = network.deadline + PARSING_GRACE_SECONDS
        self._searches: dict[Future[Any], tuple[int, Plan]] = {}
        self._readings: dict[Future[Any], _Reading] = {}
        self._addresses: set[str] = set()
        self._documents: dict[tuple[int, int], Document] = {}
        self._any_engine_answered = False
        self._engine_failures: list[str] = []
        self._page_failures: list[Unreadable] = []

    @property
    def found_any(self) -> bool:
        return bool(self._documents)

    def run(self, plans: Sequence[Plan]) -> None:
        self._searches = {
            tasks.start(partial(self._find_hits, plan)): (order, plan) for order, plan in enumerate(plans)
        }
        while pending := [*self._searches, *self._readings]:
            done = tasks.wait_for_any(pending, lambda: self._parsing_deadline, self._trace)
            for future in done or pending:
                if future in self._searches:
                    self._take_hits(future)
                else:
                    self._take_page(future)
            if not self._searches and self._documents and len(self._documents) >= len(self._readings):
                self._network.finish_within(STRAGGLER_SECONDS)

    def documents(self) -> tuple[Document, ...]:
        """Return what was read, best first. Raise SearchFailed unless "nothing" is a real answer."""
        if not self._any_engine_answered:
            raise SearchFailed(" ".join([*self._engine_failures, _NEXT_STEP]))
        if self._page_failures and not self._documents:
            causes = "; ".join(dict.fromkeys(failure.cause for failure in self._page_failures))
            advice = next((failure.advice for failure in self._page_failures if failure.advice), _NEXT_STEP)
            raise SearchFailed(f"The search found pages, but none could be read ({causes}). {advice}")
        by_url: dict[str, Document] = {}
        for _, document in sorted(self._documents.items()):
            by_url.setdefault(document.url, document)
        return tuple(by_url.values())

    def _find_hits(self, plan: Plan) -> list[Hit]:
        hits: dict[str, Hit] = {}
        for query in plan.queries:
            self._trace.raise_if_cancelled()
            self._trace.record_query(plan.engine.name, query)
            try:
                for hit in plan.engine.search(query, self._network):
                    hits.setdefault(hit.url, hit)
            except Unreadable:
                # A looser query only adds to the hits, so its failure does not spoil them.
                if not hits:
                    raise
                break
            if len(hits) >= plan.pages:
                break
        return list(hits.values())[: plan.pages]

    def _take_hits(self, future: Future[list[Hit]]) -> None:
        order, plan = self._searches.pop(future)
        hits = _outcome(future)
        if isinstance(hits, Unreadable):
            message = hits.explain(f"Could not search {plan.engine.label}")
            self._engine_failures.append(message)
            self._trace.notice(message)
            return
        self._any_engine_answered = True
        for rank, hit in enumerate(hits):
            address = unquote(hit.url.partition("#")[0])
            if address not in self._addresses:
                self._addresses.add(address)
                reading = tasks.start(partial(plan.engine.read, hit, self._network))
                self._readings[reading] = _Reading((rank, order), hit)

    def _take_page(self, future: Future[Document]) -> None:
        reading = self._readings.pop(future)
        page = _outcome(future)
        if isinstance(page, Unreadable):
            self._page_failures.append(page)
            self._trace.notice(f"Skipped {clean_line(reading.hit.url[:200])}: {page.cause}.")
        else:
            self._documents[reading.place] = page


def _outcome(future: Future[T]) -> T | Unreadable:
    if not future.done():
        return Unreadable("too slow to read")
    try:
        return future.result()
    except Unreadable as problem:
        return problem
    except Cancelled:
        raise
    except Exception as error:
        # Strangers' bytes can trip any parser, and that must cost only this page or engine.
        return Unreadable(f"its answer could not be parsed ({type(error).__name__})")
