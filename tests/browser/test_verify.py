"""From a selection to a verdict: real menu, panel, daemon and models, with the stand-in web behind them."""

import pytest
from playwright.sync_api import expect

from tests.browser import articles
from tests.browser.articles import FALSE_CLAIM, MARKUP, MARKUP_CLAIM, SLOW_CLAIM, TRUE_CLAIM
from tests.support.daemon import wait_for


def message(panel, kind):
    stored = panel.page.evaluate("chrome.storage.session.get()")
    return next((value for key, value in stored.items() if key.startswith(f"{kind}:")), None)


def check_id(panel):
    return wait_for(lambda: message(panel, "answer"), "the check to start")["checkId"]


@pytest.mark.parametrize(
    ("claim", "verdict", "stance", "source"),
    [
        (TRUE_CLAIM, "supported", "supports", articles.LIGHTHOUSE),
        (FALSE_CLAIM, "refuted", "refutes", articles.CANAL),
    ],
    ids=["supported", "refuted"],
)
def test_the_menu_gives_a_verdict_with_quotes_and_a_reason(reader, daemon, claim, verdict, stance, source):
    panel = reader.verify(claim)

    assert panel.wait_until_finished() == "done"
    assert panel.verdict == verdict
    expect(panel.page.get_by_role("heading", name=verdict.capitalize())).to_be_visible()
    assert panel.quotes[0] == source.text.splitlines()[0]
    assert "#:~:text=" in panel.page.locator(f"[data-stance={stance}] a").first.get_attribute("href")

    result = daemon.client.get(f"/v1/checks/{check_id(panel)}").json()
    assert panel.reason == result["reason"]["text"].replace("[", "").replace("]", "")
    # A reasoner that failed to run would leave a notice.
    assert result["notices"] == []
    panel.page.locator(".ws-reason-text button").first.click()
    expect(panel.page.locator(".ws-quote:focus")).to_be_visible()

    panel.page.get_by_text("What left this machine").click()
    expect(panel.page.locator(".ws-receipt")).to_contain_text(result["receipt"]["queries"][0]["query"])


def test_the_shortcut_sends_the_selection_with_its_surroundings(reader, blog_url):
    reader.stop_worker()
    reader.select(TRUE_CLAIM)
    panel = reader.press_shortcut()

    assert panel.wait_until_finished() == "done"
    assert message(panel, "ask")["request"] == {
        "claim": TRUE_CLAIM,
        "context": articles.BLOG.text.splitlines()[0],
        "page_title": articles.BLOG.title,
        "page_url": blog_url,
        "store": True,
    }


def test_a_typed_claim_is_checked_and_a_refused_one_says_why(reader):
    panel = reader.press_shortcut()
    expect(panel.page.get_by_label("Claim to verify")).to_be_focused()

    panel.type_claim("?!")
    expect(panel.wait_for_card("The check failed")).to_contain_text("no words")

    panel.type_claim(FALSE_CLAIM)
    assert panel.verdict == "refuted"


def test_cancel_stops_the_check_and_it_can_be_run_again(reader, daemon, slow_page):
    panel = reader.verify(SLOW_CLAIM)
    panel.wait_for_stage("retrieve")
    panel.press("Cancel")

    panel.wait_for_card("Cancelled")
    assert daemon.client.get(f"/v1/checks/{check_id(panel)}").json()["status"] == "cancelled"

    slow_page.set()
    panel.press("Try again")
    assert panel.verdict == "supported"


def test_a_new_claim_cancels_the_one_before(reader, daemon, slow_page):
    panel = reader.verify(SLOW_CLAIM)
    first = f"/v1/checks/{check_id(panel)}"
    reader.verify(TRUE_CLAIM)

    wait_for(lambda: daemon.client.get(first).json()["status"] == "cancelled", "the first check to stop")
    assert panel.wait_until_finished() == "done"
    panel.wait_for_claim(TRUE_CLAIM)


def test_a_check_survives_a_closed_panel_and_a_stopped_worker(reader, slow_page):
    panel = reader.verify(SLOW_CLAIM)
    panel.wait_for_stage("retrieve")
    started = check_id(panel)

    reader.close_panel()
    reader.stop_worker()
    reader.open("about:blank")
    slow_page.set()
    panel = reader.press_shortcut()

    assert panel.wait_until_finished() == "done"
    assert (panel.verdict, check_id(panel)) == ("supported", started)


def test_markup_in_the_page_and_the_source_stays_text(reader):
    panel = reader.verify(MARKUP_CLAIM)

    assert panel.wait_until_finished() == "done"
    assert any(MARKUP in quote for quote in panel.quotes)
    assert panel.page.locator("#result img, #result script").count() == 0
