"""A SearXNG server, usually the reader's own, through its JSON format."""

import httpx

from whosays.retrieve.engines.base import Engine, Hit, configured_url, json_object
from whosays.retrieve.net.exchange import Reply
from whosays.retrieve.net.network import Network
from whosays.retrieve.unreadable import Unreadable
from whosays.types import Query


class SearXNG(Engine):
    name = "searxng"
    label = "SearXNG"

    @property
    def address(self) -> str:
        return self.settings.searxng_url

    def search(self, query: str, network: Network) -> list[Hit]:
        return network.ask_engine(search_url(self.address, query), parse_hits, Query(self.name, query))


def search_url(address: str, query: str) -> httpx.URL:
    site = configured_url(address, "WHOSAYS_SEARXNG_URL")
    path = site.path.rstrip("/").removesuffix("/search") + "/search"
    return site.copy_with(path=path).copy_merge_params({"q": query, "format": "json"})


def parse_hits(reply: Reply) -> list[Hit]:
    if reply.status == 403:
        raise Unreadable("access denied (HTTP 403)", "Add json to search.formats in its settings.yml.")
    answer = json_object(reply)
    results = answer.get("results")
    if not isinstance(results, list):
        raise Unreadable("its answer has no list of results")
    if not results and answer.get("unresponsive_engines"):
        raise Unreadable("the engines behind it did not answer")
    return [
        Hit(result["url"], str(result.get("title") or ""), str(result.get("content") or ""))
        for result in results
        if isinstance(result, dict) and isinstance(result.get("url"), str)
    ]
