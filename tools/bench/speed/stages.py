"""The table of times per stage, with a column for each series of checks."""

from collections.abc import Mapping, Sequence

from tools.bench.markdown import table
from tools.bench.speed.daemon import Timed
from tools.bench.speed.figures import spread

_STAGES = ("retrieve", "rank", "judge", "reason")


def stage_table(series: Mapping[str, Sequence[Timed]]) -> str:
    columns = series.values()
    rows = [
        [
            name,
            *(spread([c.stage(name) for c in checks if name in c.result["timings"]]) for checks in columns),
        ]
        for name in _STAGES
    ]
    rows.append(["**to the verdict**", *(spread([c.verdict for c in checks]) for checks in columns)])
    rows.append(["**to the whole result**", *(spread([c.total for c in checks]) for checks in columns)])
    rows.append(["checks with a verdict", *(_count([c.result["verdict"] for c in each]) for each in columns)])
    rows.append(["with a reason by the model", *(_count([*map(_is_by_model, each)]) for each in columns)])
    return table(["seconds, median / 95th percentile", *series], rows)


def _is_by_model(check: Timed) -> bool:
    return bool(check.result["reason"] and check.result["reason"]["by"] == "model")


def _count(marks: Sequence[object]) -> str:
    return f"{sum(map(bool, marks))} of {len(marks)}"
