"""A web address as a document."""

import re
from dataclasses import replace
from urllib.parse import unquote, urlsplit

from whosays.errors import Refused
from whosays.formats import MAX_SOURCE_BYTES
from whosays.formats.content import Content
from whosays.formats.lines import clean_line, join_lines
from whosays.formats.registry import read_content
from whosays.formats.walls import is_wall
from whosays.net.addresses import parse_url
from whosays.net.exchange import without_password
from whosays.net.network import ChosenBy, Network
from whosays.net.reply import Reply
from whosays.retrieve.source_limit import Tally
from whosays.runtime.right_of_way import RIGHT_OF_WAY
from whosays.schema import Document

_MAX_TITLE_CHARS = 300
MAX_SNIPPET_CHARS = 3000
_GAP = re.compile(r"\.{3,}|…")


def read_result(url: str, title: str, network: Network) -> Document:
    """Read the main text of a page that a search found."""
    return network.get_page(url, lambda reply: _document(reply, title, whole=False), "search")


def read_source(url: str, network: Network, chosen_by: ChosenBy, tally: Tally) -> Document:
    """Read all of a page that the reader named, or whose link they asked about."""
    return network.get_page(
        url,
        lambda reply: tally.counted(lambda: _document(reply, "", whole=True)),
        chosen_by,
        MAX_SOURCE_BYTES,
    )


def snippet_document(url: str, title: str, snippet: str) -> Document | None:
    """Return what an engine showed of a page, a line for each piece: joined, they might say something new."""
    text = join_lines(map(clean_line, _GAP.split(snippet[:MAX_SNIPPET_CHARS])))
    try:
        address = without_password(parse_url(url).copy_with(fragment=None))
    except Refused:
        return None
    if not text or is_wall(text):
        return None
    return Document(text, address, clean_line(title)[:_MAX_TITLE_CHARS], snippet=True)


def _document(reply: Reply, fallback_title: str, whole: bool) -> Document:
    address = urlsplit(reply.url)
    name = unquote(address.path.rpartition("/")[2])
    with RIGHT_OF_WAY.taken():
        document = read_content(
            Content(reply.body, name, reply.media_type, reply.charset, is_fetched=True), whole
        )
    title = clean_line(document.title or fallback_title or name or address.netloc)
    return replace(document, url=address._replace(fragment="").geturl(), title=title[:_MAX_TITLE_CHARS])
