import itertools
from dataclasses import replace

import pytest

from whosays.reason.citations import CITATION
from whosays.reason.template import template_reason
from whosays.schema import ON_THIS_PART, STANCES, VERDICTS, Claim, Difference, Evidence, Judgement

CLAIM = Claim("The ferry takes 20 minutes.")
FOR = Evidence("It takes 20 minutes.", "", "", "supports")
AGAINST = Evidence(
    "It takes 45 minutes.", "", "", "refutes", difference=Difference("20 minutes", "45 minutes")
)
NEUTRAL = Evidence("The ferry is blue.", "", "", "neutral")


def text(verdict, *evidence):
    return template_reason(CLAIM, Judgement(verdict, evidence)).text


def test_a_refutation_says_what_differs():
    assert (
        text("refuted", NEUTRAL, AGAINST) == "The claim says 20 minutes, but the source gives 45 minutes [2]."
    )


def test_a_refutation_names_the_other_speaker():
    other = Evidence(
        "“It is quick,” said Ada Roe.", "", "", "refutes", note="The page gives these words to Ada Roe."
    )
    assert text("refuted", other) == "The page gives these words to Ada Roe [1]."


def test_sites_are_counted_and_not_their_quotes():
    quotes = [replace(FOR, site=site) for site in ("a.example", "a.example", "b.example")]
    assert text("supported", *quotes) == "2 sources say so [1][2][3]."


@pytest.mark.parametrize("verdict", ["mixed", "inconclusive"])
def test_a_conflict_shows_both_sides(verdict):
    assert text(verdict, AGAINST, FOR) == (
        "There is evidence for the claim [2] and against it [1]. "
        "The claim says 20 minutes, but the source gives 45 minutes [1]."
    )


def test_a_claim_of_two_parts_is_told_which_holds():
    holds = replace(FOR, note=f"{ON_THIS_PART}The ferry is quick.")
    fails = replace(AGAINST, note=f"{ON_THIS_PART}The ferry is free.[3]")
    assert text("mixed", holds, fails) == (
        "The part “The ferry is quick” holds [1]. The part “The ferry is free” does not hold [2]."
    )


def test_a_page_that_only_repeats_the_claim_is_said_to():
    assert text("inconclusive", replace(NEUTRAL, note="This only reports what others say.")).endswith(
        "The closest passage does not count: this only reports what others say [1]."
    )


@pytest.mark.parametrize(("evidence", "lean"), [(FOR, "leans towards"), (AGAINST, "leans against")])
def test_an_unsure_verdict_says_which_way_it_leans(evidence, lean):
    reason = text("inconclusive", NEUTRAL, evidence)
    assert reason.endswith("not clearly enough to settle it [2].")
    assert lean in reason


def test_nothing_is_quoted_when_nothing_is_on_topic():
    assert text("out_of_context", NEUTRAL) == "Nothing that was read is about this claim."


@pytest.mark.parametrize("verdict", VERDICTS)
def test_any_evidence_gives_a_reason_that_cites_its_quotes_and_repeats_none(verdict):
    for stances in itertools.chain(*(itertools.product(STANCES, repeat=count) for count in range(4))):
        evidence = tuple(Evidence(f"Quote {n}", "", "", stance) for n, stance in enumerate(stances, 1))
        reason = template_reason(CLAIM, Judgement(verdict, evidence))
        cited = [int(number) for number in CITATION.findall(reason.text)]
        assert reason.by == "template"
        assert reason.text.endswith(".")
        assert all(1 <= number <= len(evidence) for number in cited)
        assert bool(cited) == bool(evidence and verdict != "out_of_context")
        assert "Quote" not in reason.text
