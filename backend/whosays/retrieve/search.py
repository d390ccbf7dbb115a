"""The search for one claim: ask engines at once, and read each one's pages as soon as it answers."""

import math
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any, TypeVar
from urllib.parse import unquote

from whosays.errors import (
    Cancelled,
    Excluded,
    Rationed,
    Refused,
    Unreachable,
    Unreadable,
    Walled,
    WhosaysError,
)
from whosays.formats.lines import clean_line
from whosays.library.library import Library
from whosays.net.exclusions import Exclusions
from whosays.net.network import Network
from whosays.retrieve.cooldowns import Cooldowns
from whosays.retrieve.findings import Findings
from whosays.retrieve.hits import Plan, find_hits, wait_for_turn
from whosays.retrieve.memory import Memory
from whosays.retrieve.pages import snippet_document
from whosays.retrieve.sources.base import Engine, Hit, LocalSource
from whosays.runtime import tasks
from whosays.runtime.cancelling import abandoning_the_rest
from whosays.runtime.trace import Trace
from whosays.schema import Claim, Document, Searched
from whosays.settings import Settings
from whosays.store.cache import Cache

T = TypeVar("T")

# Once half of the pages are read, the rest get this long: one stalled site should not hold up a verdict.
STRAGGLER_SECONDS = 2.5
# Once three in four are read, each of the rest gets as long as the slowest of those took, and this much more.
GRACE_SECONDS = 0.25
# However quick the others were.
LEAST_PAGE_SECONDS = 0.8
# Parsing may go on this long after the deadline, so that a page that arrived in time is not wasted.
PARSING_GRACE_SECONDS = 3.0
_OFFLINE_ADVICE = " Offline mode searches nothing else: to search the web, turn it off."


@dataclass
class _Page:
    # The hit's rank, then its engine's, so that the order does not depend on who answered first.
    place: tuple[int, int]
    hit: Hit
    outcome: Document | Unreadable | None = None
    is_cached: bool = False
    asked_at: float = field(default_factory=time.monotonic)
    seconds_taken: float = 0.0


@dataclass
class _Round:
    network: Network
    searches: dict[Future[Any], tuple[int, Plan]] = field(default_factory=dict)
    readings: dict[Future[Any], _Page] = field(default_factory=dict)
    # By address.
    pages: dict[str, _Page] = field(default_factory=dict)

    @property
    def seconds_for_the_rest(self) -> float:
        read = [page for page in self.pages.values() if isinstance(page.outcome, Document)]
        if self.searches or not self.readings or len(read) < len(self.readings):
            return math.inf
        # A page from the cache says nothing of how fast the network is.
        fetched = [page.seconds_taken for page in read if not page.is_cached]
        if len(fetched) < 3 * len(self.readings):
            return STRAGGLER_SECONDS
        allowed = max(max(fetched) + GRACE_SECONDS, LEAST_PAGE_SECONDS)
        last_asked = max(page.asked_at for page in self.readings.values())
        return min(last_asked + allowed - time.monotonic(), STRAGGLER_SECONDS)


