import threading
import time
import tracemalloc

import pytest

from tests.retrieve.searching import CLAIM, ENGINES, outcomes, pages_seen, retriever_for, search, titles
from tests.support.daemon import wait_for
from tests.support.documents import pdf_bytes
from tools.standin import Article, Response
from whosays.errors import Cancelled, SearchFailed
from whosays.papers.verbatim import VerbatimRetriever
from whosays.runtime.trace import Trace
from whosays.schema import Claim, Query, Searched

ENGINE_FAULTS = {
    "403": "HTTP 403",
    "429": "too many requests",
    "500": "server error",
    "challenge": "challenge page",
    "challenge-202": "challenge page|HTTP 202",
    "empty": "not an answer|not a page of results",
    "binary": "not an answer|not a page of results",
    "reset": "broke off|no connection",
    "redirect-loop": "HTTP 302",
    "stall": "no answer in time",
    "drip": "no answer in time",
}
PAGE_FAULTS = {
    "403": "access denied",
    "429": "too many requests",
    "empty": "empty",
    "reset": "broke off",
    "redirect-loop": "too many redirects",
    "gzip-bomb": "larger than 10 MB",
    "binary": "binary",
    "deep": "nested too deeply",
}


@pytest.fixture
def no_workers_left():
    # A reasoner that another test loaded keeps threads of its own.
    earlier = set(threading.enumerate())
    return lambda: not any(thread.name == "task" for thread in set(threading.enumerate()) - earlier)


@pytest.mark.parametrize("engine", ENGINES)
def test_each_engine_finds_and_reads_pages(web, engine):
    documents, trace = search(web, sources=(engine,))
    assert documents[0].title == "Orrin Bridge"
    assert documents[0].text.endswith("crosses the river Tace.\n# Size\nIts deck is 410 metres long.")
    assert documents[0].url.endswith(("/bridge", "/wiki/Orrin_Bridge"))
    assert "Tace ferry" in titles(documents)
    assert (trace.notices, trace.searched) == ((), Searched(len(documents), len(documents)))


@pytest.mark.parametrize(
    ("engine", "ending"),
    [("wikipedia", "/"), ("wikipedia", "/w/api.php"), ("searxng", "/"), ("searxng", "/search")],
)
def test_an_address_may_be_the_site_or_the_endpoint(web, engine, ending):
    address = getattr(web.settings(), f"{engine}_url") + ending
    documents, _ = search(web, sources=(engine,), **{f"{engine}_url": address})
    assert documents[0].title == "Orrin Bridge"


def test_the_receipt_lists_exactly_what_the_servers_saw(web):
    web.responses["moved"] = Response(status=301, headers={"Location": "/plums", "Set-Cookie": "seen=1"})
    web.extra_hits.append(web.url("moved"))
    trace = Trace()
    claim = Claim(CLAIM, page_title="Diary", page_url="https://example.org/diary", context="Dear diary.")
    retriever_for(web, sources=ENGINES).retrieve(claim, trace)
    sent = [
        Query(seen.server, query)
        for seen in web.requests
        if (query := seen.parameters.get("q") or seen.parameters.get("srsearch"))
    ]
    assert sorted(trace.receipt.queries, key=repr) == sorted(sent, key=repr)
    listed = [request.url.partition("?")[0] for request in trace.receipt.requests]
    assert sorted(listed) == sorted(f"http://{seen.headers['host']}{seen.path}" for seen in web.requests)
    assert outcomes(trace)[web.url("moved")] == "redirected"
    assert [seen.path for seen in web.requests].count("/bridge") == 1
    assert not any(seen.headers.keys() & {"cookie", "referer"} for seen in web.requests)
    assert "diary" not in repr(web.requests).lower()


def test_only_wikipedia_is_told_the_contact(web):
    search(web, sources=ENGINES, contact="me@example.org\r\nX-Extra: 1")
    assert {seen.server for seen in web.requests if "me@example.org" in repr(seen)} == {"wikipedia"}
    assert not any("x-extra" in seen.headers for seen in web.requests)


def test_wikipedia_finds_the_subject_of_a_false_claim(web):
    claim = "The Orrin Bridge was demolished by Napoleon in 1804."
    documents, trace = search(web, claim, sources=("wikipedia",))
    assert documents[0].title == "Orrin Bridge"
    assert len(trace.receipt.queries) <= 3


def test_a_long_claim_stays_within_wikipedias_limit(web):
    documents, _ = search(web, CLAIM * 30, kind=VerbatimRetriever, sources=("wikipedia",))
    assert titles(documents) == ["Orrin Bridge"]


@pytest.mark.parametrize("engine", ENGINES)
def test_finding_nothing_is_not_a_failure(web, engine):
    documents, trace = search(web, "Quokkas juggle.", sources=(engine,))
    assert (documents, trace.notices) == ((), ())


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("fault", ENGINE_FAULTS)
def test_a_failing_engine_is_a_failed_search_with_its_cause(web, engine, fault):
    web.faults[engine] = fault
    deadline = 0.4 if fault in ("stall", "drip") else 20
    with pytest.raises(SearchFailed, match=f"({ENGINE_FAULTS[fault]}).*[Tt]ry again") as failure:
        search(web, sources=(engine,), web_deadline=deadline)
    assert ("your connection" in str(failure.value)) == (fault in ("reset", "stall", "drip"))


def test_one_blocked_engine_costs_only_itself(web):
    web.faults["duckduckgo"] = "challenge-202"
    documents, trace = search(web)
    assert documents[0].title == "Orrin Bridge"
    assert [notice.partition(".")[0] for notice in trace.notices] == [
        "Could not search DuckDuckGo: it sent a challenge page"
    ]


