"""What evidence adds to the six-point rating: `python -m tools.bench.rating`. It needs no model.

One TF-IDF regression learns from each kind of evidence in turn, and rates the claims of `liar.dev`.
Its settings were chosen by cross-validation on the training sets.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from tools.bench.markdown import fill, percent, table
from tools.bench.metrics import Labels, mean
from tools.cases import DEFAULT_DATA, Row, read_rows
from whosays.papers.hybrid import KEPT
from whosays.rank.bm25 import bm25_scores, plain_idf
from whosays.text.words import words

BASELINE = "claim only"


def ranked(row: Row) -> Row:
    """Keep the paragraphs that BM25 ranks first. Fin-Fact has a sentence a line, so two make a paragraph."""
    sentences = row["documents"][0]["text"].split("\n\n")
    paragraphs = [" ".join(sentences[start : start + 2]) for start in range(0, len(sentences), 2)]
    scores = bm25_scores(words(row["claim"]), [words(each) for each in paragraphs], plain_idf)
    best = np.argsort(-scores, kind="stable")[:KEPT]
    return row | {"label": row["rating"], "documents": [{"text": paragraphs[index]} for index in best]}


def ratings(train: Sequence[Row], test: Sequence[Row], with_evidence: bool) -> Labels:
    def texts(rows: Sequence[Row]) -> Labels:
        pairs = [(row["claim"], " ".join(each["text"] for each in row["documents"])) for row in rows]
        return np.array(pairs, dtype=object)

    claim = TfidfVectorizer(min_df=3, sublinear_tf=True), 0
    evidence = TfidfVectorizer(min_df=5, sublinear_tf=True), 1
    model = make_pipeline(
        make_column_transformer(*([claim, evidence] if with_evidence else [claim])),
        LogisticRegression(class_weight="balanced", max_iter=2000),
    )
    return np.array(model.fit(texts(train), [row["label"] for row in train]).predict(texts(test)))


def measure(data: Path) -> str:
    findings, test = read_rows(data, "liar.train"), read_rows(data, "liar.dev")
    paragraphs = [ranked(row) for row in read_rows(data, "finfact.train")]
    training = {
        BASELINE: findings,
        "closing findings": findings,
        "ranked paragraphs": paragraphs,
        "both": findings + paragraphs,
    }
    truth, ids, leaks = (np.array([row[key] for row in test]) for key in ("label", "id", "leak"))
    right = {name: 1 * (ratings(rows, test, name != BASELINE) == truth) for name, rows in training.items()}
    lines = []
    for part, kept in {"all": np.full(len(test), True), "without `leak`": ~leaks}.items():
        groups = ids[kept].tolist()
        for name, hits in right.items():
            gain = mean((hits - right[BASELINE])[kept].tolist(), groups)
            points = f"{gain.value * 100:+.1f} ({gain.low * 100:+.1f} to {gain.high * 100:+.1f})"
            accuracy = percent(mean(hits[kept].tolist(), groups))
            lines.append([name, part, len(groups), accuracy, "" if name == BASELINE else points])
    return table(["learns from", "rows", "n", "accuracy", "points over the claim alone"], lines)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DEFAULT_DATA, help="the folder of the claim sets")
    parser.add_argument("--doc", type=Path, default=Path("docs/performance.md"))
    args = parser.parse_args(argv)
    figures = measure(args.data)
    print(figures)
    fill(args.doc, {"rating-evidence": figures})


if __name__ == "__main__":
    main()
