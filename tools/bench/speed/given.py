"""Both profiles on the same claims, with the evidence given."""

from tools.bench.speed.bench import Bench, body_of
from tools.bench.speed.figures import Figures, Target, median
from tools.bench.speed.stages import stage_table


def measure(bench: Bench) -> Figures:
    # In turns, so that a slow spell of the machine falls on both.
    pairs = [(bench.default.check(body_of(row)), bench.paper.check(body_of(row))) for row in bench.rows]
    default, paper = zip(*pairs, strict=True)
    verdicts = [median([check.verdict for check in checks]) for checks in (default, paper)]
    totals = [median([check.total for check in checks]) for checks in (default, paper)]
    return Figures(
        [_sooner("verdict, evidence given", 20, *verdicts), _sooner("whole result", 2, *totals)],
        stage_table({"default": default, "paper": paper}),
    )


def _sooner(name: str, factor: int, default: float, paper: float) -> Target:
    found = f"{paper / default:.1f}×: {default:.2f} s against {paper:.2f} s"
    return Target(name, f"{factor}× sooner than `paper`", found, paper >= factor * default)
