"""Remove what a browser would not show, or would strike out. Such text must not become a quote.

This knows inline styles, simple rules in `<style>`, and common class names; it fetches no style sheet.
"""

import re
from itertools import islice

from lxml.html import HtmlElement

from whosays.formats.css import StyleSheet, compact

_NEVER_SHOWN = frozenset("script style template noscript object canvas audio video datalist title".split())
_HIDING_CLASSES = frozenset("hidden hide invisible d-none is-hidden".split())
_FOR_SCREEN_READERS = re.compile(
    r"(?:^|[\s_-])(?:sr-only|visually-?hidden|screen-?reader(?:-text|-only)?)(?:\s|$)"
)
_STRIKING_CLASSES = re.compile(
    r"(?:^|\s)(?:[\w-]*line-through|strike(?:-?through|-?out)?|struck(?:-out)?)(?:\s|$)"
)
_STRIKING_STYLE = re.compile(r"text-decoration(?:-line)?:[^;]*line-through")
# As in "hidden md:block" and "d-none d-md-block": hidden on telephones only.
_SHOWN_WHEN_WIDE = re.compile(r"(?:\b(?:sm|md|lg|xl):|\bd-(?:sm|md|lg|xl)-)(?:block|flex|inline|grid|table)")
_HIDING_STYLE = re.compile(
    r"(?:^|;)(?:display:none|visibility:(?:hidden|collapse)|opacity:0?\.?0+|color:transparent"
    r"|font-size:(?:0?\.?0+[a-z%]*|[01](?:\.\d+)?p[xt])|(?:left|top|text-indent|margin-left):-\d{4,}[a-z]*"
    r"|(?:left|top|text-indent):-999[a-z]*|transform:scale\(0\)|clip:rect\([01px,]+\))(?:!important)?(?:;|$)"
)
_COLLAPSED = re.compile(r"(?:^|;)(?:max-)?(?:height|width):[01](?:px)?(?:!important)?(?:;|$)")
_COLOUR = re.compile(r"(?:^|;)color:([^;!]+)")
_BACKGROUND = re.compile(r"(?:^|;)background(?:-color)?:([^;!]+)")
_MAX_BACKGROUND_DISTANCE = 20
_WHITE = frozenset({"white", "#fff", "#ffffff", "rgb(255,255,255)"})


class Visibility:
    def __init__(self, page: HtmlElement, sheet: StyleSheet) -> None:
        self._hiding = sheet.selecting(_hides_for_good, undone_by="display:", is_simple=True)
        self._striking = sheet.selecting(_STRIKING_STYLE.search, undone_by="text-decoration:")
        # White text is hidden only where nothing could have made the page another colour.
        self._is_plain_page = not page.xpath("//link[@rel='stylesheet']") and "background" not in sheet.text

    def is_hidden(self, element: HtmlElement) -> bool:
        if element.tag in _NEVER_SHOWN or (element.tag == "dialog" and element.get("open") is None):
            return True
        # Pages hide their whole body until their scripts have run.
        if not element.attrib or element.tag in ("html", "body"):
            return False
        # React streams a page's content in hidden blocks "S:0", "S:1", and then shows them.
        if element.get("hidden", "until-found") != "until-found" and not element.get("id", "").startswith(
            "S:"
        ):
            return True
        if style := compact(element.get("style", "")):
            if _hides(style) or _matches_background(element, style, self._is_plain_page):
                return True
            if "display:" in style:
                return False
        classes = element.get("class", "")
        if _SHOWN_WHEN_WIDE.search(classes):
            return False
        is_named = not _HIDING_CLASSES.isdisjoint(classes.split()) or is_for_screen_readers(element)
        return is_named or element in self._hiding

    def is_struck(self, element: HtmlElement) -> bool:
        return (
            element.tag in ("del", "s", "strike")
            or bool(_STRIKING_STYLE.search(compact(element.get("style", ""))))
            or bool(_STRIKING_CLASSES.search(element.get("class", "")))
            or element in self._striking
        )


def is_for_screen_readers(element: HtmlElement) -> bool:
    return bool(_FOR_SCREEN_READERS.search(element.get("class", "").lower()))


def drop_hidden(page: HtmlElement, visibility: Visibility) -> None:
    # All are judged first, since a rule may name an element by what it stands in.
    for element, is_struck in [
        (each, is_struck)
        for each in page.iter("*")
        if (is_struck := visibility.is_struck(each)) or each.tag == "svg" or visibility.is_hidden(each)
    ]:
        if is_struck and element.tag in ("td", "th"):
            # The cell keeps its place in the row.
            element.text = None
            del element[:]
        else:
            drop(element)


def drop(element: HtmlElement) -> None:
    """Empty an element and leave it as a bare span: removing many siblings takes quadratic time."""
    element.clear(keep_tail=True)
    element.tag = "span"


def _hides_for_good(style: str) -> bool:
    """A rule with a transition hides its text only to fade it in."""
    return _hides(style) and not re.search("transition|animation", style)


def _hides(style: str) -> bool:
    return bool(_HIDING_STYLE.search(style) or ("overflow:hidden" in style and _COLLAPSED.search(style)))


def _matches_background(element: HtmlElement, style: str, is_plain_page: bool) -> bool:
    colour = _COLOUR.search(style)
    if not colour:
        return False
    for holder in (element, *islice(element.iterancestors(), _MAX_BACKGROUND_DISTANCE)):
        found = _BACKGROUND.search(compact(holder.get("style", "")))
        if background := found[1] if found else holder.get("bgcolor", "").lower():
            return background == colour[1] or {background, colour[1]} <= _WHITE
    return is_plain_page and colour[1] in _WHITE
