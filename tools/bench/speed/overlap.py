"""A new check while another's reason is being written."""

from collections.abc import Iterator
from itertools import cycle, islice

from tools.bench.speed.bench import Bench, body_of
from tools.bench.speed.figures import Figures, Target, median
from tools.bench.speed.stages import stage_table
from tools.cases import Row

_TRIES = 10
# Long enough for a reason from the template to have ended.
_LINGER_SECONDS = 0.1


def measure(bench: Bench) -> Figures:
    idle, busy, writers = [], [], cycle(bench.spare_rows)
    for row, alone in zip(bench.rows, bench.given, strict=True):
        if writing := check_in_stage(bench, writers, "reason"):
            idle.append(alone)
            busy.append(bench.default.check(body_of(row, reason=False)))
            bench.default.cancel(writing)
    name, target = "a verdict while a reason is written", "within 1.5× of the idle time"
    if not busy:
        return Figures([Target(name, target, "no reason took long enough", None)], "")
    quiet, loaded = (median([check.verdict for check in checks]) for checks in (idle, busy))
    found = f"{loaded / quiet:.2f}×: {loaded:.2f} s against {quiet:.2f} s"
    return Figures(
        [Target(name, target, found, loaded <= 1.5 * quiet)],
        stage_table({"idle": idle, "while a reason is written": busy}),
    )


def check_in_stage(bench: Bench, rows: Iterator[Row], stage: str, **options: object) -> str | None:
    """Return the id of a check that is at work in `stage` now."""
    for row in islice(rows, _TRIES):
        check_id = bench.default.start(body_of(row, **options))
        if bench.default.reach_stage(check_id, stage, _LINGER_SECONDS):
            return check_id
        bench.default.cancel(check_id)
    return None
