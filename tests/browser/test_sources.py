"""Checking against the page, the reader's own text or file, and a link."""

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser import articles
from tests.browser.articles import CLOSED, FALSE_CLAIM, TRUE_CLAIM
from tests.support.audit import audit
from tests.support.browser import PageServer
from tests.support.daemon import wait_for

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_against_the_page_the_deciding_sentence_lights_up_and_nothing_is_sent(reader, site, web):
    marked_up = CLOSED.replace("closed to", "<b>closed</b>\n  to")
    reader.open(
        site.add(f"<p hidden>{CLOSED}</p><h1>{FALSE_CLAIM}</h1><p>Herons nest there. {marked_up}</p>")
    )
    before, requests = reader.page.content(), len(web.requests)
    panel = reader.press_shortcut()
    panel.choose("This page")
    reader.verify(FALSE_CLAIM)

    # The headline is on the page too, and must not confirm itself.
    assert (panel.wait_until_finished(), panel.verdict) == ("done", "refuted")
    lit = wait_for(reader.marks, "the highlight")
    assert lit == {"against": [CLOSED.replace("closed to", "closed\n  to")]}
    assert (reader.page.content(), len(web.requests)) == (before, requests)
    expect(panel.page.locator(".ws-receipt")).to_contain_text("nothing")
    audit(panel.page, "page")

    panel.choose("The web")
    panel.type_claim(TRUE_CLAIM)
    wait_for(lambda: not reader.marks(), "the highlight to go")


def test_a_headline_is_held_against_the_body_alone(reader, site):
    headline = "Orlow Canal to get a new lock at Tarn"
    reader.open(
        site.add(
            f"<title>{headline} | Courier</title><div>News › {headline}</div><div>{headline.upper()}</div>"
            f"<h1>{headline}</h1><p>Herons nest there.</p><aside><p>Tarn will get a new lock.</p></aside>"
        )
    )
    panel = reader.press_shortcut()
    panel.choose("This page")
    reader.page.locator("h1").select_text()
    with panel.page.expect_request("**/v1/checks") as started:
        reader.press_shortcut()

    (source,) = started.value.post_data_json["documents"]
    assert (source["text"].strip(), source.get("title")) == ("Herons nest there.", None)
    assert panel.verdict != "supported"


def test_a_page_beyond_the_last_gesture_needs_the_readers_permission(reader, site):
    panel = reader.press_shortcut()
    reader.open(site.add(articles.CANAL.page()).replace("//", "//canal."))
    panel.choose("This page")
    panel.type_claim(FALSE_CLAIM)

    panel.wait_for_card("Read pages of canal.localhost?")
    audit(panel.page, "permission")
    panel.press("Allow this site")
    reader.grant("http://canal.localhost/*")
    assert panel.verdict == "refuted"
    granted = panel.page.evaluate("chrome.permissions.getAll()")["origins"]
    assert sorted(granted) == ["http://127.0.0.1/*", "http://canal.localhost/*"]

    reader.open("chrome://version")
    panel.type_claim(TRUE_CLAIM)
    expect(panel.wait_for_card("The check failed")).to_contain_text("keeps extensions out")
    audit(panel.page, "error")


def test_a_pasted_text_or_dropped_file_is_the_source(reader, web, tmp_path):
    requests = len(web.requests)
    panel = reader.press_shortcut()
    panel.choose("Text or file")
    panel.type_claim(TRUE_CLAIM)
    panel.wait_for_card("Nothing to check against")
    audit(panel.page, "no-source")

    # A panel opened anew has lost the text, and must not turn to the web instead.
    panel.page.reload()
    panel.page.get_by_label("Source text").fill(articles.LIGHTHOUSE.text)
    panel.press("Continue")
    assert panel.verdict == "supported"

    panel.page.get_by_label("Source text").clear()
    dragged = {"x": 99, "y": 99, "data": {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}}
    session = panel.page.context.new_cdp_session(panel.page)
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, **dragged})
    expect(panel.page.get_by_role("alert")).to_contain_text("A folder cannot be read")
    audit(panel.page, "folder")
    panel.page.evaluate(DROP, ["canal.txt", articles.CANAL.text])
    reader.verify(FALSE_CLAIM)
    assert (panel.wait_until_finished(), panel.verdict) == ("done", "refuted")
    expect(panel.page.locator(".ws-site").first).to_have_text("canal.txt")
    assert len(web.requests) == requests
    audit(panel.page, "file")


