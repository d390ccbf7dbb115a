"""A parse that nobody waits for must not keep other checks waiting."""

import base64
import threading
from dataclasses import replace

import httpx
import pytest
import trafilatura.core

from tests.retrieve.searching import search
from tests.support.daemon import serving, wait_for
from tools.standin import Response
from whosays.errors import Cancelled, SearchFailed
from whosays.formats import read_bytes
from whosays.pipeline import Pipeline
from whosays.retrieve import search as search_module
from whosays.retrieve.given import GivenRetriever
from whosays.runtime import tasks
from whosays.runtime.cancelling import cancelled_by
from whosays.runtime.right_of_way import RIGHT_OF_WAY
from whosays.runtime.trace import Trace
from whosays.schema import Claim
from whosays.settings import load_settings

PAGE = f"<html><body><article><p>{'The mill ground barley for the valley. ' * 60}</p></article>".encode()
ENDLESS = PAGE + b"<p>Endless.</p>"
pytestmark = pytest.mark.timeout(60)


@pytest.fixture
def stuck(monkeypatch):
    """Set once the real extractor has begun on ENDLESS, which it then starts over until the test ends."""
    begun, ended, extract = threading.Event(), threading.Event(), trafilatura.core.bare_extraction

    def again_and_again(page, **options):
        while "Endless." in page.text_content() and not ended.is_set():
            begun.set()
            extract(PAGE, **options)
        return extract(page, **options)

    monkeypatch.setattr(trafilatura, "bare_extraction", again_and_again)
    yield begun
    ended.set()


def assert_others_can_go_on(stuck):
    assert stuck.is_set()
    assert "barley" in tasks.start(lambda: read_bytes(PAGE, "mill.html")).result(20).text
    wait_for(lambda: not RIGHT_OF_WAY.is_taken, "the right of way", 20)


def test_after_a_cancel(stuck, settings, web):
    web.responses["mill"], trace = Response(ENDLESS), Trace()
    tasks.start(lambda: stuck.wait(20) and trace.cancelled.set())
    with pytest.raises(Cancelled), cancelled_by(trace.cancelled):
        GivenRetriever(settings, (), (web.url("mill"),)).retrieve(Claim("Anything."), trace)
    assert_others_can_go_on(stuck)


def test_after_another_source_has_failed(stuck, settings, web):
    web.responses["mill"], web.faults["tolls"] = Response(ENDLESS), "stall"
    retriever = GivenRetriever(replace(settings, web_deadline=1), (), (web.url("tolls"), web.url("mill")))
    with pytest.raises(SearchFailed):
        retriever.retrieve(Claim("Anything."), Trace())
    assert_others_can_go_on(stuck)


def test_after_a_search_has_run_out_of_time(stuck, web, monkeypatch):
    monkeypatch.setattr(search_module, "PARSING_GRACE_SECONDS", 0)
    web.responses["bridge"] = Response(ENDLESS)
    _, trace = search(web, sources=("searxng",), web_deadline=1.5)
    assert any("too slow to read" in notice for notice in trace.notices)
    assert_others_can_go_on(stuck)


def test_after_the_client_has_hung_up(stuck):
    body = {"claim": "It rained.", "files": [{"name": "a.html", "data": base64.b64encode(ENDLESS).decode()}]}
    with serving(Pipeline(load_settings())) as client:
        with pytest.raises(httpx.ReadTimeout):
            client.post("/v1/checks", json=body, timeout=1)
        assert_others_can_go_on(stuck)
