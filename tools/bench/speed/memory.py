"""The peak over all that this run has asked of the daemon, and what is left after the idle period."""

import time

from tools.bench.markdown import table
from tools.bench.speed.bench import Bench, body_of
from tools.bench.speed.figures import Figures, Target
from whosays.models.status import format_size
from whosays.settings import save_settings

_IDLE_SECONDS = 3.0
_UNLOADING_SECONDS = 3.0
_WATCHED_SECONDS = 3.0


def measure(bench: Bench) -> Figures:
    daemon, family = bench.default, bench.default.family
    daemon.check(body_of(bench.rows[0]))
    family.members()
    used = family.cpu_seconds()
    time.sleep(_WATCHED_SECONDS)
    resting_share = (family.cpu_seconds() - used) / _WATCHED_SECONDS

    save_settings(daemon.home, {"idle_minutes": _IDLE_SECONDS / 60})
    daemon.check(body_of(bench.rows[0], reason=False))
    time.sleep(_IDLE_SECONDS + _UNLOADING_SECONDS)
    processes, idle, peak = len(family.members()), family.resident_bytes(), family.peak_bytes
    woken = daemon.check(body_of(bench.rows[0], reason=False))

    loaded = "all four models" if bench.arbiter_is_loaded else "no close call, so without the arbiter"
    peaks = [(f"peak, {name} profile", _size(each.family.peak_bytes)) for name, each in bench.daemons.items()]
    return Figures(
        [
            Target("memory at peak", "3 GB", f"{_size(peak)} ({loaded})", peak <= 3e9),
            Target("memory after the idle period", "200 MB", _size(idle), idle <= 200e6),
        ],
        table(
            ["over the daemon and its children", ""],
            [
                *peaks,
                ("CPU between checks, models loaded", f"{resting_share:.1%} of a core"),
                ("after the idle period", f"{_size(idle)} in {processes} process{'es' * (processes > 1)}"),
                ("the next verdict, with loading", f"{woken.verdict + woken.stage('models'):.1f} s"),
            ],
        ),
    )


def _size(size: int) -> str:
    return f"{size / 1e9:.2f} GB" if size >= 1e9 else format_size(size)
