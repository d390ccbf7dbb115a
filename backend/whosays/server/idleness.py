"""Calls back once the daemon has had no check for a while."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager


class IdleTimer:
    """Use it with `lock` held. `on_idle` is called with it held too, so no check can start meanwhile."""

    def __init__(self, lock: AbstractContextManager[object], on_idle: Callable[[], None]) -> None:
        self._lock = lock
        self._on_idle = on_idle
        self._timer: threading.Timer | None = None

    def start(self, seconds: float) -> None:
        self.stop()
        self._timer = threading.Timer(seconds, self._ring)
        self._timer.name, self._timer.daemon = "idle", True
        self._timer.start()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _ring(self) -> None:
        with self._lock:
            # It may have been stopped while it waited for the lock.
            if self._timer is threading.current_thread():
                self._timer = None
                self._on_idle()
