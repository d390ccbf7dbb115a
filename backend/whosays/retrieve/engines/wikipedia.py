"""Wikipedia, or any MediaWiki with TextExtracts: a search, then one request for each article's text."""

import re
from typing import Any
from urllib.parse import quote

import httpx

from whosays.retrieve.engines.base import Engine, Hit, configured_url, json_object
from whosays.retrieve.files.lines import clean_line, heading, join_lines
from whosays.retrieve.net.exchange import Reply, without_password
from whosays.retrieve.net.network import USER_AGENT, Network
from whosays.retrieve.queries import keyword_queries
from whosays.retrieve.unreadable import Unreadable
from whosays.types import Document

_HEADING = re.compile(r"={2,6} ?([^=].*?) ?={2,6}")
# These sections list titles of other works, which read like statements but are not.
_BACK_MATTER = frozenset({"see also", "references", "further reading", "external links"})


class Wikipedia(Engine):
    name = "wikipedia"
    label = "Wikipedia"
    # Wikimedia asks for no more than three requests at a time.
    pages = 3

    def queries(self, claim: str) -> list[str]:
        return keyword_queries(claim)

    def search(self, query: str, network: Network) -> list[Hit]:
        endpoint = api_endpoint(self.settings.wikipedia_url)
        url = _query_url(endpoint, list="search", srsearch=query, srlimit=str(self.pages))
        titles = network.ask_engine(url, parse_titles, self._user_agent())
        return [Hit(article_url(endpoint, title), title) for title in titles]

    def read(self, hit: Hit, network: Network) -> Document:
        endpoint = api_endpoint(self.settings.wikipedia_url)
        url = _query_url(endpoint, prop="extracts", explaintext="1", redirects="1", titles=hit.title)
        text = network.ask_engine(url, parse_extract, self._user_agent())
        return Document(text, hit.url, clean_line(hit.title))

    def _user_agent(self) -> str:
        contact = quote(self.settings.contact.strip(), safe=" @:/;,+?=&%")
        return f"{USER_AGENT} ({contact})" if contact else USER_AGENT


def api_endpoint(address: str) -> httpx.URL:
    site = configured_url(address, "WHOSAYS_WIKIPEDIA_URL")
    path = site.path.rstrip("/")
    return site.copy_with(path=path if path.endswith(".php") else path.removesuffix("/w") + "/w/api.php")


def article_url(endpoint: httpx.URL, title: str) -> str:
    root = endpoint.path.rpartition("/")[0].removesuffix("/w")
    site = without_password(endpoint.copy_with(path=root + "/", query=None, fragment=None))
    return site + "wiki/" + quote(title.replace(" ", "_"), safe="/:(),'!", errors="replace")


def _query_url(endpoint: httpx.URL, **parameters: str) -> httpx.URL:
    return endpoint.copy_merge_params(
        {"action": "query", **parameters, "format": "json", "formatversion": "2"}
    )


def parse_titles(reply: Reply) -> list[str]:
    return [str(page["title"]) for page in _listed(reply, "search") if page.get("title")]


def parse_extract(reply: Reply) -> str:
    extract = next((str(page["extract"]) for page in _listed(reply, "pages") if page.get("extract")), "")
    lines = []
    in_back_matter = False
    for line in map(clean_line, extract.splitlines()):
        if section := _HEADING.fullmatch(line):
            if not line.startswith("==="):
                in_back_matter = section[1].lower() in _BACK_MATTER
            line = heading(section[1])
        if not in_back_matter:
            lines.append(line)
    if not any(lines):
        raise Unreadable("the article has no text")
    return join_lines(lines)


def _listed(reply: Reply, key: str) -> list[dict[str, Any]]:
    if reply.status == 429:
        advice = "Wikipedia allows more once WHOSAYS_CONTACT holds your email address or site."
        raise Unreadable("too many requests (HTTP 429)", advice)
    answer = json_object(reply)
    # Errors come with HTTP 200.
    if error := answer.get("error"):
        code = error.get("code") if isinstance(error, dict) else error
        raise Unreadable(f"it reported the error {clean_line(str(code))[:60]}")
    if not answer.keys() & {"query", "batchcomplete"}:
        raise Unreadable("its answer is not MediaWiki's", "Check WHOSAYS_WIKIPEDIA_URL.")
    listed = answer.get("query", {}).get(key, [])
    # Format version 1 keys pages by their id.
    return list(listed.values() if isinstance(listed, dict) else listed)
