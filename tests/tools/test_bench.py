import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics as reference

from tools.bench import metrics, vote
from tools.bench.markdown import fill
from tools.bench.outcomes import coverage, precision, run, score
from tools.cases import rows_of
from tools.model_cache import CachedModels
from tools.settings import default_settings
from whosays import Pipeline
from whosays.models.encoders.runtimes import OnnxEntailment
from whosays.settings import Settings

TEXT = "The Holm ferry takes 45 minutes."


def test_scores_agree_with_scikit_learn():
    truth, answers = np.random.default_rng(0).choice(list("abc"), (2, 200), p=[0.6, 0.3, 0.1])
    assert metrics.macro_f1(truth, answers) == pytest.approx(
        reference.f1_score(truth, answers, average="macro")
    )
    assert metrics.balanced_accuracy(truth, answers) == pytest.approx(
        reference.balanced_accuracy_score(truth, answers)
    )


def test_calibration_error_weighs_each_bin_by_its_rows():
    confidence = np.array([0.95, 0.95, 0.95, 0.55])
    assert metrics.calibration_error(confidence, np.array([True] * 4)) == pytest.approx(0.15)


def test_rows_of_one_page_widen_the_interval():
    flags = [number < 50 for number in range(100)]
    alone = metrics.mean(flags, [str(number) for number in range(100)])
    grouped = metrics.mean(flags, [str(number // 25) for number in range(100)])
    assert grouped.low < alone.low < 0.5 < alone.high < grouped.high


@pytest.mark.parametrize("name", ["fm2", "averitec"])
def test_no_page_is_in_two_parts_and_no_row_is_lost(tmp_path, name):
    rows = [{"id": str(number), "group": f"page {number % 40}"} for number in range(200)]
    (tmp_path / f"{name}.dev.jsonl").write_text("\n".join(map(json.dumps, rows)))
    fit, tune, report = (rows_of(tmp_path, name, part) for part in ("fit", "tune", "report"))
    assert len(fit) + len(tune) + len(report) == 200
    assert sum(len({row["group"] for row in part}) for part in (fit, tune, report)) == 40
    assert bool(fit) == (name != "averitec")


def test_a_run_is_scored_and_a_second_one_asks_no_model(settings, tmp_path, monkeypatch):
    cases = [
        (TEXT, "supported"),
        ("The Holm ferry takes 45 minutes to cross.", "refuted"),
        ("Bees dance.", "refuted"),
    ]
    rows = [
        {"id": claim, "claim": claim, "label": label, "documents": [{"text": TEXT, "title": ""}]}
        for claim, label in cases
    ]
    pipeline = Pipeline(settings, CachedModels(settings, tmp_path / "cache.sqlite"))
    outcomes = run(pipeline, "own", rows)
    assert (precision(outcomes).value, coverage(outcomes).value) == pytest.approx((1 / 2, 2 / 3))
    assert score(metrics.accuracy, outcomes[:2]).value == 0.5

    monkeypatch.setattr(OnnxEntailment, "predict", lambda *_: pytest.fail("The model was asked."))
    again = run(pipeline, "own", rows)
    assert [each.result.probabilities for each in again] == [each.result.probabilities for each in outcomes]


def test_the_readers_choices_reach_no_fit_but_still_govern_downloads(settings, monkeypatch):
    proxy = "http://127.0.0.1:9"
    chosen = {"RANKER": "distilbert", "BLOCKED_SITES": "example.org", "OFFLINE": "true", "PROXY": proxy}
    for name, value in chosen.items():
        monkeypatch.setenv(f"WHOSAYS_{name}", value)
    machine = Settings(home=settings.home, models=settings.models, threads=settings.threads)
    assert default_settings() == replace(machine, offline=True, proxy=proxy)


def test_figures_replace_only_their_own_section(tmp_path):
    document = tmp_path / "doc.md"
    document.write_text("before\n<!-- a -->\nold\n<!-- /a -->\nafter")
    fill(document, {"a": "new"})
    assert document.read_text() == "before\n<!-- a -->\nnew\n<!-- /a -->\nafter"


def test_a_vote_is_scored_on_rows_that_its_regression_never_saw():
    labels, pages = ["supported", "refuted", "mixed"] * 14, [str(number) for number in range(42)]
    telling = [{each: float(each == label) for each in labels} for label in labels]
    # One feature for each row fits them all, and tells nothing about another.
    memorised = [{page: float(page == own) for page in pages} for own in pages]
    assert vote.scores(telling, labels, pages)[0].startswith("100.0%")
    assert float(vote.scores(memorised, labels, pages)[0].partition("%")[0]) <= 50
