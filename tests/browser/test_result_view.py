"""The view, in the real panel, given results that a small model would not produce on demand."""

import datetime as dt
import json
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from tests.support.audit import audit
from whosays.models.store import ModelStatus
from whosays.schema import (
    RATINGS,
    VERDICTS,
    Difference,
    Evidence,
    FactCheck,
    Failure,
    Operand,
    Query,
    Reason,
    Receipt,
    Request,
    Result,
    Searched,
    Working,
)
from whosays.store.history import Record

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'
AGAINST = Evidence("The mill closed in 1931.", "https://www.example.org/mill", "The mill", "refutes")
RELATED = Evidence("The mill ground barley.", "https://example.org/barley", "Barley", "neutral")
FOR = Evidence("It ran until 1950.", "", "notes.pdf", "supports", page=4)
REFUTED = Result(
    id="1",
    claim="The mill closed in 1950.",
    checked_as="The mill closed in 1950.",
    status="done",
    verdict="refuted",
    confidence=0.93,
    rating="false",
    reason=Reason("It closed in 1931 [2]. It ground barley [3], says [9].", "model"),
    evidence=(FOR, AGAINST, RELATED),
)


@pytest.fixture(scope="module")
def page(browser):
    browser.open("about:blank")
    page = browser.press_shortcut().page
    page.evaluate("document.getElementById('check').hidden = true")
    yield page
    browser.panel().reset()


@pytest.fixture
def show(page):
    """Renders REFUTED, with changes, into a container of the test's own."""
    page.evaluate(
        "() => { document.querySelector('main').appendChild(document.createElement('div')).id = 'trial'; }"
    )

    def render(**changes):
        page.evaluate(
            """async (result) => (await import('/shared/views/result-view.js'))
                .renderResult(document.getElementById('trial'), result)""",
            replace(REFUTED, **changes).to_json(),
        )
        return page.locator("#trial")

    yield render
    page.evaluate("document.getElementById('trial').remove()")


def test_each_verdict_has_words_and_an_icon_of_its_own(show):
    views = (show(verdict=verdict).locator(".ws-verdict") for verdict in VERDICTS)
    looks = [(view.locator("h2").inner_text(), view.locator("path").get_attribute("d")) for view in views]
    assert [len(set(column)) for column in zip(*looks, strict=True)] == [len(VERDICTS)] * 2


def test_the_meter_runs_from_false_to_true(show):
    for step, rating in enumerate(reversed(RATINGS), 1):
        view = show(rating=rating, profile="paper")
        assert view.locator(f".ws-meter > .ws-on:nth-child({step})").count() == 1


def test_the_default_profile_shows_a_fact_checkers_rating_and_not_its_own(page, show):
    ruled = {"fact_checks": (FactCheck("Mill Facts", "", "It shut in 1950.", "Pants on Fire"),)}
    for text in (show(**ruled).inner_text(), exported(page, "markdown", "toMarkdown", **ruled)):
        assert "Mill Facts: Pants on Fire" in text
        assert "Rating" not in text
    assert "Rating: False." in exported(page, "markdown", "toMarkdown", profile="paper")


@pytest.mark.parametrize(
    ("confidence", "text"), [(0.9999, "Very confident, 99%"), (0.8, "Confident, 80%"), (0.0, "Unsure, 0%")]
)
def test_confidence_is_a_phrase_and_a_figure(show, confidence, text):
    assert show(confidence=confidence).locator(".ws-confidence").inner_text() == text


@pytest.mark.parametrize("verdict", ["inconclusive", "out_of_context"])
def test_an_undecided_verdict_says_what_was_found_and_gives_no_figure(show, page, verdict):
    changes = {
        "verdict": verdict,
        "confidence": 1.0,
        "rating": None,
        "reason": None,
        "evidence": (FOR, RELATED),
        "basis": ("4 pages repeat this, none as its own finding.", MARKUP),
    }
    view = show(**changes)
    assert view.locator(".ws-verdict .ws-basis li").all_inner_texts() == list(changes["basis"])
    assert "Related, but not support" in view.inner_text()
    colours = view.locator("blockquote").evaluate_all(
        "(all) => all.map((q) => getComputedStyle(q).borderLeftColor)"
    )
    assert len(set(colours)) == 1
    audit(page, f"basis-{verdict}")

    markdown, review = page.evaluate(
        """async (result) => [
            (await import('/shared/exports/markdown.js')).toMarkdown(result),
            JSON.stringify((await import('/shared/exports/claim-review.js')).toClaimReview(result)),
        ]""",
        replace(REFUTED, **changes).to_json(),
    )
    assert "<b>" not in MarkdownIt().render(markdown)
    for text in (view.locator(".ws-result").text_content(), markdown, review):
        assert "4 pages repeat this" in text
        assert "99%" not in text
        assert "confident" not in text.lower()


