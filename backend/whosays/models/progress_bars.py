"""Show the models' progress on stderr: bars in a terminal, a line for each step anywhere else."""

import sys
import threading
from typing import NoReturn

from tqdm import tqdm

from whosays.models.status import ModelStatus, State, format_size


class ProgressBars:
    """Pass one to `ModelStore` as `on_progress`. Turn `show_failures` off if you report them yourself."""

    def __init__(self, *, show_failures: bool = True) -> None:
        self._show_failures = show_failures
        self._just_failed = False
        self._lock = threading.Lock()
        self._states: dict[str, State] = {}
        self._bars: dict[str, tqdm[NoReturn]] = {}

    def __call__(self, status: ModelStatus) -> None:
        with self._lock:
            if self._states.get(status.name) != status.state:
                self._states[status.name] = status.state
                self._begin_step(status)
            if (bar := self._bars.get(status.name)) is not None:
                bar.update(status.done_bytes - bar.n)

    def _begin_step(self, status: ModelStatus) -> None:
        if (bar := self._bars.pop(status.name, None)) is not None:
            bar.close()
        label = f"the {status.role}, {status.name}"
        if status.state == "downloading":
            _say(f"Downloading {label} ({format_size(status.total_bytes)}). {status.message}")
            self._bars[status.name] = tqdm(
                desc=status.name,
                total=status.total_bytes,
                initial=status.done_bytes,
                unit="B",
                unit_scale=True,
                leave=False,
                disable=not sys.stderr.isatty(),
            )
        elif status.state == "preparing":
            _say(f"Preparing {label}. {status.message}")
        elif status.state == "ready":
            _say(f"Ready: {label}.")
        elif status.state == "failed" and self._show_failures and not self._just_failed:
            _say(status.message)
        # Offline, every model fails for the same cause, and one line says it.
        self._just_failed = status.state == "failed"


def _say(line: str) -> None:
    tqdm.write(line.strip(), file=sys.stderr)
