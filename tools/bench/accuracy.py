"""Measure the product's pipeline on the public sets: `python -m tools.bench.accuracy`.

Rewrites the tables and the plot of docs/accuracy.md. Model outputs are cached, so a second run is quick and
an interrupted one resumes.
"""

import argparse
from pathlib import Path

from tools.bench import sections
from tools.bench.hit_rates import hit_rate_table
from tools.bench.markdown import fill
from tools.bench.outcomes import run
from tools.bench.plots import draw
from tools.bench.refits import classifier_table, left_out_table
from tools.cases import DEFAULT_DATA, SOURCE_SETS, off_topic, rows_of
from tools.model_cache import DEFAULT_CACHE, CachedModels
from tools.settings import default_settings
from whosays.pipeline import Pipeline

SETS = ("fm2", "vitaminc", "scifact", "webclaims", "averitec", "wice", "sick")
OFF_TOPIC_ROWS = 25


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DEFAULT_DATA)
    parser.add_argument("--rows", type=int, default=1000, help="the most rows from one set")
    parser.add_argument("--cache", type=Path, default=DEFAULT_CACHE)
    parser.add_argument("--doc", type=Path, default=Path("docs/accuracy.md"))
    args = parser.parse_args()

    settings = default_settings()
    models = CachedModels(settings, args.cache)
    pipeline = Pipeline(settings, models)
    rows = {name: rows_of(args.data, name, "report")[: args.rows] for name in SETS}

    default = {name: run(pipeline, name, rows[name]) for name in SETS}
    paper = {name: run(pipeline, name, rows[name], "paper") for name in SETS if name in SOURCE_SETS}
    unrelated = [
        outcome
        for name in sections.POOLED
        for outcome in run(pipeline, name, off_topic(rows[name])[:OFF_TOPIC_ROWS])
    ]
    pool = sections.pooled(default)
    pooled_rows = {name: [each.row for each in pool if each.set_name == name] for name in sections.POOLED}
    fill(
        args.doc,
        {
            "shown": sections.shown_verdicts(default),
            "sets": sections.per_set(default, paper),
            "wice": sections.cited_pages(default["wice"], paper["wice"]),
            "averitec": sections.viral_claims(default["averitec"]),
            "topic": sections.topic(unrelated, default),
            "confusion": sections.confusion_matrices(default, paper),
            "left-out": left_out_table(models, settings, args.data, pooled_rows),
            "classifiers": classifier_table(models, settings, args.data, rows["sick"]),
            "rankers": hit_rate_table(models, rows),
        },
    )
    pools = {
        "first four sets": pool,
        "all sets": [outcome for outcomes in default.values() for outcome in outcomes],
        "averitec, never fitted on": default["averitec"],
    }
    draw(pools, args.doc.parent / "images" / "calibration.png")
    print(f"Wrote {args.doc}.")


if __name__ == "__main__":
    main()