@pytest.mark.parametrize("decides", [True, False])
def test_each_operand_of_the_working_leads_to_its_quote_and_place(show, page, decides):
    old = Evidence("Rent was $1,000.", "", "rents.xlsx", "refutes", sheet="<b>Flats</b>", cells="A2:B2")
    new = Evidence("Rent is $1,050.", "https://example.org/rents", "Rents", "neutral", anchor="this year")
    operands = (Operand("$1,000", 1), Operand("$1,050", 2))
    changes = {
        "verdict": "refuted" if decides else "inconclusive",
        "rating": None,
        "reason": None,
        "evidence": (old, new),
        "working": Working("$1,000 to $1,050 is +5%; the claim says +50%", operands, False, decides),
    }
    view = show(**changes)
    assert view.locator(".ws-sum strong").all_inner_texts() == ["$1,000", "$1,050"]
    assert ("Only a note" in view.locator(".ws-working").inner_text()) != decides
    # This quote lies in a folded group.
    view.get_by_role("button", name="the source of $1,050").click()
    expect(view.locator(".ws-quote:focus")).to_contain_text(new.quote)
    expect(view.locator(".ws-site").first).to_have_text("rents.xlsx, sheet <b>Flats</b>, cells A2:B2")
    assert "/rents#this%20year:~:text=Rent" in view.locator(".ws-source a").get_attribute("href")
    audit(page, "working" if decides else "working-note")

    markdown = page.evaluate(
        "async (result) => (await import('/shared/exports/markdown.js')).toMarkdown(result)",
        replace(REFUTED, **changes).to_json(),
    )
    rendered = MarkdownIt().render(markdown)
    assert "$1,000 [1] to $1,050 [2] is +5%; the claim says +50%." in rendered
    assert "sheet &lt;b&gt;Flats&lt;/b&gt;, cells A2:B2" in rendered


def test_results_saved_by_the_first_release_are_drawn(show, page, store):
    saved = json.loads((Path(__file__).parents[1] / "compatibility/57352c4/history.json").read_text())
    for result in saved:
        store.history.put(Record(dt.datetime.now(dt.UTC), {}, result))
        page.evaluate(
            """async (result) => (await import('/shared/views/result-view.js'))
                .renderResult(document.getElementById('trial'), result)""",
            store.history.get(result["id"]),
        )
        shown = page.locator("#trial").text_content()
        assert result["evidence"][0]["quote"] in shown
        assert "undefined" not in shown


def test_a_selection_has_no_rating_and_each_row_shows_its_basis(show):
    part = replace(REFUTED, basis=("This rests on one site: example.org.",))
    view = show(parts=(part, part), profile="paper")
    assert view.locator(".ws-verdict").first.locator(".ws-meter").count() == 0
    expect(view.locator(".ws-part-basis").last).to_be_visible()


@pytest.mark.parametrize(
    ("claim", "word", "expected"),
    [
        ("“If he goes, I go,” he said.", "he", "“If he goes, I go,” Ann $& Lee said."),
        ("They've left.", "They", "Ann $& Lee have left."),
        ("Her book sold well.", "Her", "Ann $& Lee's book sold well."),
        ("Police took her to Wick.", "her", "Police took Ann $& Lee to Wick."),
    ],
)
def test_the_name_given_takes_the_place_of_the_pronoun(page, claim, word, expected):
    asked = page.evaluate(
        """async (result) => {
            const { whoIsMeantView } = await import('/shared/views/claim-view.js');
            let asked;
            const card = whoIsMeantView(result, (claim) => (asked = claim));
            card.querySelector('input').value = 'Ann $& Lee';
            card.querySelector('form').dispatchEvent(new Event('submit'));
            return asked;
        }""",
        replace(REFUTED, checked_as=claim, unknown_subject=word).to_json(),
    )
    assert asked == expected


def test_a_missing_confidence_or_rating_is_left_out(show):
    assert show(confidence=None, rating=None, profile="paper").locator(".ws-figure, .ws-meter").count() == 0


def test_evidence_is_grouped_with_the_winning_side_first(show):
    leaning = replace(
        AGAINST, lead_in="Floods came.", note="An old page.", difference=Difference("1950", "1931")
    )
    against, in_favour, _ = show(evidence=(FOR, leaning, RELATED)).locator("[data-stance]").all_inner_texts()
    for text in ("Against", "Floods came. The mill", "Claim says 1950, source says 1931", "An old page."):
        assert text in against
    assert "notes.pdf, page 4" in in_favour


