"""Engines that have blocked us are left alone for a while: asking again only lengthens the block."""

import math
import time
from collections.abc import Callable

from whosays.retrieve.unreadable import Blocked, Unreadable

# A server may ask for any pause, but a mistaken one should not switch its engine off for good.
MAX_REST_SECONDS = 24 * 3600


class Cooldowns:
    """Shared by all checks, on any thread."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._rests: dict[str, tuple[float, Blocked]] = {}

    def rest(self, engine: str, block: Blocked) -> None:
        self._rests[engine] = (self._clock() + min(block.seconds, MAX_REST_SECONDS), block)

    def raise_if_resting(self, engine: str) -> None:
        if engine not in self._rests:
            return
        until, block = self._rests[engine]
        if (left := until - self._clock()) > 0:
            pause = f"{math.ceil(left)} s" if left < 100 else f"{math.ceil(left / 60)} minutes"
            raise Unreadable(f"{block.cause} earlier, so it is left alone for another {pause}", block.advice)
