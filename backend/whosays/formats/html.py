"""A web page's title, date and text: its article where it has one, else what it shows."""

import copy
import datetime as dt
import re
from dataclasses import replace
from html import unescape

import htmldate
from lxml.html import HtmlElement

from whosays.errors import Unreadable
from whosays.formats.article import EXTRACTING, article_blocks
from whosays.formats.blocks import Block, Paragraph, document_of
from whosays.formats.comments import drop_comments
from whosays.formats.content import Content
from whosays.formats.grids import with_captions
from whosays.formats.hidden import drop
from whosays.formats.lines import clean_line
from whosays.formats.markup import blocks_of, drop_controls, parse_html, show, shown_blocks, text_lines
from whosays.formats.refresh import follow_refresh
from whosays.formats.reviews import read_reviews
from whosays.formats.walls import drop_consent_notices, gate_of, is_wall, refuse_shell, refuse_wall
from whosays.runtime.interrupting import holding_until_cancelled
from whosays.schema import Document

_MAX_RESULT_TAGS = 200_000
# Beyond these trafilatura takes many seconds or runs out of stack, so the visible text stands in.
_MAX_ARTICLE_ELEMENTS = 20_000
_TOO_DEEP_FOR_ARTICLE = "/*" * 150
# Below this trafilatura turns to fallbacks that run headings and paragraphs together.
_MIN_ARTICLE_CHARS = 300
# A source loses its other text only to an article that is long, and most of the page.
_MIN_SOURCE_ARTICLE_CHARS = 1500
_MIN_SOURCE_ARTICLE_SHARE = 0.5
_ARTICLE_MARKS = "//article | //meta[@property='og:type' and @content='article']"
_MAX_REQUEST_CHARS = 120
_MARKUP_OR_TEXT = re.compile(
    r"<(script|style)\b.*?(?:</\1|\Z)|<!--.*?(?:-->|\Z)|<[^>]*|>?(?P<text>[^<]{1,100000})", re.I | re.S
)


def read(content: Content, whole: bool) -> Document:
    html = content.text
    if not whole and html.count("<") > _MAX_RESULT_TAGS:
        raise Unreadable("it has too much markup")
    if len(html) > content.max_characters:
        _refuse_long_text(content)
    page = parse_html(html)
    is_ordinary = page.xpath("count(//*)") <= _MAX_ARTICLE_ELEMENTS and not page.xpath(_TOO_DEEP_FOR_ARTICLE)
    if content.is_fetched:
        follow_refresh(page)
    title, reviews = _title(page), read_reviews(page)
    with holding_until_cancelled(EXTRACTING, "htmldate"):
        published = _published(page) if is_ordinary else None
    is_article = bool(page.xpath(_ARTICLE_MARKS))
    show(page)
    # The parser leaves elements that it does not know in the head, though a browser shows them.
    for head in page.iter("head"):
        head.tag = "div" if head.text_content().strip() else "head"
    drop_comments(page)
    gate = gate_of(page, text_lines(page) if is_ordinary else [], html, title, content.is_fetched)
    drop_controls(page)
    drop_consent_notices(page, by_wording=not whole or bool(gate))
    needs_article = is_ordinary and (not whole or is_article or gate.wants_payment)
    article = article_blocks(page, list(shown_blocks(page))) if needs_article else []
    if gate or not whole:
        main = article if _size(article) >= _MIN_ARTICLE_CHARS else _main_blocks(copy.deepcopy(page))
        # A fact-checker's ruling in the markup is whole, however little of its article is shown.
        if is_ordinary and not reviews:
            refuse_wall(gate, main)
    blocks = _source_blocks(page, article if is_article else []) if whole else _without_requests(main)
    document = document_of(with_captions(blocks))
    if content.is_fetched and whole:
        refuse_shell(document_of(_visible(page, "footer")).text, html)
    return replace(document, title=title, published=published, reviews=reviews)


def _refuse_long_text(content: Content) -> None:
    """Count before parsing, since the tree takes ten times the memory of the file."""
    characters = 0
    for piece in _MARKUP_OR_TEXT.finditer(content.text):
        if text := piece["text"]:
            content.refuse_longer(characters := characters + len("".join(unescape(text).split())))


def _source_blocks(page: HtmlElement, article: list[Block]) -> list[Block]:
    visible = _visible(page, "nav")
    is_most = _size(article) >= max(_MIN_SOURCE_ARTICLE_CHARS, _MIN_SOURCE_ARTICLE_SHARE * _size(visible))
    return article if is_most else visible


def _main_blocks(page: HtmlElement) -> list[Block]:
    """Return all but the surroundings. An aside stays if it has the headline, or all of the text."""
    with_asides = _visible(page, "nav", "footer")
    for aside in page.xpath("//aside[.//h1]"):
        aside.tag = "div"
    blocks = _visible(page, "aside")
    return blocks if any(isinstance(block, Paragraph) for block in blocks) else with_asides


def _visible(page: HtmlElement, *without: str) -> list[Block]:
    for element in list(page.iter(*without)):
        drop(element)
    return blocks_of(page)


def _without_requests(blocks: list[Block]) -> list[Block]:
    return [
        block
        for block in blocks
        if not (
            isinstance(block, Paragraph) and len(block.text) <= _MAX_REQUEST_CHARS and is_wall(block.text)
        )
    ]


def _size(blocks: list[Block]) -> int:
    return len(document_of(blocks).text)


def _title(page: HtmlElement) -> str:
    social = page.find(".//meta[@property='og:title']")
    elements = (page.find("*/title"), page.find(".//h1"))
    titles = ["" if social is None else social.get("content", "")]
    titles += [element.text_content() for element in elements if element is not None]
    return next(filter(None, map(clean_line, titles)), "")


def _published(page: HtmlElement) -> dt.date | None:
    found = htmldate.find_date(page, extensive_search=False, original_date=True)
    return dt.date.fromisoformat(found) if found else None
