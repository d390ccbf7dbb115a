"""In the child: what the parent has asked for, and whether the model should hold still."""

import queue
import threading
import time

from whosays.models.gguf.process import Event

# The most that one reply waits for verdicts, so that a long scan cannot starve it.
MAX_PAUSE_SECONDS = 10.0


class Inbox:
    """`receive` is called by the listening thread, and the rest by the one that writes."""

    def __init__(self) -> None:
        self._requests: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self._changed = threading.Condition()
        self._paused = False
        self._patience = MAX_PAUSE_SECONDS

    def receive(self, event: Event) -> None:
        with self._changed:
            if event["kind"] == "pause":
                self._paused = event["paused"]
            else:
                self._requests.put(event)
            self._changed.notify_all()

    def next_request(self) -> Event:
        request = self._requests.get()
        self._patience = MAX_PAUSE_SECONDS
        return request

    def is_superseded(self) -> bool:
        """Whatever the parent asks for next, it has lost interest in this reply."""
        return not self._requests.empty()

    def wants_a_halt(self) -> bool:
        return (self._paused and self._patience > 0) or self.is_superseded()

    def wait_while_paused(self) -> None:
        started = time.monotonic()
        with self._changed:
            self._changed.wait_for(lambda: not self._paused or self.is_superseded(), max(self._patience, 0))
        self._patience -= time.monotonic() - started
