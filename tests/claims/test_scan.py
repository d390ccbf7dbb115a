from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tools.cases import read_rows
from tools.train.checkworthy import held_out_scores, split
from whosays.claims.scan import worth_checking
from whosays.claims.worth import WorthModel

DATA = Path(__file__).parents[2] / "../shared/data"
JOBS = "Unemployment in Harrow fell by 40 percent between 2019 and 2023."
SPENDING = "The council spent $12 million on the bridge last year.[4]"
LINES = [
    "Home | News | Sport | 2024 Election Results",
    "Top 10 stories of 2023",
    "Let me tell you what I mean.",
    JOBS,
    "Did the council really spend $90 million in 2021?",
    SPENDING,
    JOBS,
    "Unemployment in Harrow fell by 40 percent between 2019 and 2023, too.",
    "Die Stadt hat im Jahr 2019 mehr als 40 Millionen Euro ausgegeben.",
    "© 2024 Harrow Post, which was founded in 1901.",
]


def test_a_page_gives_its_claims_once_each_and_nothing_else():
    found = worth_checking("\n".join(LINES))
    assert sorted(candidate.text[:40] for candidate in found) == [SPENDING[:40], JOBS[:40]]


def test_a_page_without_claims_gives_nothing():
    assert worth_checking("") == worth_checking("Let me tell you what I mean.") == ()


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*LINES, " ", "\r\n", "\n", "😀"]) | st.text(max_size=10)), st.integers(0, 3))
def test_candidates_are_the_pages_own_slices_best_first(scraps, limit):
    page = " ".join(scraps)
    found = worth_checking(page, limit)
    assert len(found) <= limit
    assert all(candidate.text == page[candidate.start : candidate.end] for candidate in found)
    assert list(found) == sorted(found, key=lambda candidate: -candidate.score)


@pytest.mark.timeout(60)
def test_a_claim_is_found_at_the_end_of_a_very_long_page():
    filler = " ".join(f"Well, I want to tell you what I think about item{n} now." for n in range(17_000))
    assert worth_checking(f"{filler} {JOBS}")[0].text == JOBS


@pytest.mark.skipif(not DATA.is_dir(), reason="the public claim sets are not in ../shared/data")
def test_the_shipped_model_meets_its_target_on_sentences_that_it_never_saw():
    training, held_out = split(read_rows(DATA, "checkworthy.train"))
    assert not {row["claim"] for row in training} & {row["claim"] for row in held_out}
    _, _, f1 = held_out_scores(WorthModel.load(), held_out)
    assert f1 >= 0.85
