"""Search answers and pages in the cache, so that checking a claim again sends nothing."""

import datetime as dt
import json
from collections.abc import Callable
from dataclasses import asdict
from typing import TypeVar

from whosays.errors import Excluded, NoAnswer, OnBlockedList, Refused, Unreachable, Unreadable, Walled
from whosays.retrieve.sources.base import Engine, Hit
from whosays.runtime import VERSION
from whosays.runtime.cancelling import is_cancelled
from whosays.schema import Claim, Document, adapter_for
from whosays.settings import Settings
from whosays.store.cache import Cache

T = TypeVar("T")
_Subject = tuple[object, ...]

_FAILURES = {
    kind.__name__: kind for kind in (Unreachable, NoAnswer, Refused, Excluded, OnBlockedList, Walled)
}


class Memory:
    def __init__(self, cache: Cache, settings: Settings, claim: Claim) -> None:
        self._cache = cache
        self._allowed = settings.allow_private
        # A page that failed is tried afresh for another claim, or once the reason may have gone.
        self._circumstances = (
            claim.text,
            claim.page_url,
            claim.without,
            settings.blocked_sites,
            settings.proxy,
        )
        self._answer_times: list[dt.datetime] = []
        self._has_searched = False

    @property
    def searched_at(self) -> dt.datetime | None:
        """Pages and single queries are shared between claims, so those do not make a search an old one."""
        return None if self._has_searched else min(self._answer_times, default=None)

    def hits(self, engine: Engine, query: str) -> list[Hit] | None:
        return self._get(("hits", engine.identity, query), list[Hit], self._answer_times.append)

    def keep_hits(self, engine: Engine, query: str, hits: list[Hit]) -> None:
        self._has_searched = True
        self._put(("hits", engine.identity, query), [asdict(hit) for hit in hits])

    def page(self, url: str) -> Document | Unreadable | None:
        if page := self._get(("page", url), Document):
            return page
        if failure := self._get(("failure", url, self._circumstances), tuple[str, str, str]):
            kind, cause, advice = failure
            return _FAILURES.get(kind, Unreadable)(cause, advice)
        return None

    def keep_page(self, url: str, page: Document | Unreadable) -> None:
        if isinstance(page, Document):
            self._put(("page", url), asdict(page))
        else:
            self._put(("failure", url, self._circumstances), [type(page).__name__, page.cause, page.advice])

    def _get(
        self, subject: _Subject, kind: type[T], note_time: Callable[[dt.datetime], None] = lambda _: None
    ) -> T | None:
        if is_cancelled() or not (cached := self._cache.get(self._key(subject))):
            return None
        try:
            value = adapter_for(kind).validate_python(json.loads(cached.value))
        except ValueError:
            return None
        note_time(cached.fetched_at)
        return value

    def _put(self, subject: _Subject, value: object) -> None:
        # Deleting a check cancels it, and its straggling threads must then leave nothing behind.
        if not is_cancelled():
            self._cache.put(self._key(subject), json.dumps(value, default=str).encode())

    def _key(self, subject: _Subject) -> str:
        """Another release may extract other text, and other networks may admit other pages."""
        return repr((VERSION, self._allowed, subject))