def test_a_source_shows_its_kind_date_and_standing(show, page):
    marked = replace(AGAINST, kind="news", date=dt.date(2024, 3, 1), trusted=True, snippet=True)
    view = show(
        evidence=(FOR, replace(marked, note="A newer source disagrees, so this may be out of date.")),
        fact_checks=(
            FactCheck("Mill Facts", "https://facts.example/1", "The mill closed in 1950.", "False"),
            FactCheck("Checkers", "https://checkers.example/", "It did not close in 1950.", "True", True),
        ),
        searched=Searched(4, 7, dt.datetime.now(dt.UTC) - dt.timedelta(hours=3, minutes=5)),
        notices=("Wikipedia did not answer.",),
    )
    assert view.locator(".ws-tag").all_inner_texts() == [
        "News",
        "1 Mar 2024",
        "Trusted by you",
        "Search snippet only",
    ]
    assert view.locator(".ws-rulings a").all_inner_texts() == [
        "Already checked by Mill Facts: False",
        "Opposite claim checked by Checkers: True",
    ]
    assert view.locator(".ws-searched p").all_inner_texts() == ["Read 4 of 7 pages", "Searched 3 hours ago"]
    audit(page, "weighed")


def test_a_selection_shows_its_own_notices_and_leaves_the_rest_to_its_claims(show):
    of_a_claim, of_the_whole = "Wikipedia did not answer.", "This check is not in the history."
    view = show(parts=(replace(REFUTED, notices=(of_a_claim,)), REFUTED), notices=(of_a_claim, of_the_whole))
    assert view.locator(".ws-notices li").all_text_contents() == [of_the_whole, of_a_claim]
    assert view.get_by_text(of_the_whole).is_visible()


def test_a_citation_opens_its_quote_from_the_keyboard(show):
    view = show()
    view.get_by_role("button", name="Show quote 3").press("Enter")
    expect(view.locator(".ws-quote:focus")).to_contain_text(RELATED.quote)
    assert "says [9]." in view.locator(".ws-reason-text").inner_text()


def test_a_growing_reason_keeps_the_focus_and_what_was_opened(show):
    view = show(status="running", stage="reason", reason=Reason("It closed in 1931 [2].", "model"))
    view.locator("summary").click()
    view.get_by_role("button", name="Show quote 2").focus()
    assert "Refuted" in view.locator(".ws-news[role=status]").text_content()
    show()
    assert view.locator(":focus").get_attribute("aria-label") == "Show quote 2"
    assert view.get_by_text(RELATED.quote).is_visible()
    assert "It ground barley" in view.locator(".ws-news[role=status]").text_content()


@pytest.mark.parametrize(
    ("reason", "marks"),
    [
        (Reason("It closed.", "model"), []),
        (Reason("It closed.", "template"), ["Built from the quotes"]),
        (Reason("It closed.", "model", checked=False), ["Unchecked"]),
    ],
)
def test_a_reason_says_where_it_came_from(show, reason, marks):
    text = show(reason=reason).locator(".ws-reason").inner_text()
    assert [mark for mark in ("Built from the quotes", "Unchecked") if mark in text] == marks


@pytest.mark.parametrize(
    ("changes", "ending"),
    [
        ({"quote": "Salt-pans, mills & more"}, "mill#:~:text=Salt%2Dpans%2C%20mills%20%26%20more"),
        ({"quote": "a b c d e f g h i j"}, "mill#:~:text=a%20b%20c%20d,g%20h%20i%20j"),
        ({"quote": "| Closed | 1931 |"}, "mill#:~:text=Closed,1931"),
        ({"quote": "Shut", "url": "https://example.org/#past:~:text=old"}, "/#past:~:text=Shut"),
        ({"page": 7}, "mill#page=7"),
    ],
)
def test_a_link_jumps_to_its_quote(show, changes, ending):
    assert show(evidence=(replace(AGAINST, **changes),)).locator("a").get_attribute("href").endswith(ending)


@pytest.mark.parametrize("url", ["javascript:void(0)", "data:text/html,x", "file:///a.txt", "notes.txt", ""])
def test_only_web_addresses_become_links(show, url):
    assert show(evidence=(replace(AGAINST, url=url),)).locator("a").count() == 0


def test_every_field_stays_text_and_fits_a_narrow_panel(show):
    text = MARKUP + "w" * 200
    view = show(
        claim=text,
        checked_as=f"{text}.",
        status="error",
        error=Failure("error", text),
        reason=Reason(f"{text}[1]", "model"),
        evidence=(Evidence(text, AGAINST.url, text, "refutes", 1, text, Difference(text, text), text),),
        notices=(f"{text}!",),
        fact_checks=(FactCheck(text, "javascript:void(0)", text, text),),
        receipt=Receipt((Query(text, text),), (Request(text, text),)),
    )
    view.locator("summary").click()
    assert view.locator("img, b").count() == 0
    assert "".join(view.locator(".ws-result > .ws-slot").all_text_contents()).count(MARKUP) == 18
    assert view.evaluate("(view) => (view.style.width = '288px', view.scrollWidth)") == 288


