"""The one way to cancel: work runs inside `cancelled_by(flag)`, and asks or waits through this module.

The flag belongs to the context, so it need not be passed down, and it follows work into `tasks.start`.
Outside any such block, nothing is ever cancelled.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from whosays.errors import Cancelled

T = TypeVar("T")

# An event cannot wake a thread that waits for something else, so every wait is cut into slices.
_SLICE_SECONDS = 0.05
_NEVER = threading.Event()
# The flag of `cancelled_by`, then one for each `abandoning_the_rest` within it.
_flags: ContextVar[tuple[threading.Event, ...]] = ContextVar("cancelled", default=(_NEVER,))


@contextmanager
def cancelled_by(flag: threading.Event) -> Iterator[None]:
    token = _flags.set((flag,))
    try:
        yield
    finally:
        _flags.reset(token)


@contextmanager
def abandoning_the_rest() -> Iterator[None]:
    """When the block ends, cancel the tasks that it started and that are still running."""
    ended = threading.Event()
    token = _flags.set((*_flags.get(), ended))
    try:
        yield
    finally:
        ended.set()
        _flags.reset(token)


def watched_flags() -> tuple[threading.Event, ...]:
    """Any of these cancels the work at hand. With them, another thread can tell too."""
    return _flags.get()


def is_cancelled() -> bool:
    return any(flag.is_set() for flag in _flags.get())


def raise_if_cancelled() -> None:
    if is_cancelled():
        raise Cancelled("The check was cancelled.")


def pause(seconds: float) -> None:
    _flags.get()[0].wait(seconds)
    raise_if_cancelled()


def wait_for(attempt: Callable[[float], T | None]) -> T:
    """Call `attempt`, with the seconds for which it may block, until it returns something true."""
    while True:
        raise_if_cancelled()
        if result := attempt(_SLICE_SECONDS):
            return result


@contextmanager
def holding(lock: threading.Lock) -> Iterator[None]:
    wait_for(lambda seconds: lock.acquire(timeout=seconds))
    try:
        yield
    finally:
        lock.release()
