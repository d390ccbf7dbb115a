"""Readers' comments, which stand on a page but are not its voice."""

import re
from itertools import takewhile

from lxml.html import HtmlElement

from whosays.formats.hidden import drop
from whosays.formats.lines import clean_line
from whosays.formats.markup import HEADINGS, text_lines

_HOLDERS = frozenset("div section ol ul li aside article details dl blockquote footer p table".split())
_READERS = r"(?:users?|readers?|visitors?|customers?|community|your)['’]?s?"
_WORD_OF_NAME = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
# Spares most names the slower tests.
_MAY_NAME_COMMENTS = re.compile("omm?ent|disq|dsq|repl|ugc|talkb|guestb|review|respons|react|posts?$", re.I)
_PLAIN_NAME = re.compile(
    rf"(?:(?:{_READERS}|article|post|blog|wp block|fb) ?)?comments?"
    r"(?: ?(?:list|section|area|thread|container|body|wrapper|content|text))?|disqus thread"
)
_LOOSE_NAME = re.compile(
    r"\b(?:comments?(?:list|box|s?area)?|commentaires?|kommentare?|comentarios?|disqus|dsq|repl(?:y|ies)|ugc"
    rf"|talkback|guestbook|{_READERS} (?:reviews?|responses?|posts?|reactions?))\b"
)
# What an article says of itself, and the comments of its own writers.
_NOT_READERS = re.compile(
    r"\b(?:has|no|with|tag|category|section|tone|type|open|closed|enabled|allow|editors?|editorial|expert"
    r"|analyst"
    r"|official|inspector|author|hljs|token|code)\b"
)
_READERS_HEADING = re.compile(
    rf"(?:{_READERS}|top|latest|recent|all|\d[\d,]*|one) (?:comments?|reviews|repl(?:y|ies))"
    r"(?: (?:on|to) .*)?"
    r"|(?:\d[\d,]*|one) (?:responses?|thoughts?) (?:on|to) [“\"‘'].*|comments ?\(?\d+\)?|"
    r"(?:discussion|responses|replies) \(\d+\)"
    r"|(?:leave|add|post) a (?:comment|reply)|join the (?:conversation|discussion)|have your say"
    rf"|what (?:our )?{_READERS} (?:say|said|are saying|think)|{_READERS} "
    r"(?:respond|responses|reactions|views)"
)
# A report may have these too, so they count only above something that looks posted.
_DOUBTFUL_HEADING = re.compile(r"comments?|discussion|responses|replies|conversation|feedback|reviews")
_POSTED = re.compile(
    r"\b[Pp]osted (?:by|on|at)\b|\b(?:says|wrote|writes|commented):|\d+ ?"
    r"(?:minute|hour|day|week|month|year)s? ago\b"
    r"|^(?:# )?(?:Reply\b|@\w{3}|[a-z_]{3,}\d{2,4}\b)"
)
_SPEAKER = re.compile(r"[A-Z][\w.]+(?: [A-Z][\w.]*)?(?: from \w+)?: ")
_THREAD_NAME = re.compile(r"(?:^| )(?:discussion|thread|conversation|responses)(?: |$)")
_POSTER = ".//*[contains(@class, 'avatar') or contains(@class, 'username') or contains(@class, 'user-name')]"
_BYLINE = f"{_POSTER} | .//time[ancestor::article[not(.//h1)] or ancestor::li]"
_MAX_BYLINE_CHARS = 60
_ARTICLE = ".//h1 | descendant-or-self::*[@itemprop='articleBody'] | .//main"
_MIN_PROSE_CHARS = 25


def drop_comments(page: HtmlElement) -> None:
    follows_prose = False
    for element in list(page.iter("*")):
        if element.tag in HEADINGS:
            if follows_prose and element.tag != "h1":
                _drop_section_of_readers(element)
        # Opinion pages file the article itself under "comment".
        elif _is_named_as_comments(element, follows_prose) and not element.xpath(_ARTICLE):
            drop(element)
        elif not follows_prose and element.tag != "a":
            follows_prose = len((element.text or "").strip()) >= _MIN_PROSE_CHARS or element.tag == "table"


def _is_named_as_comments(element: HtmlElement, follows_prose: bool) -> bool:
    is_custom = "-" in element.tag
    if not is_custom and not (element.attrib and element.tag in _HOLDERS):
        return False
    if element.get("itemprop") == "comment" or "Comment" in element.get("itemtype", ""):
        return True
    written = [
        element.tag,
        *(element.get(key, "") for key in ("id", "aria-label", "data-testid", "data-component")),
    ]
    names = filter(_MAY_NAME_COMMENTS.search, written + element.get("class", "").split())
    is_named = any(
        _PLAIN_NAME.fullmatch(name)
        or (follows_prose and _LOOSE_NAME.search(name) and not _NOT_READERS.search(name))
        for name in (" ".join(_WORD_OF_NAME.findall(name)).lower() for name in names)
    )
    if not is_named and follows_prose and _THREAD_NAME.search(f"{element.get('id')} {element.get('class')}"):
        is_named = bool(element.xpath(_POSTER))
    # A table of data may have a column for remarks.
    return is_named and not element.xpath("parent::td/ancestor::table[1]//th")


def _drop_section_of_readers(title: HtmlElement) -> None:
    words = clean_line(title.text_content()).lower().rstrip(":")
    is_sure = _READERS_HEADING.fullmatch(words)
    if not (is_sure or _DOUBTFUL_HEADING.fullmatch(words)):
        return
    ranks = HEADINGS[: HEADINGS.index(title.tag) + 1]
    # The heading may be wrapped, perhaps with a count or a button.
    for parent in list(title.iterancestors()):
        if (
            len(parent) > 3
            or parent.find(".//p") is not None
            or len(clean_line(parent.text_content())) >= len(words) + 20
        ):
            break
        title = parent
    section = list(takewhile(lambda each: next(each.iter(*ranks), None) is None, title.itersiblings()))
    # Under "Comments", a list of "Ada: …" is a thread.
    items = (item for each in section for item in each.iter("li", "blockquote") if words == "comments")
    is_thread = sum(bool(_SPEAKER.match(item.text_content().strip())) for item in items) > 1
    if is_sure or is_thread or any(map(_looks_posted, section)):
        for element in (title, *section):
            drop(element)
            element.tail = None


def _looks_posted(element: HtmlElement) -> bool:
    """Whether it has a byline. A paper's discussion may say "ten years ago" too, but in a sentence."""
    bylines = (line for line in text_lines(element) if len(line) <= _MAX_BYLINE_CHARS and line[-1] != ".")
    return bool(element.xpath(_BYLINE)) or any(map(_POSTED.search, bylines))
