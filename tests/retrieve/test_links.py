"""A page's link as the source: what is no page at all, and where a link may not lead."""

from dataclasses import replace

import pytest

from tools.standin import Response
from whosays.errors import SearchFailed, SiteBlocked
from whosays.formats import read_bytes
from whosays.retrieve.given import GivenRetriever
from whosays.runtime.trace import Trace
from whosays.schema import Claim

TEASER = "<h1>Tolls to return</h1><p>Tolls will return to the Orrin Bridge, a council paper suggests.</p>"
FOOTER = "<footer>" + "<p>Our other titles cover farming, fishing and the weather.</p>" * 80 + "</footer>"
STORY = "<p>The council met on a wet Tuesday, and talked about the bridge for three hours.</p>" * 20


def follow(settings, url, page_url="http://127.0.0.1/reading", trace=None, **options):
    retriever = GivenRetriever(settings, (), (url,), from_link=True, **options)
    return retriever.retrieve(Claim("Anything.", page_url=page_url), trace or Trace())[0]


def served(web, html):
    web.responses["page"] = Response(f"<!doctype html><html>{html}</html>".encode())
    return web.url("page")


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        (f"{TEASER}<p>Subscribe to continue reading.</p>{FOOTER}", "paywall"),
        (f'<script type="application/ld+json">{{"isAccessibleForFree": false}}</script>{TEASER}', "paywall"),
        ("<h1>Hold on</h1><p>We are checking your browser.</p>", "challenge"),
        ('<h1>Hetki vain</h1><script src="/gate.js"></script>', "runs its scripts"),
        ('<meta http-equiv="refresh" content="1; url=/page">Wait.', "too many redirects"),
    ],
)
def test_what_stands_in_place_of_a_page_is_not_read_as_the_page(settings, web, html, cause):
    with pytest.raises(SearchFailed, match=cause):
        follow(settings, served(web, html))


@pytest.mark.parametrize(
    "extra",
    [
        "<p>We use cookies.</p><p>Subscribe to keep reading us.</p>",
        '<meta http-equiv="refresh" content="600; url=/plums">',
        '<noscript><meta http-equiv="refresh" content="0; url=/plums"></noscript>',
    ],
)
def test_an_article_is_read_whatever_stands_around_it(settings, web, extra):
    assert "wet Tuesday" in follow(settings, served(web, extra + STORY)).text


def test_a_saved_file_leads_nowhere_else():
    html = b'<html><meta http-equiv="refresh" content="0;url=/x"><p>Plums are sour.</p></html>'
    assert read_bytes(html, "plums.html").text == "Plums are sour."


@pytest.mark.parametrize("content", ["0;url=/plums", "3; URL='plums'", "0, plums"])
def test_a_refresh_is_followed_and_listed(settings, web, content):
    trace = Trace()
    page = follow(
        settings, served(web, f'<meta http-equiv="Refresh" content="{content}">Moved.'), trace=trace
    )
    assert (page.url, page.title) == (web.url("plums"), "Damson plums")
    assert [request.outcome for request in trace.receipt.requests] == ["redirected", "read"]


@pytest.mark.parametrize(
    "page_url", ["https://blog.example/", "", "https://web.archive.org/web/2020/http://127.0.0.1/"]
)
def test_a_link_to_a_private_address_is_refused_from_any_other_host(settings, web, page_url):
    with pytest.raises(SearchFailed, match="private address"):
        follow(settings, web.url("plums"), page_url)
    assert web.requests == []


def test_a_private_page_may_link_within_its_host_but_not_on_to_another(settings, web, hosts):
    hosts["wiki.test"] = ["127.0.0.1"]
    inside = web.url("plums").replace("127.0.0.1", "wiki.test")
    assert follow(settings, inside, "http://wiki.test/").title == "Damson plums"
    onward = served(web, f'<meta http-equiv="refresh" content="0;url={web.url("plums")}">')
    with pytest.raises(SearchFailed, match="private address"):
        follow(settings, onward.replace("127.0.0.1", "wiki.test"), "http://wiki.test/")


def test_a_blocked_site_is_read_only_when_the_reader_says_so(settings, web):
    blocking = replace(settings, blocked_sites=("127.0.0.1",))
    with pytest.raises(SiteBlocked):
        follow(blocking, web.url("plums"))
    assert web.requests == []
    assert follow(blocking, web.url("plums"), allow_blocked=True).title == "Damson plums"


def test_a_link_that_leads_back_to_its_page_cannot_confirm_it(settings, web):
    web.responses["hop"] = Response(status=302, headers={"Location": "/plums"})
    with pytest.raises(SearchFailed, match="the page that you are reading"):
        follow(settings, web.url("hop"), web.url("plums"))
