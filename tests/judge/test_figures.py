import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whosays.judge.comparison import compare, telling_difference
from whosays.schema import Difference
from whosays.text.english.quantities import quantities
from whosays.text.english.spelling import spelled_alike


@pytest.mark.parametrize(
    ("claim", "quote"),
    [
        ("over 5 million people live there", "The city has 5.2m people."),
        ("it cost $5m", "The bill came to $5.1 million."),
        ("it is 10 miles long", "The road runs for 16 km."),
        ("she has twenty-five goats", "She keeps between 20 and 30 goats."),
        ("prices rose 40%", "Prices rose by 40 per cent."),
        ("about 3,000 runners started", "Some 2,870 runners set off."),
        ("it opened in 1932", "It opened on 19 March 1932."),
        ("it opened on March 19, 1932", "It opened on 1932-03-19."),
        ("it opened before 1940", "It opened in the 1920s."),
        ("fewer than 10 ships sank", "Nine ships sank."),
        ("it takes two weeks", "It takes 14 days."),
        ("it treated 340 patients", "It treated 340² patients."),
    ],
)
def test_figures_that_agree(claim, quote):
    comparison = compare(claim, quote)
    assert comparison.matched
    assert not comparison.unmatched
    assert not comparison.differences


@pytest.mark.parametrize(
    ("claim", "quote", "claim_says", "source_says"),
    [
        ("prices rose 40%", "In 2021 prices rose 14%.", "40%", "14%"),
        (
            "over 5 million people live there",
            "It has 4.8 million people.",
            "over 5 million people",
            "4.8 million people",
        ),
        ("more than 500 homes flooded", "Exactly 500 homes flooded.", "more than 500 homes", "500 homes"),
        ("it opened on 3 May 1932", "It opened on March 19, 1932.", "3 May 1932", "March 19, 1932"),
        ("it opened after 1950", "It opened in 1932.", "after 1950", "1932"),
        ("it is 10 km long", "It is 10 miles long.", "10 km", "10 miles"),
        ("it cost £3 billion", "It cost £3 million.", "£3 billion", "£3 million"),
        ("COVID-19 killed five doctors", "Seven doctors died.[12]", "five doctors", "Seven doctors"),
    ],
)
def test_figures_that_differ_are_named_in_their_own_words(claim, quote, claim_says, source_says):
    assert compare(claim, quote).differences == (Difference(claim_says, source_says),)


@pytest.mark.parametrize(
    ("claim", "quote"),
    [
        ("it has 12 arches", "It has 4 towers."),
        ("it opened in 1923", "Work ran from 1901, paused in 1914 and ended in 1932."),
        ("prices rose 40%", "Prices rose by $14."),
        ("it is one of the largest", "It has 3 of the largest."),
    ],
)
def test_no_difference_is_shown_unless_both_speak_of_one_thing(claim, quote):
    assert compare(claim, quote).differences == ()


def test_only_figures_that_stand_beside_a_common_word_are_shown():
    quote = "Roe was born in Ulm, and her family moved to Munich in 1880."
    assert telling_difference("Roe was born in Paris in 1879.", quote) is None
    assert telling_difference("They moved to Munich in 1879.", quote) == Difference("1879", "1880")


PIECES = [
    "5",
    "1,200",
    "2.5",
    "1932",
    "May",
    "over",
    "to",
    "-",
    "–",
    "%",
    "$",
    "m",
    "million",
    "ſix",
    "İ",
    ",",
    " ",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_every_quantity_is_an_interval_in_the_texts_own_words(text):
    for quantity in quantities(text):
        assert quantity.text in text
        assert quantity.low <= quantity.high


def test_a_footnote_is_no_figure():
    assert [each.text for each in quantities("It has two piers [12].")] == ["two piers"]


def test_metres_do_not_become_millions():
    premise, claim = "The tower, 330 metres tall, has 7 million visitors.", "The tower measures 330m."
    assert spelled_alike(premise, claim) == (premise, claim)
