"""The parsers against replies and pages saved from the real web."""

import gzip
import json
import re
from collections import Counter
from pathlib import Path
from statistics import mean

import httpx
import pytest

from whosays.errors import Unreadable
from whosays.formats.content import Content
from whosays.formats.registry import read_content
from whosays.net.reply import Reply
from whosays.retrieve.sources import duckduckgo, searxng, wikipedia

DATA = Path(__file__).parents[3] / "shared" / "data"

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="needs the data sets in ../shared/data")


def reply(name):
    return Reply("https://engine.test/", 200, (DATA / "replies" / name).read_bytes())


def test_duckduckgo_results():
    hits = duckduckgo.parse_hits(reply("duckduckgo-results.html"), duckduckgo.new_scraper())
    assert len(hits) == 9
    assert all(hit.title and hit.snippet and hit.url.startswith("https://") for hit in hits)
    assert not any("duckduckgo.com" in hit.url or "rut=" in hit.url for hit in hits)


def test_duckduckgo_challenge_even_with_status_200():
    with pytest.raises(Unreadable, match="challenge"):
        duckduckgo.parse_hits(reply("duckduckgo-challenge.html"), duckduckgo.new_scraper())


def test_searxng_results_beside_suspended_engines():
    hits, failed = searxng.parse_answer(reply("searxng-some-engines-suspended.json"))
    assert (len(hits), failed) == (4, {"duckduckgo", "startpage"})


def test_mediawiki_search_extract_and_errors():
    endpoint = wikipedia.api_endpoint(httpx.URL("https://wiki.test"))
    hits = wikipedia.parse_hits(reply("mediawiki-wikisearch-default.json"), endpoint)
    assert len(hits) == 10
    assert all(hit.snippet and "<span" not in hit.snippet for hit in hits)
    text = wikipedia.parse_extract(reply("mediawiki-wikiextracts-extracts.json"))
    assert "\n# History\n" in text
    assert "\n==" not in text
    assert "# External links" not in text
    with pytest.raises(Unreadable, match="search-title-disabled"):
        wikipedia.parse_hits(reply("mediawiki-wikisearch-what-title.json"), endpoint)
    with pytest.raises(Unreadable, match="no text"):
        wikipedia.parse_extract(reply("mediawiki-pageexistence-exists-false.json"))


def test_every_real_page_with_claim_review_gives_its_claim_and_rating():
    marked = 0
    for path in sorted((DATA / "claimreview").iterdir()):
        html = gzip.decompress(path.read_bytes())
        if path.name == "washington_post.html.gz":
            with pytest.raises(Unreadable, match="teaser"):
                read_content(Content(html, "", "text/html"), whole=False)
            continue
        reviews = read_content(Content(html, "", "text/html"), whole=False).reviews
        print(path.name, reviews)
        assert bool(reviews) == (b"claimReviewed" in html), path.name
        assert all(len(review.claim.split()) >= 4 and "out of" not in review.rating for review in reviews)
        marked += bool(reviews)
    assert marked == 9


def token_f1(found, expected):
    found, expected = (Counter(re.findall(r"\w+", text.lower())) for text in (found, expected))
    return 2 * (found & expected).total() / (found.total() + expected.total())


def test_extraction_of_real_news_pages():
    scores = []
    for name, page in json.loads((DATA / "pages" / "expected.json").read_bytes()).items():
        html = gzip.decompress((DATA / "pages" / f"{name}.html.gz").read_bytes())
        scores.append(token_f1(read_content(Content(html, "", "text/html"), whole=False).text, page["text"]))
    print(f"Mean token F1 {mean(scores):.3f} on {len(scores)} pages; lowest {min(scores):.2f}")
    assert mean(scores) >= 0.95
