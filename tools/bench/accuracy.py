"""Measure the default profile on the public sets: `python -m tools.bench.accuracy`.

Rewrites its tables and the plot of docs/accuracy.md. Model outputs are cached, so a second run is quick and
an interrupted one resumes.
"""

import argparse
from pathlib import Path

from tools.bench import sections
from tools.bench.markdown import fill
from tools.bench.outcomes import run
from tools.bench.plots import draw
from tools.cases import DEFAULT_DATA, off_topic, rows_of, written_cases
from tools.model_cache import DEFAULT_CACHE, CachedModels
from tools.settings import default_settings
from whosays.pipeline import Pipeline

# The most rows that each set gives.
ROWS = {"averitec": 1000, "multifc": 400} | dict.fromkeys(
    (*sections.POOLED, "wice", "sick", "pubhealthtab"), 1000
)
OFF_TOPIC_ROWS = dict.fromkeys(sections.REAL, 50) | dict.fromkeys(sections.POOLED, 25)


def arguments(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, default=DEFAULT_DATA)
    parser.add_argument("--rows", type=int, default=1000, help="the most rows from one set")
    parser.add_argument("--cache", type=Path, default=DEFAULT_CACHE)
    parser.add_argument("--doc", type=Path, default=Path("docs/accuracy.md"))
    return parser.parse_args()


def main() -> None:
    args = arguments(__doc__)
    settings = default_settings()
    pipeline = Pipeline(settings, CachedModels(settings, args.cache))
    rows = {name: rows_of(args.data, name, "report")[: min(most, args.rows)] for name, most in ROWS.items()}

    sets = {name: run(pipeline, name, rows[name]) for name in ROWS}
    unrelated = [
        outcome
        for name, most in OFF_TOPIC_ROWS.items()
        for outcome in run(pipeline, name, off_topic(rows[name])[:most])
    ]
    fill(
        args.doc,
        {
            "real": sections.real_claims(sets),
            "real-verdicts": sections.by_verdict(sets),
            "voice": sections.written_cases(run(pipeline, "voice", written_cases("report"))),
            "shown": sections.shown_verdicts(sets),
            "sets": sections.per_set(sets),
            "wice": sections.cited_pages(sets["wice"]),
            "averitec": sections.viral_claims(sets["averitec"]),
            "topic": sections.topic(unrelated, sets),
            "confusion": sections.confusion_matrices(sets),
        },
    )
    pools = {
        "viral and political claims": [outcome for name in sections.REAL for outcome in sets[name]],
        "everyday claims": sections.pooled(sets),
    }
    draw(pools, args.doc.parent / "images" / "calibration.png")
    print(f"Wrote {args.doc}.")


if __name__ == "__main__":
    main()
