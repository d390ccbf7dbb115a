"""A check's result as it grows, with the time that each stage took."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from whosays.trace import Trace
from whosays.types import Judgement, Result, Stage, Status


class Progress:
    def __init__(self, result: Result, trace: Trace, on_update: Callable[[Result], None] | None) -> None:
        self._result = result
        self._trace = trace
        self._on_update = on_update
        self._started = time.perf_counter()
        self._timings: dict[str, float] = {}

    @contextmanager
    def stage(self, name: Stage) -> Iterator[None]:
        self._trace.raise_if_cancelled()
        self.update(status="running", stage=name)
        with self.timed(name):
            yield

    @contextmanager
    def timed(self, name: Stage) -> Iterator[None]:
        """Add the block's time to `name`. Loading models counts towards no other figure."""
        clock = time.perf_counter if name == "models" else self._working_seconds
        started = clock()
        try:
            yield
        finally:
            self._timings[name] = self._timings.get(name, 0.0) + clock() - started

    def show_verdict(self, judgement: Judgement) -> None:
        self._timings["verdict"] = self._working_seconds()
        self.update(**vars(judgement))

    def update(self, **changes: Any) -> None:
        self._result = self._snapshot(**changes)
        if self._on_update:
            self._on_update(self._result)

    def finish(self, status: Status, **changes: Any) -> Result:
        self._timings["total"] = self._working_seconds()
        return self._snapshot(status=status, stage=None, **changes)

    def _snapshot(self, **changes: Any) -> Result:
        timings = {name: round(seconds, 4) for name, seconds in self._timings.items()}
        return replace(
            self._result, receipt=self._trace.receipt, notices=self._trace.notices, timings=timings, **changes
        )

    def _working_seconds(self) -> float:
        return time.perf_counter() - self._started - self._timings.get("models", 0.0)
