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
from whosays.formats.markup import blocks_of, drop_controls, parse_html, show, text_lines
from whosays.formats.refresh import follow_refresh
from whosays.formats.reviews import read_reviews
from whosays.formats.walls import (
    Gate,
    drop_named_notices,
    drop_worded_notices,
    gate_of,
    is_wall,
    refuse_shell,
    refuse_wall,
)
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
_MIN_ASIDE_SHARE = 0.8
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
    is_article = is_ordinary and bool(page.xpath(_ARTICLE_MARKS))
    show(page)
    drop_comments(page)
    # A fact-checker's ruling in the markup is whole, however little of its article is shown.
    may_be_wall = is_ordinary and not reviews
    gate = gate_of(page, text_lines(page), html, title, content.is_fetched) if may_be_wall else Gate()
    drop_controls(page)
    drop_named_notices(page)
    if gate and whole:
        # A source keeps its footers and side columns, which would pass for content.
        refuse_wall(gate, _result_blocks(copy.deepcopy(page), seeks_article=gate.wants_payment))
    if whole:
        blocks = _source_blocks(page, is_article)
        if content.is_fetched:
            refuse_shell(document_of(_visible(page, "footer")).text, html)
    else:
        blocks = _result_blocks(page, seeks_article=is_ordinary)
        refuse_wall(gate, blocks)
        blocks = _without_requests(blocks)
    return replace(document_of(with_captions(blocks)), title=title, published=published, reviews=reviews)


def _refuse_long_text(content: Content) -> None:
    """Count before parsing, since the tree takes ten times the memory of the file."""
    characters = 0
    for piece in _MARKUP_OR_TEXT.finditer(content.text):
        if text := piece["text"]:
            content.refuse_longer(characters := characters + len("".join(unescape(text).split())))


def _source_blocks(page: HtmlElement, is_article: bool) -> list[Block]:
    article = article_blocks(page, is_source=True) if is_article else []
    visible = _visible(page, "nav")
    is_most = _size(article) >= max(_MIN_SOURCE_ARTICLE_CHARS, _MIN_SOURCE_ARTICLE_SHARE * _size(visible))
    return article if is_most else visible


def _result_blocks(page: HtmlElement, seeks_article: bool) -> list[Block]:
    drop_worded_notices(page)
    _promote_asides(page)
    article = article_blocks(page, is_source=False) if seeks_article else []
    return article if _size(article) >= _MIN_ARTICLE_CHARS else _visible(page, "nav", "aside", "footer")


def _promote_asides(page: HtmlElement) -> None:
    """What has the headline, or most of the paragraphs, is the article, whatever it is called."""
    whole = _paragraph_chars(page)
    for aside in page.xpath("//aside[not(ancestor::aside)]"):
        if aside.find(".//h1") is not None or _paragraph_chars(aside) > _MIN_ASIDE_SHARE * whole:
            aside.tag = "div"
            aside.set("class", "")


def _paragraph_chars(element: HtmlElement) -> int:
    return sum(len(paragraph.text_content().strip()) for paragraph in element.iter("p"))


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
