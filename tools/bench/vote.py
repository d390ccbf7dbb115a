"""Would the reasoner's label probabilities improve the verdict on close calls? `python -m tools.bench.vote`

The regression for close calls is cross-validated on tuning rows, with and without them. An interrupted run
resumes.
"""

import argparse
import math
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

from sklearn.model_selection import GroupKFold
from tqdm import tqdm

from tools.bench.markdown import decimal, fill, percent, table
from tools.bench.metrics import mean
from tools.cases import DEFAULT_DATA, VERDICT_OF_LABEL, rows_of
from tools.journal import Journal
from tools.model_cache import CachedModels
from tools.settings import default_settings
from tools.train.readings import Example, read_rows
from tools.train.regression import fit_regression
from tools.train.verdict import consult
from whosays.judge.calibrated import shipped_verdict_models
from whosays.judge.features import features
from whosays.models.interfaces import LanguageModel
from whosays.papers.triple_r import TripleRJudge
from whosays.runtime.trace import Trace
from whosays.schema import VERDICT_OF_RATING, VERDICTS, Claim, Verdict

ROWS = {"vitaminc": 80, "webclaims": 87}
_PASSAGES, _FOLDS = 2, 10


def vote_of(language: LanguageModel, example: Example) -> dict[str, float]:
    passages = [read.passage for read in example.reading.counted[:_PASSAGES]]
    ratings = (
        TripleRJudge(language).judge(Claim(example.reading.claim), passages, Trace()).rating_probabilities
    )
    shares = dict.fromkeys(VERDICT_OF_RATING.values(), 0.01)
    for rating, share in (ratings or {}).items():
        shares[VERDICT_OF_RATING[rating]] += share
    return {f"reasoner_{verdict}": math.log(share) for verdict, share in shares.items()}


def scores(
    found: Sequence[Mapping[str, float]], labels: Sequence[Verdict], pages: Sequence[str]
) -> list[str]:
    """Return the held-out accuracy and log loss."""
    right, losses = [False] * len(found), [0.0] * len(found)
    for seen, unseen in GroupKFold(min(_FOLDS, len(set(pages)))).split(found, groups=pages):
        model = fit_regression([found[at] for at in seen], [labels[at] for at in seen], VERDICTS, {})
        for at in unseen:
            shares = model.probabilities(found[at])
            right[at] = max(shares, key=shares.__getitem__) == labels[at]
            losses[at] = -math.log(shares.get(labels[at], 0) + 1e-4)
    return [percent(mean(right, pages)), decimal(mean(losses, pages))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DEFAULT_DATA)
    parser.add_argument(
        "--votes", type=Path, default=Path("runs/votes.jsonl"), help="delete it to start afresh"
    )
    parser.add_argument("--doc", type=Path, default=Path("docs/performance.md"))
    args = parser.parse_args()
    settings, first = default_settings(), shipped_verdict_models().first
    with closing(CachedModels(settings)) as models:
        read = (
            read_rows(models, settings, n, rows_of(args.data, n, "tune")[:most]) for n, most in ROWS.items()
        )
        consulted = (consult(first, models.arbiter(Trace()), each) for examples in read for each in examples)
        close = [each for each in consulted if each.reading.second_opinion is not None]
        journal = Journal(args.votes)
        for each in tqdm([each for each in close if each.row["id"] not in journal.records], mininterval=10):
            journal.add({"id": each.row["id"], "vote": vote_of(models.language(Trace()), each)})
    labels = [VERDICT_OF_LABEL[each.row["label"]] for each in close]
    pages = [
        str(each.row.get("group") or each.row["documents"][0]["title"] or each.row["id"]) for each in close
    ]
    without = [features(each.reading) for each in close]
    voted = [
        found | journal.records[each.row["id"]]["vote"] for found, each in zip(without, close, strict=True)
    ]
    rows = [
        ["judge and arbiter", *scores(without, labels, pages)],
        ["with the reasoner", *scores(voted, labels, pages)],
    ]
    print(result := table([f"close calls, n = {len(close)}", "right", "log loss"], rows))
    fill(args.doc, {"vote": result})


if __name__ == "__main__":
    main()
