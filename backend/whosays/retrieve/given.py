"""Documents that the reader supplies, in place of a search."""

from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from itertools import chain

from whosays.errors import BadInput, OnBlockedList, SearchFailed, SiteBlocked, Unreadable, WhosaysError
from whosays.net.addresses import parse_url
from whosays.net.exchange import without_password
from whosays.net.exclusions import Exclusions
from whosays.net.network import ChosenBy, Network
from whosays.retrieve import Retriever
from whosays.retrieve.pages import read_source
from whosays.retrieve.source_limit import Tally, within_limit
from whosays.runtime import tasks
from whosays.runtime.cancelling import abandoning_the_rest
from whosays.runtime.trace import Trace
from whosays.schema import Claim, Document
from whosays.settings import Settings
from whosays.text.unread_pages import unread_pages_notice


@dataclass
class GivenRetriever(Retriever):
    settings: Settings
    documents: tuple[Document, ...]
    urls: tuple[str, ...]
    from_link: bool = False
    allow_blocked: bool = False
    # The first claim of a selection fetches for all of them, and only its receipt lists the requests.
    _outcome: tuple[Document, ...] | WhosaysError | None = None

    def retrieve(self, claim: Claim, trace: Trace) -> tuple[Document, ...]:
        """Return every source or fail: a verdict on some of them would pass for a verdict on all."""
        if self._outcome is None:
            try:
                self._outcome = self._gather(claim, trace)
            except WhosaysError as error:
                self._outcome = error
        if isinstance(self._outcome, WhosaysError):
            raise self._outcome
        for source in self._outcome:
            if notice := unread_pages_notice(source, source.title or "The source"):
                trace.notice(notice)
        return self._outcome

    def _gather(self, claim: Claim, trace: Trace) -> tuple[Document, ...]:
        names = {url.strip(): _name_of(url.strip()) for url in self.urls}
        blocked_sites = () if self.allow_blocked else self.settings.blocked_sites
        exclusions = Exclusions(blocked_sites, claim.page_url) if self.from_link else None
        network = Network(self.settings, trace, exclusions)
        chosen_by: ChosenBy = "link" if self.from_link else "reader"
        tally = Tally(self.documents)
        with abandoning_the_rest():
            readings = [tasks.start(partial(read_source, url, network, chosen_by, tally)) for url in names]
            return within_limit(chain(self.documents, map(_page, names.values(), readings)))


def _page(name: str, reading: Future[Document]) -> Document:
    try:
        # The network keeps the deadline. A long PDF may take longer than that to parse.
        return tasks.result_of(reading)
    except OnBlockedList:
        raise SiteBlocked(f"{name} leads to a site on your blocked list, which was not contacted.") from None
    except Unreadable as problem:
        advice = "If it opens in your browser, save it there and give that file instead."
        raise SearchFailed(problem.explain(f"Cannot read {name}", advice)) from None


def _name_of(url: str) -> str:
    try:
        return without_password(parse_url(url))
    except Unreadable as problem:
        advice = "Give the whole address, as in https://example.org/page."
        raise BadInput(problem.explain(f"Cannot read {url[:200]!r}", advice)) from None
