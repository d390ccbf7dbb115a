"""Engines that have blocked us are left alone for a while: asking again only lengthens the block."""

import contextlib
import math
import time
from collections.abc import Callable, Hashable, Iterator

from whosays.retrieve.unreadable import Blocked, Unreadable

# A server may ask for any pause, but a mistaken one should not switch its engine off for good.
MAX_REST_SECONDS = 24 * 3600


class Cooldowns:
    """Shared by all checks, on any thread."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._rests: dict[Hashable, tuple[float, str, str]] = {}

    @contextlib.contextmanager
    def asking(self, engine: Hashable) -> Iterator[None]:
        """Raise Unreadable if the engine is resting, and rest it if the block raises Blocked."""
        until, cause, advice = self._rests.get(engine, (-math.inf, "", ""))
        if (left := until - self._clock()) > 0:
            pause = f"{math.ceil(left)} s" if left < 100 else f"{math.ceil(left / 60)} minutes"
            raise Unreadable(f"{cause} earlier, so it is left alone for another {pause}", advice)
        try:
            yield
        except Blocked as block:
            until = self._clock() + min(block.seconds, MAX_REST_SECONDS)
            self._rests[engine] = (until, block.cause, block.advice)
            raise
