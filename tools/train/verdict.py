"""Rebuild `fitted/verdict.json` and `fitted/rating.json`: `python -m tools.train.verdict`.

Both are fitted on the "tune" part of openly licensed sets, which the judge's adapter never saw.
"""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from tools.cases import DEFAULT_DATA, VERDICT_OF_LABEL, off_topic, rows_of
from tools.model_cache import CachedModels
from tools.train.readings import Example, read_rows
from whosays.judge.calibrated import RATING_MODEL, VERDICT_MODEL
from whosays.judge.decision import verdict_probabilities
from whosays.judge.features import features
from whosays.judge.linear import Label, LinearModel
from whosays.judge.rating import rating_features
from whosays.models.store import ModelStore
from whosays.settings import Settings, load_settings
from whosays.types import RATINGS, VERDICTS, Rating, Verdict

# The most rows taken from each set, and how many more are made off topic.
ROWS = {
    "fm2": (400, 25),
    "vitaminc": (400, 50),
    "scifact": (400, 25),
    "webclaims": (400, 20),
    "wice": (400, 15),
}
RATING_ROWS = 250
REGULARISATION = 0.3


def tuning_examples(models: ModelStore, settings: Settings, data: Path) -> list[Example]:
    examples = []
    for name, (labelled, unrelated) in ROWS.items():
        rows = rows_of(data, name, "tune")
        examples += read_rows(models, settings, name, [*rows[:labelled], *off_topic(rows)[:unrelated]])
    return examples


def fit_verdicts(examples: Sequence[Example]) -> LinearModel[Verdict]:
    labels = [VERDICT_OF_LABEL[example.row["label"]] for example in examples]
    return _fit([features(example.reading) for example in examples], labels, VERDICTS)


def fit_ratings(examples: Sequence[Example], verdicts: LinearModel[Verdict]) -> LinearModel[Rating]:
    found = [rating_features(verdict_probabilities(verdicts, example.reading)) for example in examples]
    return _fit(found, [example.row["label"] for example in examples], RATINGS)


def _fit(
    found: Sequence[Mapping[str, float]], labels: Sequence[Label], order: Sequence[Label]
) -> LinearModel[Label]:
    names = list(found[0])
    values = np.array([[row[name] for name in names] for row in found])
    scaler = StandardScaler().fit(values)
    fitted = LogisticRegression(C=REGULARISATION, max_iter=2000).fit(scaler.transform(values), labels)
    # The scaling is folded into the weights, so the product needs no scaler.
    weights = fitted.coef_ / scaler.scale_
    biases = fitted.intercept_ - weights @ scaler.mean_
    rows = {label: list(fitted.classes_).index(label) for label in order if label in labels}
    return LinearModel(
        {label: round(float(biases[row]), 5) for label, row in rows.items()},
        {label: dict(zip(names, weights[row].round(5).tolist(), strict=True)) for label, row in rows.items()},
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DEFAULT_DATA)
    args = parser.parse_args()
    settings = load_settings()
    models = CachedModels(settings)

    verdicts = fit_verdicts(tuning_examples(models, settings, args.data))
    verdicts.save(VERDICT_MODEL)
    rated = [row for row in rows_of(args.data, "liar", "tune") if row["id"].startswith("liar2-")]
    fit_ratings(read_rows(models, settings, "liar", rated[:RATING_ROWS]), verdicts).save(RATING_MODEL)


if __name__ == "__main__":
    main()
