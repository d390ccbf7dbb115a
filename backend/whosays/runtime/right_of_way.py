"""Verdicts get the processor before reasons: a reader waits for the one, and reads while the other comes."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from whosays.runtime.cancelling import pause, raise_if_cancelled, watched_flags

_POLL_SECONDS = 0.02


class RightOfWay:
    def __init__(self) -> None:
        # By thread, the flags that cancel its work.
        self._holders: dict[int, tuple[threading.Event, ...]] = {}

    @property
    def is_taken(self) -> bool:
        """Work that is cancelled has lost it, however long it takes to notice."""
        return any(not any(flag.is_set() for flag in flags) for flags in self._holders.copy().values())

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Mark this thread as computing towards a verdict. Any number of threads may."""
        self._holders[threading.get_ident()] = watched_flags()
        try:
            yield
        finally:
            self.give_up()

    def give_up(self) -> bool:
        """Also for a verdict that has come to need the language model. Return whether this thread had it."""
        return self._holders.pop(threading.get_ident(), None) is not None

    def wait(self, seconds: float) -> float:
        """Wait until no thread has the right of way, or for `seconds` at most. Return how long it took."""
        started = time.monotonic()
        while self.is_taken and time.monotonic() - started < seconds:
            pause(_POLL_SECONDS)
        raise_if_cancelled()
        return time.monotonic() - started


# One for the process, since its pipelines share the cores.
RIGHT_OF_WAY = RightOfWay()
