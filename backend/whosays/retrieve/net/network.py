"""One check's access to the network: its deadline, its address guard and its receipt."""

import time
from collections.abc import Callable
from typing import Literal, TypeVar
from urllib.parse import quote

import httpx

from whosays import __version__
from whosays.errors import Cancelled
from whosays.retrieve import tasks
from whosays.retrieve.net import addresses
from whosays.retrieve.net.exchange import NO_ANSWER, Exchange, Reply, without_password
from whosays.retrieve.unreadable import Unreadable
from whosays.settings import Settings
from whosays.trace import Trace

T = TypeVar("T")

# Who chose an address decides how far it is trusted.
ChosenBy = Literal["search", "reader"]

USER_AGENT = f"whosays/{__version__}"
MAX_REDIRECTS = 5
MAX_REPLY_BYTES = 10_000_000
# Leaves time to read pages after the slowest engine.
ENGINE_SHARE_OF_DEADLINE = 0.6

# Many sites turn away any client that does not start like a browser.
_PAGE_USER_AGENT = f"Mozilla/5.0 (compatible; {USER_AGENT})"
_STATUS_CAUSES = {
    401: "it needs a login",
    403: "access denied",
    404: "not found",
    410: "not found",
    429: "too many requests",
}


class Network:
    """Each call lists its requests on the trace, returns by the deadline, and is safe in any thread."""

    def __init__(self, settings: Settings, trace: Trace) -> None:
        self.trace = trace
        self.deadline = time.monotonic() + settings.web_deadline
        self._engine_seconds = settings.web_deadline * ENGINE_SHARE_OF_DEADLINE
        self._allow_private = settings.allow_private

    def finish_within(self, seconds: float) -> None:
        """Bring the deadline forward, also for the requests that are under way."""
        self.deadline = min(self.deadline, time.monotonic() + seconds)

    def ask_engine(self, url: httpx.URL, parse: Callable[[Reply], T], user_agent: str = USER_AGENT) -> T:
        """Get a configured address, which may be private. A redirect could take the query anywhere."""
        exchange = Exchange(url, user_agent, MAX_REPLY_BYTES)
        try:
            return self.ask_engine_with(
                without_password(url),
                lambda timeout: exchange.send(addresses.resolve(url.raw_host.decode()), timeout),
                parse,
            )
        finally:
            exchange.hang_up()

    def ask_engine_with(self, url: str, send: Callable[[float], Reply], parse: Callable[[Reply], T]) -> T:
        """As `ask_engine`, for an engine with a client of its own. `send` is given a timeout."""
        with _Listing(self.trace, url) as listing:
            listing.outcome = "answered"
            return parse(self._wait_for(send, self._engine_seconds))

    def get_page(
        self, address: str, parse: Callable[[Reply], T], chosen_by: ChosenBy, max_bytes: int = MAX_REPLY_BYTES
    ) -> T:
        """Get a page, vetting each hop. The reader's own choice may be private until it leads outside."""
        try:
            url = addresses.parse_url(address)
        except Unreadable:
            with _Listing(self.trace, quote(address[:200], safe="%/:?&=#@", errors="replace")):
                raise
        may_be_private = chosen_by == "reader"
        redirects = 0
        while True:
            with _Listing(self.trace, without_password(url)) as listing:
                vetted = self._vet(url, may_be_private)
                may_be_private = may_be_private and not any(map(addresses.is_public, vetted))
                reply = self._get(url, vetted, max_bytes)
                if not reply.location:
                    listing.outcome = "read"
                    return parse(require_success(reply))
                redirects += 1
                if redirects > MAX_REDIRECTS:
                    raise Unreadable("too many redirects")
                url = addresses.parse_url(reply.location, base=url)
                listing.outcome = "redirected"

    def _vet(self, url: httpx.URL, may_be_private: bool) -> list[addresses.Address]:
        found = self._wait_for(lambda _: addresses.resolve(url.raw_host.decode()))
        vetted = [one for one in found if may_be_private or addresses.is_allowed(one, self._allow_private)]
        if not vetted:
            raise Unreadable(
                "refused as a private address", "To allow it, add its network to WHOSAYS_ALLOW_PRIVATE."
            )
        return vetted

    def _get(self, url: httpx.URL, vetted: list[addresses.Address], max_bytes: int) -> Reply:
        exchange = Exchange(url, _PAGE_USER_AGENT, max_bytes)
        try:
            return self._wait_for(lambda timeout: exchange.send(vetted, timeout))
        finally:
            exchange.hang_up()

    def _wait_for(self, call: Callable[[float], T], seconds: float = float("inf")) -> T:
        """Run a blocking call on another thread, so that the deadline and a cancel always hold."""
        self.trace.raise_if_cancelled()
        now = time.monotonic()
        timeout = min(seconds, self.deadline - now)
        if timeout > 0:
            future = tasks.start(lambda: call(timeout))
            if tasks.wait_for_any([future], lambda: min(now + timeout, self.deadline), self.trace):
                return future.result()
        raise Unreadable(NO_ANSWER)


def require_success(reply: Reply) -> Reply:
    if reply.status == 200:
        return reply
    fallback = "a server error" if reply.status >= 500 else "an unexpected answer"
    cause = "it redirects elsewhere" if reply.location else _STATUS_CAUSES.get(reply.status, fallback)
    raise Unreadable(f"{cause} (HTTP {reply.status})")


class _Listing:
    """A request's line on the receipt, closed with the cause if the block fails."""

    def __init__(self, trace: Trace, url: str) -> None:
        self._trace = trace
        self._ticket = trace.open_request(url)
        self.outcome = ""

    def __enter__(self) -> "_Listing":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Unreadable):
            self.outcome = f"skipped: {error.cause}"
        elif isinstance(error, Cancelled):
            self.outcome = "cancelled"
        elif error:
            self.outcome = "failed"
        self._trace.close_request(self._ticket, self.outcome)
