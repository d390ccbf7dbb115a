"""A GGUF language model in a child process, so that its crash, hang or memory is not the daemon's."""

import itertools
import threading
import time
from collections.abc import Generator, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from whosays.errors import ModelError
from whosays.models.gguf.process import Child, Event
from whosays.models.interfaces import Message
from whosays.right_of_way import RIGHT_OF_WAY
from whosays.trace import Trace

# Seconds of silence after which the child counts as hung. At work it reports every token or few dozen.
STALL_SECONDS = 60.0
LOAD_SECONDS = 180.0
_CANCEL_POLL_SECONDS = 0.05
_WORKER = "whosays.models.gguf.worker"


class GgufModel:
    """Implements `LanguageModel`. The child starts on first use, and again after it dies or is closed."""

    def __init__(self, path: Path, threads: int = 0) -> None:
        self._path = path
        self._threads = threads
        self._jobs = itertools.count()
        # Held for a whole load or reply. `_swap` guards only `_child`, so that `close` never waits for those.
        self._turn = threading.Lock()
        self._swap = threading.Lock()
        self._child: Child | None = None
        self._loaded: Child | None = None
        # Known once it has loaded.
        self.tuned = False
        # The name of llama.cpp's backend, where it runs on a GPU.
        self.gpu = ""
        self.gpu_failed = False
        self._trying_gpu: Child | None = None

    @property
    def pid(self) -> int | None:
        """The child's process id, while there is one."""
        child = self._child
        return child.pid if child and child.alive else None

    def load(self, trace: Trace) -> None:
        # A loaded model answers at once, even while it writes for someone else.
        if not (self._loaded and self._loaded.alive):
            with trace.holding(self._turn):
                self._loaded_child(trace)

    def generate(
        self, messages: Sequence[Message], *, max_tokens: int, trace: Trace, prefill: str = ""
    ) -> Generator[str, None, None]:
        RIGHT_OF_WAY.give_up()
        with trace.holding(self._turn):
            child = self._loaded_child(trace)
            job = next(self._jobs)
            request = {"messages": list(map(asdict, messages)), "prefill": prefill, "max_tokens": max_tokens}
            with RIGHT_OF_WAY.yielded(lambda paused: child.send({"kind": "pause", "paused": paused})):
                child.send({"kind": "generate", "job": job, **request})
                try:
                    yield from self._pieces(child, job, trace)
                finally:
                    child.send({"kind": "stop"})

    def close(self) -> None:
        with self._swap:
            child, self._child = self._child, None
        if child:
            child.stop()

    def _pieces(self, child: Child, job: int, trace: Trace) -> Iterator[str]:
        while True:
            event = self._next_event(child, trace, STALL_SECONDS, "stopped")
            if event["job"] != job:
                continue  # The tail of a reply that was abandoned.
            if event["kind"] == "done":
                return
            if event["kind"] == "error":
                raise self._error("could not answer", event["message"])
            if event["text"]:
                yield event["text"]

    def _loaded_child(self, trace: Trace) -> Child:
        try:
            return self._try_to_load(trace)
        except ModelError:
            # Only a child that died while it loaded on the GPU is still in place.
            if self._child is None or self._child is not self._trying_gpu:
                raise
        self.gpu_failed = True
        return self._try_to_load(trace)

    def _try_to_load(self, trace: Trace) -> Child:
        """A cancelled load carries on in the child, for the next caller."""
        with self._swap:
            if self._child and not self._child.alive:
                self._child.stop()
                self._child = None
            if not self._child:
                if not self._path.is_file():
                    cause = f"there is no file {self._path}. Run `whosays models pull`, or correct the path."
                    raise self._error("could not load", cause)
                device = "cpu" if self.gpu_failed else "any"
                self._child = Child(_WORKER, str(self._path), str(self._threads), device)
            child = self._child
        while child is not self._loaded:
            event = self._next_event(child, trace, LOAD_SECONDS, "could not load")
            if event["kind"] == "error":
                self.close()
                raise self._error("could not load", event["message"])
            if event["kind"] == "trying_gpu":
                self._trying_gpu = child
            else:
                self._loaded, self.tuned, self.gpu = child, event["tuned"], event["gpu"]
        return child

    def _next_event(self, child: Child, trace: Trace, patience: float, failure: str) -> Event:
        deadline = time.monotonic() + patience
        while time.monotonic() < deadline:
            trace.raise_if_cancelled()
            event = child.receive(_CANCEL_POLL_SECONDS)
            if event and event["kind"] == "exited":
                closed = child is not self._child
                raise self._error(
                    failure, "it was shut down. Try again." if closed else child.cause_of_exit()
                )
            if event:
                return event
        self.close()
        raise self._error(
            failure,
            f"it did not respond for {patience:g} seconds. It restarts with the next check; "
            "if this recurs, choose a smaller model with `whosays models use`.",
        )

    def _error(self, failure: str, cause: str) -> ModelError:
        return ModelError(f"The reasoner {self._path.name} {failure}: {cause}")
