"""A web page's title, date and text: its article where it has one, else what it shows."""

import copy
import datetime as dt
import re
import threading
import warnings

import htmldate
from lxml.html import HtmlElement

from whosays.errors import Unreadable
from whosays.formats.content import Content
from whosays.formats.hidden import drop
from whosays.formats.lines import clean_line, join_lines
from whosays.formats.markup import parse_html, prepare, text_lines
from whosays.formats.refresh import follow_refresh
from whosays.formats.reviews import read_reviews
from whosays.formats.walls import (
    drop_consent_notices,
    is_marked_paid,
    is_paywalled,
    is_wall,
    refuse_shell,
    without_walls,
)
from whosays.runtime.interrupting import holding_until_cancelled
from whosays.schema import Document

# trafilatura's downloader, which is never used here, warns on import that it cannot use SOCKS.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")
import trafilatura  # noqa: E402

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
_COMMENTS = re.compile(
    r"(?:(?:user|reader|article|post)s?[-_]?)?comments?"
    r"(?:[-_]{0,2}(?:list|section|area|thread|container|body|wrapper|content|text))?|disqus_thread",
    re.I,
)
# lxml has crashed whole processes when trafilatura ran on several threads.
_EXTRACTING = threading.Lock()


def read(content: Content, whole: bool) -> Document:
    html = content.text
    if not whole and html.count("<") > _MAX_RESULT_TAGS:
        raise Unreadable("it has too much markup")
    page = parse_html(html)
    is_ordinary = page.xpath("count(//*)") <= _MAX_ARTICLE_ELEMENTS and not page.xpath(_TOO_DEEP_FOR_ARTICLE)
    if content.is_fetched:
        follow_refresh(page)
    title, reviews = _title(page), read_reviews(page)
    with holding_until_cancelled(_EXTRACTING, "htmldate"):
        published = _published(page) if is_ordinary else None
    prepare(page)
    _drop_comments(page)
    if whole and content.is_fetched:
        _refuse_wall(copy.deepcopy(page), html, is_ordinary)
    text = _source_text(page, is_ordinary) if whole else _result_text(page, is_ordinary)
    return Document(text, title=title, published=published, reviews=reviews)


def _refuse_wall(page: HtmlElement, html: str, is_ordinary: bool) -> None:
    """A source keeps its menus and footers, which would pass for content, so it is also read as a result."""
    if is_marked_paid(html) or any(map(is_wall, text_lines(page))):
        _result_text(page, is_ordinary, is_marked_paid(html))
    refuse_shell(_visible_text(page, without=("nav", "footer")), html)


def _source_text(page: HtmlElement, is_ordinary: bool) -> str:
    article = _article(page) if is_ordinary and page.xpath(_ARTICLE_MARKS) else ""
    visible = _visible_text(page, without=("nav",))
    is_most = len(article) >= max(_MIN_SOURCE_ARTICLE_CHARS, _MIN_SOURCE_ARTICLE_SHARE * len(visible))
    return article if is_most else visible


def _result_text(page: HtmlElement, is_ordinary: bool, is_paid: bool = False) -> str:
    drop_consent_notices(page)
    # Asked before extraction, which drops the request to pay and keeps the teaser.
    paywalled = is_paid or is_paywalled(page)
    text = _article(page) if is_ordinary else ""
    if len(text) < _MIN_ARTICLE_CHARS:
        text = _visible_text(page, without=("nav", "aside", "footer"))
    return without_walls(text, paywalled)


def _article(page: HtmlElement) -> str:
    with holding_until_cancelled(_EXTRACTING, "trafilatura"):
        found = trafilatura.bare_extraction(page, include_comments=False, fast=True)
    return join_lines(text_lines(found.body)) if isinstance(found, trafilatura.settings.Document) else ""


def _visible_text(page: HtmlElement, without: tuple[str, ...]) -> str:
    for element in list(page.iter(*without)):
        drop(element)
    # The parser leaves elements that it does not know in the head, though a browser shows them.
    for head in page.iter("head"):
        head.tag = "div"
    return join_lines(text_lines(page))


def _drop_comments(page: HtmlElement) -> None:
    for element in list(page.iter("div", "section", "ol", "ul", "li", "aside", "article")):
        names = [element.get("id", ""), *element.get("class", "").split()]
        is_comment = any(map(_COMMENTS.fullmatch, names)) or element.get("itemtype", "").endswith("/Comment")
        # Opinion pages file the article itself under "comment".
        if is_comment and element.find(".//h1") is None:
            drop(element)


def _title(page: HtmlElement) -> str:
    social = page.find(".//meta[@property='og:title']")
    elements = (page.find("*/title"), page.find(".//h1"))
    titles = ["" if social is None else social.get("content", "")]
    titles += [element.text_content() for element in elements if element is not None]
    return next(filter(None, map(clean_line, titles)), "")


def _published(page: HtmlElement) -> dt.date | None:
    found = htmldate.find_date(page, extensive_search=False, original_date=True)
    return dt.date.fromisoformat(found) if found else None