def test_a_link_is_held_against_the_sentence_around_it(reader, site, web, daemon):
    url = web.url(articles.CANAL.slug)
    linked = FALSE_CLAIM.replace("open", f'<a id=cited href="{url}">open</a>')
    reader.open(site.add(f'<p>See <a href="{url}">this page</a> for maps. {linked} So we went.</p>'))
    # Left selected, and nothing to do with the link.
    reader.select("So we went")
    panel = reader.use_menu(reader.page.locator("#cited"))

    panel.wait_for_claim(FALSE_CLAIM)
    assert (panel.wait_until_finished(), panel.verdict) == ("done", "refuted")
    receipt = daemon.client.get(f"/v1/checks/{panel.check_id()}").json()["receipt"]
    assert (receipt["queries"], [request["url"] for request in receipt["requests"]]) == ([], [url])
    audit(panel.page, "link")

    # With the link inside a selection there is still one item, and the selection wins.
    reader.select(FALSE_CLAIM)
    reader.use_menu(reader.page.locator("#cited"))
    expect(panel.page.get_by_role("button", name="Does this link say that?")).to_be_visible()
    assert "source_urls" not in panel.message("ask")["request"]

    reader.open(site.add('<p>Back to <a href="#top">the top of the page</a>.</p>'))
    reader.use_menu(reader.page.locator("a"))
    expect(panel.page.get_by_role("alert")).to_contain_text("no other web page")
    audit(panel.page, "link-nowhere")


def test_a_link_that_is_walled_private_or_blocked_is_no_verdict(reader, site, daemon):
    def check_link(url):
        reader.open(site.add(f'<p><a href="{url}">{FALSE_CLAIM}</a></p>'))
        return reader.use_menu(reader.page.locator("a"))

    wall = site.add("<h1>Canal news</h1><p>Subscribe to continue reading.</p>")
    panel = check_link(site.add(f'<meta http-equiv="refresh" content="0; url={wall}">'))
    expect(panel.wait_for_card("Could not read that page")).to_contain_text("paywall")
    audit(panel.page, "link-unread")

    # The daemon is allowed 127.0.0.1 alone, for the stand-in web.
    with PageServer("127.0.0.2") as private:
        check_link(private.add(articles.CANAL.page()).replace("localhost", "127.0.0.2"))
        expect(panel.wait_for_card("Could not read that page")).to_contain_text("private address")
        assert private.asked == []

    daemon.client.patch("/v1/settings", json={"blocked_sites": ["localhost"]}).raise_for_status()
    check_link(site.add(articles.CANAL.page(), "blocked"))
    panel.wait_for_card("You have blocked this site")
    audit(panel.page, "link-blocked")
    assert "/blocked" not in site.asked
    panel.press("Read it this once")
    assert panel.verdict == "refuted"


@pytest.mark.parametrize(
    ("html", "sentence"),
    [
        (
            "It rained. Dr. J. Hale built <a>the mill</a> in 1902. It shut.",
            "Dr. J. Hale built the mill in 1902.",
        ),
        ("It rained hard.[1] The mill shut in 1931.<a>[2]</a> Rats came.", "The mill shut in 1931.[2]"),
        ("It rained. The mill shut in 1931. (<a>Source</a>)", "The mill shut in 1931. (Source)"),
        ("<h2>Mills</h2><a>The mill</a> is 3.5 km away<br>Next line", "The mill is 3.5 km away"),
    ],
)
def test_a_links_sentence_and_a_footnotes_source_are_found(browser, site, daemon, html, sentence):
    note = '<li id=note><a href="#top">^</a> <a href="/wiki/ISBN">ISBN</a> <a href="http://books.localhost/">Book</a>'
    url = site.add(f"<div>{html.replace('<a>', '<a href=#note>')}</div>{note}")
    browser.open(url)
    source = (daemon.extension / "page" / "read-link.js").read_text(encoding="utf-8").replace("export ", "")
    found = browser.page.evaluate(
        f"(address) => {{ {source}; return readLink(address, 100); }}", f"{url}#note"
    )
    assert (found["sentence"], found["url"]) == (sentence, "http://books.localhost/")


def test_a_chosen_workbook_gives_the_working_and_the_cells(reader, tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Flats"
    for row in (
        ("Town", "Average rent in 2020", "Average rent in 2024"),
        ("Tarn", 1000, 1050),
        ("Wick", 800, 900),
    ):
        book.active.append(row)
    book.save(tmp_path / "rents.xlsx")
    panel = reader.press_shortcut()
    panel.choose("Text or file")
    with panel.page.expect_file_chooser() as opened:
        panel.press("Add a file")
    # The daemon tells the formats apart, so the picker must hide none.
    assert opened.value.element.get_attribute("accept") is None
    opened.value.set_files(tmp_path / "rents.xlsx")
    panel.type_claim("The average rent in Tarn rose by 50% from 2020 to 2024.")

    assert panel.wait_until_finished() == "done"
    expect(panel.page.locator(".ws-sum")).to_contain_text("+5%")
    panel.page.locator(".ws-sum button").first.click()
    expect(panel.page.locator(".ws-quote:focus")).to_contain_text("rents.xlsx, sheet Flats, cells A2:C2")
    audit(panel.page, "workbook")
