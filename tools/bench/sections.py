"""The tables of `docs/accuracy.md` that follow from the pipeline's outcomes."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from tools.bench.markdown import decimal, percent, table
from tools.bench.metrics import Estimate, accuracy, balanced_accuracy, calibration_error, estimate, macro_f1
from tools.bench.outcomes import Outcome, coverage, labels_of, precision, score, share
from whosays.types import VERDICTS

Outcomes = Mapping[str, Sequence[Outcome]]

POOLED = ("fm2", "vitaminc", "scifact", "webclaims")


def pooled(default: Outcomes) -> list[Outcome]:
    """The same number of rows from each set would throw most away, so only VitaminC's surplus is cut."""
    most = max(len(default[name]) for name in POOLED if name != "vitaminc")
    return [outcome for name in POOLED for outcome in default[name][:most]]


def per_set(default: Outcomes, paper: Outcomes) -> str:
    rows = []
    for name in dict.fromkeys([*default, *paper]):
        for profile, outcomes in (("default", default.get(name)), ("paper", paper.get(name))):
            if outcomes:
                rows.append([f"`{name}`", profile, len(outcomes), *_scores(outcomes), _majority(outcomes)])
    return table(["set", "profile", "n", "accuracy", "macro F1", "majority class: accuracy / macro F1"], rows)


def shown_verdicts(default: Outcomes) -> str:
    pools = {"**first four, pooled**": pooled(default)} | {
        f"`{name}`": rows for name, rows in default.items()
    }
    return table(
        ["set", "n", "decided verdicts that are right", "deciding", "calibration error"],
        (
            [name, len(rows), percent(precision(rows)), percent(coverage(rows)), decimal(_calibration(rows))]
            for name, rows in pools.items()
        ),
    )


def cited_pages(default: Sequence[Outcome], paper: Sequence[Outcome]) -> str:
    """WiCE's question: does the cited page back the whole sentence?"""
    profiles = {"default": default, "paper": paper}
    rows = (
        [profile, len(rows), percent(_supported_against_rest(rows))] for profile, rows in profiles.items()
    )
    return table(["profile", "n", "balanced accuracy"], rows)


def viral_claims(outcomes: Sequence[Outcome]) -> str:
    subsets = {
        "all": outcomes,
        "with a fact-checker's page (`leak`)": [outcome for outcome in outcomes if outcome.row["leak"]],
        "without": [outcome for outcome in outcomes if not outcome.row["leak"]],
    }
    return table(
        ["rows", "n", "accuracy", "macro F1", "HerO 8B: accuracy", "HerO 8B: macro F1"],
        (
            [name, len(rows), *_scores(rows), *_scores(rows, [outcome.row["hero_8b"] for outcome in rows])]
            for name, rows in subsets.items()
        ),
    )


def topic(off_topic: Sequence[Outcome], default: Outcomes) -> str:
    unsettled = [outcome for outcome in pooled(default) if outcome.truth == "inconclusive"]
    kinds = {
        "claims given another row's documents": off_topic,
        "on topic, labelled `inconclusive`": unsettled,
    }
    return table(
        ["rows", "n", "shown `out_of_context`", "shown `inconclusive`", "shown anything else"],
        (
            [name, len(rows)]
            + [
                percent(share(rows, [outcome.result.verdict in shown for outcome in rows]))
                for shown in (["out_of_context"], ["inconclusive"], VERDICTS[:3])
            ]
            for name, rows in kinds.items()
        ),
    )


def confusion_matrices(default: Outcomes, paper: Outcomes) -> str:
    blocks = []
    for profile, sets in (("default", default), ("paper", paper)):
        for name, outcomes in sets.items():
            labels = labels_of(outcomes)
            likeliest = Counter((outcome.truth, outcome.likeliest(labels)) for outcome in outcomes)
            shown = Counter((outcome.truth, outcome.result.verdict) for outcome in outcomes)
            rows = (
                [truth]
                + [f"{likeliest[truth, v] if v in labels else '–'} / {shown[truth, v]}" for v in VERDICTS]
                for truth in labels
            )
            blocks.append(table([f"`{name}`, {profile}", *VERDICTS], rows))
    return "\n\n".join(blocks)


def _scores(outcomes: Sequence[Outcome], answers: Sequence[str] | None = None) -> list[str]:
    return [percent(score(accuracy, outcomes, answers)), decimal(score(macro_f1, outcomes, answers))]


def _majority(outcomes: Sequence[Outcome]) -> str:
    truth = np.array([outcome.truth for outcome in outcomes])
    answers = np.full_like(truth, Counter(truth).most_common(1)[0][0])
    return f"{accuracy(truth, answers):.1%} / {macro_f1(truth, answers):.3f}"


def _calibration(outcomes: Sequence[Outcome]) -> Estimate:
    decided = [outcome for outcome in outcomes if outcome.decided]
    confidence = np.array([outcome.result.confidence for outcome in decided])
    right = np.array([outcome.right for outcome in decided])
    return estimate(lambda at: calibration_error(confidence[at], right[at]), [each.group for each in decided])


def _supported_against_rest(outcomes: Sequence[Outcome]) -> Estimate:
    truth = np.array([str(outcome.truth == "supported") for outcome in outcomes])
    shown = np.array([str(outcome.result.verdict == "supported") for outcome in outcomes])
    return estimate(lambda at: balanced_accuracy(truth[at], shown[at]), [each.group for each in outcomes])
