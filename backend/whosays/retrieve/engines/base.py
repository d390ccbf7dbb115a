"""What the search asks of an engine, and the parts that engines share."""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

import httpx

from whosays.retrieve.net.addresses import parse_url
from whosays.retrieve.net.exchange import Reply
from whosays.retrieve.net.network import Network, require_success
from whosays.retrieve.pages import read_result
from whosays.retrieve.queries import plain_query
from whosays.retrieve.unreadable import Unreadable
from whosays.settings import Settings, SourceName
from whosays.types import Document


@dataclass(frozen=True)
class Hit:
    url: str
    title: str


class Engine(ABC):
    name: ClassVar[SourceName]
    label: ClassVar[str]
    # How many of its hits are read.
    pages: ClassVar[int] = 6

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def queries(self, claim: str) -> list[str]:
        """Return the queries to try, in order, until there are enough hits."""
        return [plain_query(claim)]

    @abstractmethod
    def search(self, query: str, network: Network) -> list[Hit]:
        """Return the hits, best first. Raise Unreadable if the engine did not really search."""

    def read(self, hit: Hit, network: Network) -> Document:
        return read_result(hit.url, hit.title, network)


def configured_url(address: str, variable: str) -> httpx.URL:
    try:
        return parse_url(address.strip())
    except Unreadable as problem:
        cause = f"its address is {problem.cause}" if address else "it has no address"
        raise Unreadable(cause, f"Set {variable}.") from None


def json_object(reply: Reply) -> dict[str, Any]:
    try:
        answer = json.loads(require_success(reply).body)
    except (ValueError, RecursionError):
        answer = None
    if not isinstance(answer, dict):
        raise Unreadable("it sent a challenge page or something else that is not an answer")
    return answer