def test_an_engine_without_an_address_names_its_setting(web):
    with pytest.raises(SearchFailed, match="WHOSAYS_SEARXNG_URL"):
        search(web, sources=("searxng",), searxng_url="")


def test_duckduckgo_never_falls_back_to_another_engine(web, monkeypatch):
    from ddgs.engines import ENGINES as DDGS_ENGINES

    monkeypatch.setitem(DDGS_ENGINES, "text", {})
    with pytest.raises(SearchFailed, match="no DuckDuckGo engine"):
        search(web, sources=("duckduckgo",))
    assert web.requests == []


@pytest.mark.parametrize("fault", PAGE_FAULTS)
def test_a_failing_page_leaves_only_its_snippet(web, fault):
    web.faults["tolls"] = fault
    documents, trace = search(web, sources=("searxng",))
    (snippet,) = [document for document in documents if document.snippet]
    assert (snippet.url, snippet.title) == (web.url("tolls"), "Tolls on the Tace")
    assert trace.searched == Searched(pages_read=2, pages_found=3)
    (notice,) = trace.notices
    assert notice.startswith(f"Used only the search snippet of {web.url('tolls')}")
    assert PAGE_FAULTS[fault] in notice
    assert len(trace.receipt.requests) == len(web.requests)


def test_a_wall_leaves_not_even_its_snippet(web):
    web.faults["tolls"] = "challenge"
    documents, trace = search(web, sources=("searxng",))
    assert web.url("tolls") not in [document.url for document in documents]
    (notice,) = trace.notices
    assert notice.startswith(f"Could not read {web.url('tolls')}: it shows only a challenge")


@pytest.mark.parametrize("engine", ENGINES)
def test_each_engine_gives_snippets_as_plain_text_in_their_pieces(web, engine):
    web.add(Article("quince", "Quince", "Quinces are hard & <sour> ... never sweet."))
    web.faults["quince"] = "500"
    (document,), _ = search(web, "Quinces are hard.", sources=(engine,))
    assert (document.text, document.snippet) == ("Quinces are hard & <sour>\nnever sweet.", True)


def test_unreadable_pages_without_usable_snippets_are_a_failed_search(web):
    web.responses["searxng"] = Response.of_json(
        {"results": [{"url": web.url("gone")}, {"url": web.url("lost"), "content": "We use cookies."}]}
    )
    with pytest.raises(SearchFailed, match=r"none could be read \(not found"):
        search(web, sources=("searxng",))


def test_slow_pages_do_not_hold_up_the_rest_or_keep_their_threads(web, no_workers_left):
    for slow in ("drip", "drip-headers", "stall"):
        web.faults[slow] = slow
        web.extra_hits.append(web.url(slow))
    started = time.monotonic()
    documents, trace = search(web, sources=("searxng",), web_deadline=120)
    assert time.monotonic() - started < 30
    assert (len(documents), trace.searched) == (6, Searched(3, 6))
    assert [outcomes(trace)[url] for url in web.extra_hits] == ["failed: no answer in time"] * 3
    wait_for(no_workers_left, "the fetching threads to end")


def test_a_gzip_bomb_takes_little_memory(web):
    web.faults["plums"] = "gzip-bomb"
    tracemalloc.start()
    try:
        _, trace = search(web, "Damsons ripen late.", sources=("searxng",))
        assert "larger than" in trace.notices[0]
        assert tracemalloc.get_traced_memory()[1] < 60_000_000
    finally:
        tracemalloc.stop()


def test_the_order_does_not_depend_on_who_answers_first(web):
    usual, _ = search(web, sources=("searxng",))
    web.delays["bridge"] = 0.3
    assert search(web, sources=("searxng",))[0] == usual


def test_a_pdf_among_the_results_is_read(web):
    web.responses["report"] = Response(pdf_bytes("Cover", "It cost 2 million."), "application/pdf")
    web.extra_hits.append(web.url("report"))
    report = search(web, sources=("duckduckgo",))[0][0]
    assert (report.text, report.paged, report.title) == ("Cover\fIt cost 2 million.", True, "A listed page")


def test_duckduckgo_links_keep_their_escapes(web):
    for slug in ("a b&c", "50% #1"):
        web.add(Article(slug, "Quince", "Quinces are hard."))
    documents, _ = search(web, "Quinces are hard.", sources=("duckduckgo",))
    assert [document.url for document in documents] == [web.url("a b&c"), web.url("50% #1")]


def test_a_cancel_stops_the_wait(web, no_workers_left):
    web.faults.update(dict.fromkeys(("bridge", "tolls", "ferry"), "stall"))
    trace = Trace()

    def cancel():
        wait_for(lambda: len(pages_seen(web)) == 3, "the page requests")
        trace.cancelled.set()

    threading.Thread(target=cancel).start()
    started = time.monotonic()
    with pytest.raises(Cancelled):
        search(web, trace=trace, sources=("searxng",), web_deadline=120)
    assert time.monotonic() - started < 30
    wait_for(no_workers_left, "the fetching threads to end")
    assert outcomes(trace)[web.url("bridge")] == "cancelled"


def test_verbatim_reads_the_first_engines_top_three(web):
    web.add(Article("fourth", "Other bridges", "A bridge is a road over water."))
    documents, trace = search(web, kind=VerbatimRetriever)
    assert len(documents) == 3
    assert trace.receipt.queries == (Query("duckduckgo", CLAIM),)


def test_verbatim_turns_to_the_next_engine_after_a_block(web):
    web.faults["duckduckgo"] = "429"
    documents, _ = search(web, kind=VerbatimRetriever)
    assert titles(documents) == ["Orrin Bridge"]