def test_only_the_selected_words_are_left_out_of_a_page(page):
    script = "async (given) => (await import('/page/without-selection.js')).withoutSelection(...given)"
    selection = {"text": "cost $4 (net)", "context": "Some say it cost $4 (net)."}
    text = "It cost $4 (net).\nSome say it cost\u00a0$4\n(net)."
    assert page.evaluate(script, [text, selection]) == "It cost $4 (net).\nSome say it \n."

    selection = {"text": "Mill to shut in May\n\nIt is old.", "context": ""}
    text = "News: Mill to shut in May\nMill to shut in May\nIt is old.\nOwners want the mill to shut in May."
    assert page.evaluate(script, [text, selection]).strip() == "Owners want the mill to shut in May."


def exported(page, module, function, **changes):
    script = f"async (result) => (await import('/shared/exports/{module}.js')).{function}(result)"
    return page.evaluate(script, replace(REFUTED, **changes).to_json())


def test_text_stays_text_in_markdown(page):
    text = f"{MARKUP} ![a](https://example.org/a.png) **b** `c` &amp; ~~d~~ \\"
    quote = Evidence(f"{text}\n\n# Heading", "https://example.org/a_(b", text, "refutes", note=text)
    markdown = exported(
        page, "markdown", "toMarkdown", claim=text, reason=Reason(text, "model"), evidence=(quote,)
    )
    blocks = MarkdownIt().enable("strikethrough").parse(markdown)
    inline = [token for block in blocks for token in block.children or ()]
    assert {token.type.split("_")[0] for token in inline} == {"text", "strong", "em", "link"}
    assert "heading_open" not in {block.type for block in blocks}
    assert "".join(token.content for token in inline).count(text) == 5
    (link,) = (token.attrs["href"] for token in inline if token.type == "link_open")
    assert link.startswith("https://example.org/a_%28b#:~:text=")


def test_every_export_holds_what_the_panel_shows(page):
    part = replace(
        REFUTED,
        evidence=(FOR, replace(AGAINST, difference=Difference("1950", "1931"), kind="news")),
        fact_checks=(FactCheck("Mill Facts", "https://facts.example/1", "It shut in 1950.", "False"),),
        searched=Searched(4, 7, incomplete=True),
    )
    whole = {"parts": (part, part), "verdict": "mixed", "notices": ("Only the first 8 were taken.",)}
    review = json.dumps(exported(page, "claim-review", "toClaimReview", **whole))
    markdown = exported(page, "markdown", "toMarkdown", **whole)
    shown = ("Mixed.", "first 8", "For the claim", "Against the claim", "source says 1931", "News")
    for text in (review, markdown):
        assert [
            words for words in (*shown, "It shut in 1950.", "4 of 7", "incomplete") if words not in text
        ] == []
    assert "notes.pdf, page 4" in markdown
    assert '"pagination": "4"' in review


def test_claim_review_rates_only_what_was_decided(page):
    undecided = replace(REFUTED, verdict="inconclusive", rating=None)
    refused = replace(REFUTED, status="not_checkable", verdict=None)
    graph = exported(page, "claim-review", "toClaimReview", parts=(REFUTED, undecided, refused))["@graph"]
    ratings = [review["reviewRating"] for review in graph]
    assert [(rating["alternateName"], rating.get("ratingValue")) for rating in ratings] == [
        ("Refuted", None),
        ("False", 2),
        ("Not settled", None),
    ]


@pytest.mark.parametrize(
    ("judge", "reasoner", "expected"),
    [
        ("downloading", "missing", ["Models still loading", "5 of 20 MB", "Leave whosays running"]),
        ("ready", "downloading", ["You can check claims already", "no second opinion yet", "5 of 20 MB"]),
        ("ready", "failed", ["The disk is full.", "Verdicts still work", "no second opinion", "restart"]),
        ("failed", "ready", ["The disk is full.", "No claim can be checked", "restart"]),
    ],
)
def test_models_that_are_not_ready_say_what_to_do(page, show, judge, reasoner, expected):
    states = {"ranker": "ready", "judge": judge, "arbiter": reasoner, "reasoner": reasoner}
    models = [
        asdict(ModelStatus(role, role, state, 5_000_000, 20_000_000, "The disk is full."))
        for role, state in states.items()
    ]
    page.evaluate(
        """async (health) => document.getElementById('trial')
            .append((await import('/shared/views/models-view.js')).modelsView(health))""",
        {"ready": judge == "ready", "models": models},
    )
    text = page.locator("#trial").inner_text()
    assert [part for part in expected if part not in text] == []
    audit(page, f"models-{judge}-{reasoner}")