class Search:
    """Each call adds to `findings`, and no page is read twice."""

    def __init__(
        self, settings: Settings, claim: Claim, cache: Cache, cooldowns: Cooldowns, trace: Trace
    ) -> None:
        self.claim = claim
        self.findings = Findings()
        self._settings = settings
        self._trace = trace
        self._cache = cache
        self._cooldowns = cooldowns
        self._memory = Memory(cache, settings, claim)
        self._exclusions = Exclusions(settings.blocked_sites, claim.page_url, claim.without)
        self._earlier_addresses: set[str] = set()

    def network(self, share_of_deadline: float = 1.0) -> Network:
        return Network(self._settings, self._trace, self._exclusions, share_of_deadline)

    def ask_local(self, source: LocalSource, limit: int, library: Library) -> None:
        try:
            if source.is_empty(library):
                offline_advice = _OFFLINE_ADVICE if self._settings.offline else ""
                raise Unreadable("it is empty", source.how_to_fill + offline_advice)
            self.findings.documents += source.search(self.claim.text, limit, library, self._trace)
            self.findings.any_source_answered = True
        except Unreadable as problem:
            self._note_failure(source.name, problem.explain(f"Could not search {source.label}"))
        except WhosaysError as error:
            self._note_failure(source.name, str(error))
        self._report()

    def ask_engines(self, plans: Sequence[Plan], network: Network) -> None:
        for plan in plans:
            wait_for_turn(plan, network, self._memory, self._cooldowns)
        with self._cache.batched(), abandoning_the_rest():
            self._finish(self._read_round(plans, network))

    def _read_round(self, plans: Sequence[Plan], network: Network) -> _Round:
        this = _Round(network)
        parsing_deadline = network.deadline + PARSING_GRACE_SECONDS
        for order, plan in enumerate(plans):
            search = tasks.start(partial(find_hits, plan, network, self._memory, self._cooldowns))
            this.searches[search] = (order, plan)
        while pending := [*this.searches, *this.readings]:
            for future in tasks.wait_for_any(pending, lambda: parsing_deadline) or pending:
                if future in this.searches:
                    self._take_hits(future, this)
                else:
                    page = this.readings.pop(future)
                    page.outcome, page.seconds_taken = _outcome(future), time.monotonic() - page.asked_at
            network.finish_within(this.seconds_for_the_rest)
        return this

    def _take_hits(self, future: Future[list[Hit]], this: _Round) -> None:
        order, plan = this.searches.pop(future)
        hits = _outcome(future)
        if isinstance(hits, Unreadable):
            self._note_failure(plan.engine.name, hits.explain(f"Could not search {plan.engine.label}"))
            self.findings.any_engine_failed = True
            self.findings.is_incomplete |= plan.is_essential
            self.findings.any_unreachable |= isinstance(hits, Unreachable)
            return
        self.findings.any_source_answered = True
        for rank, hit in enumerate(islice(self._worth_reading(hits), plan.pages)):
            if page := this.pages.get(_address(hit)):
                if (rank, order) < page.place:
                    page.place, page.hit = (rank, order), hit
                continue
            cached = self._memory.page(_address(hit))
            page = this.pages[_address(hit)] = _Page((rank, order), hit, cached, cached is not None)
            if cached is None:
                self._start_reading(plan.engine, page, this)

    def _start_reading(self, engine: Engine, page: _Page, this: _Round) -> None:
        try:
            # Here and not in the thread, so that the best hits get what is left of an allowance.
            if engine.serves_pages:
                self._cooldowns.admit(engine, is_essential=False)
        except Unreadable as problem:
            page.outcome = problem
        else:
            this.readings[tasks.start(partial(self._read, engine, page.hit, this.network))] = page

    def _worth_reading(self, hits: list[Hit]) -> Iterator[Hit]:
        """A page that is left out, or that an earlier round has had, gives its place to the next."""
        for hit in hits:
            if reason := self._exclusions.against(hit.url):
                self._take_failure(hit, reason)
            elif _address(hit) not in self._earlier_addresses:
                yield hit

    def _read(self, engine: Engine, hit: Hit, network: Network) -> Document:
        with self._cooldowns.watching(engine) if engine.serves_pages else nullcontext():
            return engine.read(hit, network)

    def _finish(self, this: _Round) -> None:
        for page in sorted(this.pages.values(), key=lambda page: page.place):
            if isinstance(page.outcome, Unreadable):
                self._take_failure(page.hit, page.outcome)
            # A cached page may have come by a redirect that would not be followed now.
            elif page.outcome and (reason := self._exclusions.against(page.outcome.url)):
                self._take_failure(page.hit, reason)
            elif page.outcome:
                self.findings.add_page(page.outcome)
        # A search that came to nothing tells the reader to try again, and then must really try.
        if self.findings.documents:
            for address, page in this.pages.items():
                if page.outcome and not (page.is_cached or isinstance(page.outcome, Rationed)):
                    self._memory.keep_page(address, page.outcome)
        self._earlier_addresses.update(this.pages)
        self._report()

    def _take_failure(self, hit: Hit, failure: Unreadable) -> None:
        action = "Left out"
        if not isinstance(failure, Excluded):
            self.findings.page_failures[hit.url] = failure
            self.findings.any_unreachable |= isinstance(failure, Unreachable)
            action = "Could not read" if isinstance(failure, Walled) else "Skipped"
        if not isinstance(failure, Refused | Walled) and (
            snippet := snippet_document(hit.url, hit.title, hit.snippet)
        ):
            self.findings.add_page(snippet)
            action = "Used only the search snippet of"
        self._trace.notice(f"{action} {clean_line(hit.url[:200])}: {failure.cause}.")
        if isinstance(failure, Rationed) and failure.advice:
            self._trace.notice(failure.advice)

    def _note_failure(self, source: str, message: str) -> None:
        self.findings.source_failures[source] = message
        self._trace.notice(message)

    def _report(self) -> None:
        if self.findings.any_source_answered:
            read = self.findings.pages_read
            found = read + len(self.findings.page_failures)
            cached_at = self._memory.searched_at
            self._trace.searched = Searched(read, found, cached_at, self.findings.is_incomplete)


def _address(hit: Hit) -> str:
    return unquote(hit.url.partition("#")[0])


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
