"""How long the processor stays busy after a cancel, in each stage that computes."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

from tools.bench.markdown import table
from tools.bench.speed.bench import Bench
from tools.bench.speed.daemon import Daemon
from tools.bench.speed.figures import Figures, Target
from tools.bench.speed.overlap import check_in_stage
from tools.bench.speed.source import LONG_WORDS, source_text
from tools.cases import read_rows

_MOST_REPEATS = 3
_WINDOW_SECONDS = 0.1
# Above the clock's own steps of 10 ms.
_BUSY_SHARE = 0.25
_QUIET_SECONDS = 1.0
_PATIENCE_SECONDS = 30.0


def measure(bench: Bench) -> Figures:
    book = source_text([*read_rows(bench.data, "fm2.dev"), *read_rows(bench.data, "wice.dev")], LONG_WORDS)
    cases: dict[str, tuple[str, dict[str, object]]] = {
        "indexing 200,000 words": ("rank", {"documents": [{"text": book}], "as_source": True}),
        "judging": ("judge", {}),
        "writing the reason": ("reason", {}),
    }
    rows = cycle(bench.rows)
    found: dict[str, list[float]] = {name: [] for name in cases}
    for name, (stage, options) in cases.items():
        for _ in bench.rows[:_MOST_REPEATS]:
            check_id = check_in_stage(bench, rows, stage, **options)
            if check_id and (seconds := _seconds_to_idle(bench.default, check_id)) is not None:
                found[name].append(seconds)
    worst = max((max(times) for times in found.values() if times), default=0.0)
    met = worst <= 1 if all(found.values()) else None
    return Figures(
        [Target("cancel", "the CPU is idle within 1 s", f"{worst:.1f} s at worst", met)],
        table(
            ["cancelled while", "times", "most seconds until idle"],
            [[name, len(times), f"{max(times):.1f}" if times else ""] for name, times in found.items()],
        ),
    )


def _seconds_to_idle(daemon: Daemon, check_id: str) -> float | None:
    """Rounded up to a whole window. None where the check ended by itself first."""
    daemon.family.members()
    with ThreadPoolExecutor(1) as pool:
        started, used = time.perf_counter(), daemon.family.cpu_seconds()
        cancelling = pool.submit(daemon.cancel, check_id)
        busy_until, now = _WINDOW_SECONDS, 0.0
        while now < min(busy_until + _QUIET_SECONDS, _PATIENCE_SECONDS):
            time.sleep(_WINDOW_SECONDS)
            before, used, now = used, daemon.family.cpu_seconds(), time.perf_counter() - started
            if used - before > _BUSY_SHARE * _WINDOW_SECONDS:
                busy_until = now
        return busy_until if cancelling.result()["status"] == "cancelled" else None
