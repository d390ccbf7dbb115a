"""Sets the stand-in web up for one claim: eight results, of which one has the evidence and one hangs."""

import gzip
from pathlib import Path

from tools.cases import Row
from tools.standin import Article, Response, StandInWeb

ROUND_TRIP_SECONDS = 0.3
PAGES = 8
# No more of one engine's hits are read, so a second engine lists the rest.
_FROM_FIRST_ENGINE = 6


def real_pages(data: Path) -> list[Path]:
    return sorted((data / "pages").glob("*.html.gz"))


def serve_results(web: StandInWeb, row: Row, number: int, pages: list[Path]) -> None:
    """Each `number` gets other pages, at other addresses."""
    slugs = [f"claim-{number}-page-{place}" for place in range(PAGES)]
    documents = row["documents"]
    text = "\n".join(document["text"] for document in documents)
    web.responses[slugs[0]] = Response(Article("", documents[0]["title"], text).page().encode())
    for place, slug in enumerate(slugs[1:-1]):
        page = pages[(number * (PAGES - 2) + place) % len(pages)]
        web.responses[slug] = Response(gzip.decompress(page.read_bytes()))
    web.faults[slugs[-1]] = "stall"
    web.extra_hits = [web.url(slug) for slug in slugs[:_FROM_FIRST_ENGINE]]
    rest = [{"url": web.url(slug), "title": "A listed page"} for slug in slugs[_FROM_FIRST_ENGINE:]]
    web.responses["searxng"] = Response.of_json({"results": rest})
    web.delays = dict.fromkeys(("duckduckgo", "searxng", *slugs), ROUND_TRIP_SECONDS)
