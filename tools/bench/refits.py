"""The tables that need a model fitted anew: the paper's five classifiers, and each set left out in turn."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tools.bench.markdown import percent, table
from tools.bench.metrics import mean
from tools.bench.outcomes import Outcome, coverage, precision
from tools.cases import Row, read_rows
from tools.train import readings
from tools.train.four_class import classifiers, sick_features
from tools.train.verdict import consult, fit_verdicts, tuning_examples
from whosays.judge.decision import VerdictModels, shown_verdict, verdict_probabilities
from whosays.models.store import ModelStore
from whosays.settings import Settings
from whosays.trace import Trace
from whosays.types import Result

PUBLISHED_ON_SICK = {
    "Naive Bayes": 53.5,
    "SVM": 58.2,
    "random forest": 63.0,
    "logistic regression": 57.7,
    "MLP": 62.4,
}


def classifier_table(models: ModelStore, settings: Settings, data: Path, reported: Sequence[Row]) -> str:
    training = sick_features(models, settings, read_rows(data, "sick.train"))
    features, labels = sick_features(models, settings, reported)
    rows = []
    for name, classifier in classifiers().items():
        right = classifier.fit(*training).predict(features) == labels
        figure = mean(right, [row["id"] for row in reported])
        rows.append([name, percent(figure), f"{PUBLISHED_ON_SICK[name]}%"])
    return table(["classifier", f"accuracy here, n = {len(reported):,}", "published"], rows)


def left_out_table(
    models: ModelStore, settings: Settings, data: Path, sets: Mapping[str, Sequence[Row]]
) -> str:
    tuning = tuning_examples(models, settings, data)
    arbiter = models.arbiter(Trace())
    by_set: dict[str, list[Outcome]] = {}
    for name, rows in sets.items():
        model = fit_verdicts([example for example in tuning if example.set_name != name], arbiter)
        by_set[f"`{name}`"] = [
            _judged(model, consult(model.first, arbiter, each))
            for each in readings.read_rows(models, settings, name, rows)
        ]
    by_set["**pooled**"] = [outcome for outcomes in by_set.values() for outcome in outcomes]
    return table(
        ["left out", "n", "decided verdicts that are right", "deciding"],
        (
            [name, len(rows), percent(precision(rows)), percent(coverage(rows))]
            for name, rows in by_set.items()
        ),
    )


def _judged(model: VerdictModels, example: readings.Example) -> Outcome:
    verdict = shown_verdict(verdict_probabilities(model, example.reading), example.reading)
    claim = example.reading.claim
    return Outcome(example.set_name, example.row, Result(example.row["id"], claim, claim, verdict=verdict))
