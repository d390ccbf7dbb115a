"""Fits the model behind Scan this page on ClaimBuster's sentences. Takes under a minute on one core."""

import argparse
import hashlib
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, precision_recall_fscore_support
from sklearn.model_selection import StratifiedKFold
from sklearn.utils.class_weight import compute_sample_weight

from tools.cases import DEFAULT_DATA, Row, read_rows
from whosays.claims.worth import MODEL_FILE, WorthModel, features

HELD_OUT_PER_CLASS = 400
STRENGTHS = (3.0, 10.0, 30.0)
THRESHOLDS = (0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5)
MIN_SENTENCES_PER_FEATURE = 3


def is_worthy(row: Row) -> bool:
    return bool(row["label"] == "checkworthy")


def split(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """Return the training part and a balanced held-out part. No sentence is in both."""
    distinct = {row["claim"].casefold(): row for row in rows}
    ordered = [
        distinct[key] for key in sorted(distinct, key=lambda key: hashlib.sha256(key.encode()).digest())
    ]
    worthy = [row for row in ordered if is_worthy(row)]
    others = [row for row in ordered if not is_worthy(row)]
    size = HELD_OUT_PER_CLASS
    return worthy[size:] + others[size:], worthy[:size] + others[:size]


def fit(rows: Sequence[Row], strength: float, threshold: float = 0.5) -> WorthModel:
    """Return a model whose bias is moved, so that a probability of `threshold` scores a half."""
    vectoriser = DictVectorizer()
    matrix = vectoriser.fit_transform([features(row["claim"]) for row in rows])
    common = np.flatnonzero(np.bincount(matrix.indices) >= MIN_SENTENCES_PER_FEATURE)
    regression = LogisticRegression(C=strength, class_weight="balanced", max_iter=1000)
    regression.fit(matrix[:, common], [is_worthy(row) for row in rows])
    named = zip(vectoriser.get_feature_names_out()[common], regression.coef_[0], strict=True)
    weights = {str(name): round(float(weight), 2) for name, weight in named if abs(weight) >= 0.05}
    bias = float(regression.intercept_[0]) - math.log(threshold / (1 - threshold))
    return WorthModel(round(bias, 3), weights)


def cross_validated_f1(rows: Sequence[Row], strength: float) -> dict[float, float]:
    """Return F1 at each threshold, with the classes weighed equally, as the held-out part has them."""
    labels = np.array([is_worthy(row) for row in rows])
    scores = np.zeros(len(labels))
    for fitting, scoring in StratifiedKFold(4).split(labels, labels):
        model = fit([rows[index] for index in fitting], strength)
        scores[scoring] = [model.score(rows[index]["claim"]) for index in scoring]
    weights = compute_sample_weight("balanced", labels)
    return {cut: float(f1_score(labels, scores >= cut, sample_weight=weights)) for cut in THRESHOLDS}


def held_out_scores(model: WorthModel, rows: Sequence[Row]) -> tuple[float, float, float]:
    """Return precision, recall and F1 for the check-worthy class."""
    predicted = [model.score(row["claim"]) >= 0.5 for row in rows]
    labels = [is_worthy(row) for row in rows]
    precision, recall, f1, _ = precision_recall_fscore_support(labels, predicted, average="binary")
    return float(precision), float(recall), float(f1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data", type=Path, default=DEFAULT_DATA, help="the folder that holds the claim sets"
    )
    parser.add_argument("--out", type=Path, default=MODEL_FILE, help="where to write the model")
    arguments = parser.parse_args()
    training, held_out = split(read_rows(arguments.data, "checkworthy.train"))
    best, strength, threshold = max(
        (score, strength, threshold)
        for strength in STRENGTHS
        for threshold, score in cross_validated_f1(training, strength).items()
    )
    print(
        f"Chose C = {strength:g}, threshold {threshold}: cross-validated F1 {best:.3f} (n = {len(training)})"
    )
    fit(training, strength, threshold).save(arguments.out)
    precision, recall, f1 = held_out_scores(WorthModel.load(arguments.out), held_out)
    print(f"Held out: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f} (n = {len(held_out)})")


if __name__ == "__main__":
    main()
