"""Who asserts a claim, through the real pipeline on model-written pages."""

import pytest

from whosays.reason.template import template_reason
from whosays.schema import CheckRequest, Claim, Document, Judgement

ISLAND = "Governor Hal Brennick owns a private island."
RULING = Document(
    f"Claim\n{ISLAND}\nRating\nFalse\nOrigin\nThe story began on a joke website.",
    "https://checks.example/a",
    "Does Hal Brennick own an island?",
)
ABOUT_HIM = (
    "Governor Hal Brennick opened a private school on the island of Holm.",
    "Hal Brennick, the governor, owns a house in Tarnby and a small boat.",
    "Governor Brennick spent his holiday on an island with a private beach.",
    "A private donor gave Governor Hal Brennick a painting of the island.",
    "The island's ferry was the subject of a private talk with Governor Brennick.",
    "Governor Hal Brennick owns up to a dislike of island weather.",
    "Private schools on the island have written to Governor Hal Brennick.",
    "Hal Brennick was elected governor with the island's votes.",
)


@pytest.fixture
def check(pipeline):
    def run(claim, *pages, as_source=False):
        documents = tuple(
            Document(page, f"https://site{number}.example/a") if isinstance(page, str) else page
            for number, page in enumerate(pages)
        )
        return pipeline.check(CheckRequest(claim, documents=documents, as_source=as_source, reason=False))

    return run


def quotes(result, stance):
    return [item.quote for item in result.evidence if item.stance == stance]


@pytest.mark.parametrize("as_source", [False, True])
def test_a_page_that_denies_the_claim_refutes_it_and_the_denial_is_quoted(check, as_source):
    result = check(ISLAND, RULING, as_source=as_source)
    assert result.verdict == "refuted"
    assert (result.evidence[0].lead_in, result.evidence[0].quote) == ("Rating", "False")
    assert quotes(result, "supports") == []


def test_the_excerpts_keep_a_denial_that_was_not_ranked(check):
    filler = " ".join(f"Governor Hal Brennick visited island school number {n}." for n in range(40))
    result = check(ISLAND, f"{filler}\nA viral post says: “{ISLAND}” That is a hoax.")
    assert result.verdict == "refuted"
    assert "That is a hoax." in result.documents[0].text
    assert check(ISLAND, result.documents[0].text).verdict == "refuted"


def test_denying_a_rival_story_does_not_refute_the_truth(check):
    text = "A viral post says Kael Doran was born abroad. That is false. Kael Doran was born in Ismere."
    assert check("Kael Doran was born in Ismere.", text).verdict == "supported"


@pytest.mark.parametrize(
    ("claim", "rest"),
    [
        ("Ada Roe was born in Porto.", "It is often claimed that she was born in Lisbon, but this is false."),
        ("The Harbour Bridge has closed.", "The mayor denied the allegations. He called them false."),
        ("The Tarn skull was presented to the society in 1912.", "It was a hoax."),
        (
            "The tenant paid the deposit on 1 May.",
            "This notice corrects our earlier letter, which was incorrect.",
        ),
    ],
)
def test_a_plain_statement_is_not_refuted_by_a_denial_of_something_else(check, claim, rest):
    assert check(claim, f"{claim} {rest}", as_source=True).verdict != "refuted"


def test_a_debunkers_own_finding_counts(check):
    text = "Posts claim that vaccines cause autism. This is false. Vaccines do not cause autism."
    assert check("Vaccines do not cause autism.", text).verdict == "supported"


def test_a_correction_outranks_the_sentence_that_it_corrects(check):
    text = (
        "The Pellam flood killed 40 people, and roads remain shut. Crews are working through the night.\n"
        "Correction: an earlier figure given above was wrong. The toll is 4."
    )
    result = check("The Pellam flood killed 40 people.", text, as_source=True)
    assert result.verdict == "refuted"
    assert result.evidence[0].quote.startswith("Correction")


def test_a_retracted_paper_gives_no_support(check):
    claim = "Nettle extract lowers blood pressure in older adults."
    paper = Document(
        f"This article has been retracted because its data were fabricated.\n# Abstract\n{claim}",
        title="RETRACTED: Nettle extract and blood pressure",
    )
    result = check(claim, paper, as_source=True)
    assert result.verdict in ("refuted", "inconclusive")
    assert any("withdrawn" in item.note for item in result.evidence)


def test_a_plan_is_not_the_deed(check):
    text = "A draft bill raises Castrel's retirement age to 69. It must pass both chambers to become law."
    result = check("Castrel raised its retirement age to 69.", text)
    assert result.verdict == "inconclusive"
    assert "only as a plan" in result.basis[0]


def test_a_past_change_is_not_taken_for_a_plan(check):
    text = "Fenwright College enrolled 3,200 students in 2018. By 2023 enrolment had reached 4,000."
    assert check("Fenwright College had 4,000 students in 2023.", text).verdict == "supported"


