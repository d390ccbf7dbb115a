"""DuckDuckGo's HTML page, through ddgs, whose client passes for a browser.

This uses ddgs's engine itself. `DDGS.text` would fall back to other engines that the reader never chose,
report a block as "no results", and damage addresses by percent-decoding them.
"""

from typing import Any
from urllib.parse import parse_qs, urlsplit

from whosays.retrieve.engines.base import Engine, Hit, configured_url
from whosays.retrieve.net.exchange import NO_ANSWER, Reply
from whosays.retrieve.net.network import Network, require_success
from whosays.retrieve.unreadable import Unreadable
from whosays.text.decoding import decode_text

_CHALLENGE = "//*[contains(@class, 'anomaly-modal') or @id='challenge-form']"
_RESULT_LIST = "//*[@id='links' or contains(@class, 'no-results')]"
_ADVERT = "ancestor-or-self::*[contains(@class, 'result--ad')]"


class DuckDuckGo(Engine):
    name = "duckduckgo"
    label = "DuckDuckGo"

    def search(self, query: str, network: Network) -> list[Hit]:
        scraper = new_scraper()
        url = str(
            configured_url(self.settings.duckduckgo_url or scraper.search_url, "WHOSAYS_DUCKDUCKGO_URL")
        )
        return network.ask_engine_with(
            url, lambda timeout: _send(scraper, url, query, timeout), lambda reply: parse_hits(reply, scraper)
        )


def new_scraper() -> Any:
    """Return a fresh ddgs engine, so that no cookie links one query to the next."""
    from ddgs.engines import ENGINES

    if "duckduckgo" not in ENGINES["text"]:
        raise Unreadable("the installed ddgs has no DuckDuckGo engine", "Reinstall whosays.")
    return ENGINES["text"]["duckduckgo"]()


def _send(scraper: Any, url: str, query: str, timeout: float) -> Reply:
    from ddgs.exceptions import DDGSException, TimeoutException

    form = scraper.build_payload(query=query, region="us-en", safesearch="moderate", timelimit=None)
    try:
        response = scraper.http_client.post(url, data=form, timeout=timeout, follow_redirects=False)
    except TimeoutException:
        raise Unreadable(NO_ANSWER) from None
    except DDGSException:
        raise Unreadable("no connection") from None
    return Reply(url, response.status_code, response.content)


def parse_hits(reply: Reply, scraper: Any) -> list[Hit]:
    page = scraper.extract_tree(decode_text(reply.body).strip() or "<html></html>")
    if reply.status == 202 or page.xpath(_CHALLENGE):
        raise Unreadable("it sent a challenge page", "It usually lifts such a block within an hour.")
    require_success(reply)
    hits = []
    for item in page.xpath(scraper.items_xpath):
        # ddgs takes the link from the snippet, which some results lack.
        links = item.xpath(scraper.elements_xpath["href"]) or item.xpath("./h2/a/@href")
        if links and not item.xpath(_ADVERT) and (url := _destination(links[0])):
            hits.append(Hit(url, " ".join("".join(item.xpath(scraper.elements_xpath["title"])).split())))
    if not hits and not page.xpath(_RESULT_LIST):
        raise Unreadable("it sent something that is not a page of results")
    return hits


def _destination(link: str) -> str:
    """Skip DuckDuckGo's click counter. Its other links to itself are adverts, and give ""."""
    if not link.removeprefix("https:").startswith("//duckduckgo.com/"):
        return str(link)
    target = parse_qs(urlsplit(link).query).get("uddg", [""])[0]
    return _destination(target) if target else ""
