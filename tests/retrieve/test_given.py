import gzip
from dataclasses import replace

import pytest

from tests.support.documents import pdf_bytes
from tools.standin import RecordingProxy, Response
from whosays.errors import BadInput, SearchFailed
from whosays.formats import read_bytes
from whosays.formats.content import MAX_SOURCE_CHARACTERS
from whosays.formats.registry import read_content
from whosays.retrieve import pages
from whosays.retrieve.given import GivenRetriever
from whosays.runtime.trace import Trace
from whosays.schema import Claim, Document, Receipt


def read(settings, *urls, documents=(), trace=None):
    return GivenRetriever(settings, documents, urls).retrieve(Claim("Anything."), trace or Trace())


def test_documents_are_returned_without_any_request(settings):
    trace, documents = Trace(), (Document("Plums are sour."),)
    assert read(settings, documents=documents, trace=trace) == documents
    assert trace.receipt == Receipt()


def test_the_readers_own_address_may_be_private_and_redirect(settings, web):
    web.responses["old"] = Response(status=301, headers={"Location": "/plums"})
    given, page = read(settings, web.url("old") + "#top", documents=(Document("First."),))
    assert (given.text, page.url, page.title) == ("First.", web.url("plums"), "Damson plums")
    assert page.text == "# Damson plums\nDamsons ripen late and make a sharp jam."


@pytest.mark.parametrize(
    "response",
    [
        Response("<p>Мост открыт.</p>".encode("koi8-r"), "text/html; charset=KOI8-R"),
        Response('<meta charset="windows-1251"><p>Мост открыт.</p>'.encode("cp1251"), "text/html"),
        Response(gzip.compress("Мост открыт.".encode()), "text/plain", headers={"Content-Encoding": "gzip"}),
        Response("**Мост** открыт.".encode(), "text/markdown"),
    ],
)
def test_charsets_compression_and_types_are_honoured(settings, web, response):
    web.responses["page"] = response
    assert read(settings, web.url("page"))[0].text == "Мост открыт."


@pytest.mark.parametrize(("fault", "cause"), [("403", "access denied"), ("drip", "no answer in time")])
def test_one_unreadable_source_fails_the_check_by_name(settings, web, fault, cause):
    web.faults["tolls"] = fault
    hurried = replace(settings, web_deadline=0.5) if fault == "drip" else settings
    with pytest.raises(SearchFailed, match=f"Cannot read {web.url('tolls')}: {cause}"):
        read(hurried, web.url("tolls"), web.url("bridge"))


def test_a_malformed_address_is_bad_input_and_nothing_is_fetched(settings, web):
    with pytest.raises(BadInput, match=r"'http:/one-slash'.*whole address"):
        read(settings, web.url("bridge"), "http:/one-slash")
    assert web.requests == []


def test_offline_refuses_an_address(settings, web):
    trace = Trace()
    with pytest.raises(SearchFailed, match=r"offline mode fetches nothing\. Save the page"):
        read(replace(settings, offline=True), web.url("bridge"), trace=trace)
    assert (web.requests, trace.receipt) == ([], Receipt())


def test_pages_of_a_pdf_that_hold_no_text_are_named(settings):
    trace, report = Trace(), read_bytes(pdf_bytes("It cost 2 million.", "", "It was late.", ""), "report.pdf")
    read(settings, documents=(report,), trace=trace)
    assert trace.notices[0].startswith("report.pdf has no text on 2 of its 4 pages (2, 4).")


def test_a_page_that_is_mostly_a_picture_is_named_though_it_has_a_line(settings):
    trace, report = Trace(), Document("Costs.\fFigure 1.\fEnd.", title="a.pdf", paged=True, unread_pages=(2,))
    read(settings, documents=(report,), trace=trace)
    assert trace.notices[0].startswith("a.pdf has little or no text on 1 of its 3 pages (2).")


def test_fetched_text_counts_towards_the_limit_with_the_rest(settings, web):
    web.responses["long"] = Response(b"a" * 1000, "text/plain")
    nearly_all = Document("a" * (MAX_SOURCE_CHARACTERS - 1500))
    assert len(read(settings, web.url("long"), documents=(nearly_all,))) == 2
    with pytest.raises(BadInput, match=f"the limit is {MAX_SOURCE_CHARACTERS:,}"):
        read(settings, web.url("long"), web.url("long") + "?2", documents=(nearly_all,))


def test_no_page_is_parsed_once_the_limit_is_passed(settings, web, monkeypatch):
    parsed, web.responses["long"] = [], Response(b"a" * 1000, "text/plain")
    monkeypatch.setattr(pages, "read_content", lambda *given: parsed.append(1) or read_content(*given))
    urls = [f"{web.url('long')}?{number}" for number in range(10)]
    with pytest.raises(BadInput, match="the limit"):
        read(settings, *urls, documents=(Document("a" * (MAX_SOURCE_CHARACTERS - 1500)),))
    assert len(parsed) == 2


def test_a_password_is_sent_but_never_shown(settings, web):
    trace = Trace()
    (page,) = read(settings, web.url("plums").replace("//", "//ann:sesame@"), trace=trace)
    assert web.requests[0].headers["authorization"].startswith("Basic ")
    assert "sesame" not in repr((page, trace.receipt))


@pytest.fixture
def trusted(authority, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(authority.file))


def test_https_checks_the_certificate_against_the_name_not_the_address(settings, hosts, secure_port, trusted):
    hosts.update({"news.test": ["127.0.0.1"], "other.test": ["127.0.0.1"]})
    assert read(settings, f"https://news.test:{secure_port}/")[0].text == "Sealed."
    with pytest.raises(SearchFailed, match="certificate is not trusted"):
        read(settings, f"https://other.test:{secure_port}/")


@pytest.mark.parametrize("kind", ["http", "socks5"])
def test_a_proxy_sees_only_the_name_of_an_https_site(settings, hosts, secure_port, trusted, kind):
    with RecordingProxy(kind, {secure_port}) as proxy:
        proxied = replace(settings, proxy=proxy.url)
        assert read(proxied, f"https://news.test:{secure_port}/secret")[0].text == "Sealed."
        with pytest.raises(SearchFailed, match="certificate is not trusted"):
            read(proxied, f"https://other.test:{secure_port}/")
    assert proxy.connections[0].host == "news.test"
    assert b"secret" not in proxy.connections[0].sent
