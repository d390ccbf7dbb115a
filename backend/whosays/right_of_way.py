"""Verdicts get the processor before reasons: a reader waits for the one, and reads while the other comes."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class RightOfWay:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holders: set[int] = set()
        self._yielders: list[Callable[[bool], None]] = []

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Mark this thread as computing towards a verdict. Any number of threads may."""
        self._mark(holds=True)
        try:
            yield
        finally:
            self._mark(holds=False)

    @contextmanager
    def yielded(self, set_paused: Callable[[bool], None]) -> Iterator[None]:
        """Tell `set_paused` at once, and at each change, whether some thread has the right of way."""
        with self._lock:
            self._yielders.append(set_paused)
            set_paused(bool(self._holders))
        try:
            yield
        finally:
            with self._lock:
                self._yielders.remove(set_paused)

    def give_up(self) -> None:
        """For a verdict that has come to need the language model, and must not pause it."""
        self._mark(holds=False)

    def _mark(self, holds: bool) -> None:
        with self._lock:
            was_taken = bool(self._holders)
            (self._holders.add if holds else self._holders.discard)(threading.get_ident())
            if bool(self._holders) != was_taken:
                for set_paused in self._yielders:
                    set_paused(not was_taken)


# One for the process, since its pipelines share the cores.
RIGHT_OF_WAY = RightOfWay()
