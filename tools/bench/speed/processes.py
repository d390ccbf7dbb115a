"""Memory and processor time of a process and all of its children."""

import threading
from contextlib import suppress

import psutil

_SAMPLE_SECONDS = 0.05
# Listing children reads every process of the machine, so it is done at only one sample in so many.
_SAMPLES_A_LISTING = 10


class Family:
    def __init__(self, pid: int) -> None:
        self._parent = psutil.Process(pid)
        self._members = [self._parent]
        self._stop = threading.Event()
        self.peak_bytes = 0
        threading.Thread(target=self._sample, daemon=True).start()

    def members(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            self._members = [self._parent, *self._parent.children(recursive=True)]
        return self._members

    def resident_bytes(self) -> int:
        """Mapped files count, and a library that two members share counts twice."""
        total = 0
        for member in self._members:
            with suppress(psutil.Error):
                total += member.memory_info().rss
        return total

    def cpu_seconds(self) -> float:
        total = 0.0
        for member in self._members:
            with suppress(psutil.Error):
                total += sum(member.cpu_times()[:2])
        return total

    def close(self) -> None:
        self._stop.set()

    def _sample(self) -> None:
        while not self._stop.is_set():
            self.members()
            for _ in range(_SAMPLES_A_LISTING):
                self.peak_bytes = max(self.peak_bytes, self.resident_bytes())
                self._stop.wait(_SAMPLE_SECONDS)
