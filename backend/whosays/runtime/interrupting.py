"""Stops a library that never asks about a cancel, so that it lets go of the lock that it runs under."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from inspect import CO_GENERATOR
from types import FrameType

from whosays.runtime.cancelling import holding, raise_if_cancelled, watched_flags


class _Interrupted(BaseException):
    """Gets past a library's `except Exception`."""


@contextmanager
def holding_until_cancelled(lock: threading.Lock, *packages: str) -> Iterator[None]:
    """Hold `lock` for the block, and after a cancel raise Cancelled at the next call into `packages`.

    Other code is left to finish, since the likes of `logging` would be left holding locks of their own.
    """
    flags, earlier = watched_flags(), sys.gettrace()

    def on_call(frame: FrameType, event: str, argument: object) -> None:
        for flag in flags:
            # A generator may be called only to be closed, and what it raises then is lost.
            if flag.is_set() and _is_function_of(frame, packages):
                raise _Interrupted

    with holding(lock):
        sys.settrace(on_call)
        try:
            yield
        except _Interrupted:
            raise_if_cancelled()
        finally:
            sys.settrace(earlier)


def _is_function_of(frame: FrameType, packages: tuple[str, ...]) -> bool:
    package = frame.f_globals.get("__name__", "").partition(".")[0]
    return package in packages and not frame.f_code.co_flags & CO_GENERATOR
