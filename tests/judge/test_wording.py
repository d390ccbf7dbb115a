import pytest

from whosays.judge.hearsay import only_reports
from whosays.judge.parts import claim_parts
from whosays.judge.precedence import is_about_the_present
from whosays.rank.passages import sentence_passages
from whosays.types import Document

CLAIM = "Carrots improve night vision."


def last_passage(text):
    return sentence_passages(Document(text))[-1]


@pytest.mark.parametrize(
    "text",
    [
        "Myth: Carrots improve night vision.",
        "Myth #3 – carrots improve night vision.",
        "# The claim\nCarrots improve night vision.",
        "Posts on Facebook say that carrots improve night vision.",
        "Many people believe that carrots improve night vision.",
        "Myth:\nCarrots improve night vision.",
        'Posts claim: "Doctors lie. Carrots improve night vision."',
        "Do carrots improve night vision?",
        "He falsely claimed that carrots improve night vision.",
        "A viral video claims carrots improve night vision. It has two million views.",
    ],
)
def test_a_passage_that_only_reports(text):
    assert only_reports(last_passage(text), CLAIM)


@pytest.mark.parametrize(
    "text",
    [
        "Carrots improve night vision, the study found.",
        "The Washington Post said that carrots improve night vision.",
        "# Myth\nFact: carrots are rich in vitamin A.",
        "He held the post of Secretary of State, he said.",
        "Many people in the United States own a car.",
        "He was wrongly convicted in 1989.",
        "Claims for flood damage doubled.",
    ],
)
def test_a_passage_that_vouches(text):
    assert not only_reports(last_passage(text), CLAIM)


def test_a_claim_about_a_rumour_is_borne_out_by_its_report():
    text = "Posts on Facebook say that carrots improve night vision."
    assert not only_reports(last_passage(text), "Facebook posts said carrots help you see at night.")


@pytest.mark.parametrize(
    ("claim", "parts"),
    [
        (
            "The bridge opened in 1932 and is 503 m long.",
            ("The bridge opened in 1932.", "The bridge is 503 m long."),
        ),
        ("Roe was born in Porto, but she died in Rome.", ("Roe was born in Porto.", "Roe died in Rome.")),
        (
            "The mill closed in 1970, and the school opened in 1975.",
            ("The mill closed in 1970.", "The school opened in 1975."),
        ),
        ("Roe and Oru founded the club.", ()),
        ("Roe never won a title and retired in 1990.", ()),
        ("The flag is red and white.", ()),
        ("Roe said that prices rose and fell last year.", ()),
    ],
)
def test_parts(claim, parts):
    assert claim_parts(claim) == parts


@pytest.mark.parametrize(
    ("claim", "changes"),
    [
        ("Ada Roe is the mayor of Tarn.", True),
        ("Tarn has 4,000 residents.", True),
        ("Ada Roe was the mayor of Tarn.", False),
        ("Tarn has 4,000 residents as of 2011.", False),
        ("Vaccines cause autism.", False),
        ("A spider has six legs.", False),
        ("Everest is in Peru.", False),
    ],
)
def test_which_claims_can_go_out_of_date(claim, changes):
    assert is_about_the_present(claim) == changes