@pytest.mark.parametrize(
    ("claim", "text", "verdict"),
    [
        (
            "WOW 😱😱 ORLEN BANK JUST CLOSED 40 BRANCHES!!! RT!!",
            "Orlen Bank closed 40 branches on Monday, the company confirmed.",
            "supported",
        ),
        (
            "🚨 BREAKING: KELMOUTH BANS ALL DOGS FROM PARKS!!! 😡 SHARE NOW",
            "A Kelmouth councillor has proposed banning all dogs from parks. "
            "The council will not vote on the idea until June, and dogs are still allowed.",
            "refuted",
        ),
        (
            "Unemployment fell to 4.2% in May.",
            "Unemployment fell to 4.2% in May, the ministry said.",
            "supported",
        ),
        ("The fee is refundable.", "The fee is not refundable.", "refuted"),
    ],
)
def test_one_plain_report_decides_and_is_named(check, claim, text, verdict):
    result = check(claim, text)
    assert (result.verdict, result.basis) == (verdict, ("This rests on one site: site0.example.",))


def test_words_are_given_to_their_real_speaker(check):
    text = 'Ivo Karsh scored twice on Tuesday.\n"That is the mark of a real leader," coach Ben Arlow said.'
    result = check('Ivo Karsh said: "That is the mark of a real leader."', text, as_source=True)
    assert (result.verdict, result.evidence[0].note) == (
        "refuted",
        "The page gives these words to Ben Arlow.",
    )
    assert check('Ben Arlow said: "That is the mark of a real leader."', text).verdict == "supported"


def test_one_page_among_many_on_the_subject_is_weak_unless_the_reader_gave_it(check):
    result = check(ISLAND, ISLAND, *ABOUT_HIM)
    assert result.verdict == "inconclusive"
    assert "Of 9 sources, only one says so: site0.example." in result.basis
    assert check(ISLAND, ISLAND, *ABOUT_HIM, as_source=True).verdict == "supported"


def test_the_readers_own_library_is_not_doubted_like_a_crowd_of_results(check):
    pages = [
        Document(text, f"file:///notes/{n}.txt", from_library=True)
        for n, text in enumerate((ISLAND, *ABOUT_HIM))
    ]
    assert check(ISLAND, *pages).verdict == "supported"


def test_a_plain_fact_that_many_sites_state_is_supported(check):
    claim = "The Orlow Bridge opened in 1932."
    pages = (
        Document(
            f"{claim} It crosses the Senn.", "https://en.wikipedia.org/wiki/Orlow_Bridge", "Orlow Bridge"
        ),
        "Opened in 1932, the Orlow Bridge carries the coast road.",
        "When the Orlow Bridge opened in 1932, the ferry stopped.",
        "Crowds came to the opening of the Orlow Bridge in March 1932.",
        "The Orlow Bridge has a toll of two crowns.",
        "Walkers can cross the Orlow Bridge on its north side.",
    )
    result = check(claim, *pages)
    assert (result.verdict, result.basis) == ("supported", ("This rests on 4 independent sources.",))


def test_pages_that_only_repeat_a_claim_are_counted(check):
    repeats = (f"A viral post claims that {ISLAND}", "Does Governor Hal Brennick own a private island?")
    result = check(ISLAND, *repeats)
    assert (result.verdict, quotes(result, "supports")) == ("inconclusive", [])
    assert result.basis[0] == "2 pages repeat this, none as its own finding."
    judgement = Judgement(result.verdict, result.evidence)
    assert "island" not in template_reason(Claim(ISLAND), judgement).text


def test_a_tag_page_gives_no_support(check):
    assert check(ISLAND, Document(ISLAND, "https://gossip.example/tag/brennick/")).verdict == "inconclusive"


@pytest.mark.parametrize(
    ("claim", "text", "lacks"),
    [
        ("Mira Tolland founded Beacon Seeds in 1987.", "Mira Tolland founded Beacon Seeds.", "“1987”"),
        (
            "Paul Idris resigned because results fell.",
            "Results fell. Paul Idris resigned.",
            "caused the other",
        ),
        ("He won three titles with Harbour City.", "Ben Oru won three titles with Harbour City.", "“He”"),
    ],
)
def test_less_than_the_whole_claim_is_not_supported(check, claim, text, lacks):
    result = check(claim, text, as_source=True)
    assert result.verdict == "inconclusive"
    assert lacks in " ".join(result.basis)


def test_a_mixed_verdict_names_the_part_that_fails(check):
    result = check(
        "The mill opened in 1932 and employs 900 people.", "The mill opened in 1932.", as_source=True
    )
    assert (result.verdict, result.basis) == (
        "mixed",
        ("This part is not borne out: The mill employs 900 people.",),
    )


def test_a_row_of_ticks_is_the_pages_own_word(check):
    rows = (
        f"Feature: {name}; Free plan: {sign}; Team plan: ✓"
        for name, sign in [("Shared folders", "✓"), ("Phone support", "✗"), ("Audit log", "✗")]
    )
    page = "# Notewell plans\n" + "\n".join(rows)
    assert check("The Free plan does not include phone support.", page, as_source=True).verdict == "supported"
    assert check("The Free plan includes phone support.", page, as_source=True).verdict == "refuted"
