"""Challenges, log-in pages, cookie notices and paywalls, which a site shows in place of what it has to say.

A wall tells its reader to do something, and says little else. A text that only mentions one is not a wall.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile

from lxml.html import HtmlElement

from whosays.errors import Unreadable, Walled
from whosays.formats.blocks import Block, Heading, Table
from whosays.formats.hidden import drop
from whosays.formats.lines import clean_line
from whosays.formats.wall_words import (
    CHALLENGE,
    CONSENT,
    GATE_TITLE,
    GO_ON,
    OF_WALLS,
    PAYWALL,
    QUOTED,
    REQUEST,
    SMALL_PRINT,
    TO_THE_READER,
)
from whosays.text.sentences import sentences

# A longer text has more to it than a wall.
_MAX_WALL_CHARS = 6000
# With its menus, and its list of advertisers.
_MAX_PAGE_CHARS = 50_000
_MAX_TEASER_CHARS = 1200
_MIN_CONTENT_CHARS = 200
_MAX_NOTICE_CHARS = 5000
_MAX_SHELL_CHARS = 80
_MIN_STATEMENT_WORDS = 4
_ADVICE = "Open it in a browser, and save or paste the text that it shows."

# What publishers tell search engines, in any language.
_PAID_MARK = re.compile(r'"isAccessibleForFree"\s*:\s*"?false|content_tier"\s+content="locked', re.I)
_OFFER = re.compile(r"subscri|abonn|suscr[ií]b|abbona|assin[ae]|\babo\b", re.I)
_CHALLENGE_PARTS = re.compile(
    r"cf[-_]chl|challenge-(?:form|running|stage)|px-captcha|captcha-delivery|_Incapsula_Resource\?CWUDNSAI"
    r"|awswaf\.com|anubis_challenge"
)
_MAIN_LOGIN = (
    "//input[@type='password']"
    "[not(ancestor::aside or ancestor::nav or ancestor::header or ancestor::footer or ancestor::dialog)]"
    "[not(ancestor::*[contains(@class, 'side') or contains(@id, 'side') or contains(@class, 'modal')])]"
)
_PAYWALL_NAME = re.compile(r"(?:pay|reg|login|subscri\w+)[-_]?(?:wall|gate|barrier)", re.I)
_CONSENT_NAME = re.compile(
    r"(?:cookies?|consent|gdpr)[-_]?(?:banner|bar|consent|notice|wall|dialog|modal|popup|overlay)"
    r"|onetrust-consent-sdk|didomi-host|qc-cmp2-container|cybotcookiebotdialog",
    re.I,
)


@dataclass(frozen=True)
class Gate:
    """The signs that a page may be a wall."""

    wants_payment: bool = False
    challenges: bool = False
    # It has a field for a password, or asks for consent or for scripts.
    requests: bool = False
    has_gate_title: bool = False

    def __bool__(self) -> bool:
        return self.wants_payment or self.challenges or self.requests or self.has_gate_title


def gate_of(page: HtmlElement, lines: Sequence[str], html: str, title: str, is_fetched: bool) -> Gate:
    """`page` is as it is shown, still with its buttons."""
    if sum(map(len, lines)) > _MAX_PAGE_CHARS:
        return Gate()
    buttons = [clean_line(button.text_content()) for button in page.iter("button")]
    worded = _gate_of_words([*lines, *buttons])
    headline = page.find(".//h1")
    offers = [
        each
        for each in page.xpath("//div|//section|//aside")
        if _PAYWALL_NAME.search(f"{each.get('id')} {each.get('class')}")
    ]
    # A subscriber's saved copy has the mark too, but no offer.
    is_paid = _PAID_MARK.search(html) and (
        is_fetched or any(_OFFER.search(each) or each.endswith(("…", "...")) for each in lines)
    )
    is_offered = any(len(text := each.text_content()) < 600 and _OFFER.search(text) for each in offers)
    titles = [title, "" if headline is None else headline.text_content()]
    return Gate(
        wants_payment=worded.wants_payment or bool(is_paid) or is_offered,
        challenges=worded.challenges or bool(_CHALLENGE_PARTS.search(html) or page.xpath(_MAIN_LOGIN)),
        requests=worded.requests or bool(page.xpath("//input[@type='password'] | //*[@data-sitekey]")),
        has_gate_title=any(map(_is_gate_title, titles)),
    )


def _gate_of_words(lines: Sequence[str]) -> Gate:
    said = _sentences(lines)
    return Gate(
        wants_payment=any(map(PAYWALL.search, said)) or any(map(GO_ON.fullmatch, lines)),
        challenges=any(map(CHALLENGE.search, said)),
        requests=any(map(REQUEST.search, said)) or any(map(GO_ON.fullmatch, said)),
    )


def refuse_wall(gate: Gate, blocks: Sequence[Block]) -> None:
    """`blocks` are the page's main text."""
    if not gate:
        return
    content = _content(blocks)
    # The headlines of other stories end in no full stop.
    prose = _content(
        [each for each in blocks if isinstance(each, Table) or re.search(r"[.!?…。]", each.text[-6:])]
    )
    # A teaser often states the very claim that the rest of the article takes apart.
    if gate.wants_payment and prose < _MAX_TEASER_CHARS:
        raise Walled("it shows only a teaser before a paywall or a login wall", _ADVICE)
    if gate.has_gate_title and (gate.challenges or gate.requests):
        least = _MAX_TEASER_CHARS if gate.challenges else 2 * _MIN_CONTENT_CHARS
    else:
        least = _MIN_CONTENT_CHARS if gate.challenges else 1
    if content < least:
        raise Walled("it shows only a challenge, cookie or login wall", _ADVICE)


def refuse_copied_wall(blocks: Sequence[Block]) -> None:
    """For a wall that was saved or served as text, where only its words can tell."""
    lines = [block.text for block in blocks if not isinstance(block, Table)]
    if sum(map(len, lines)) <= _MAX_WALL_CHARS:
        refuse_wall(_gate_of_words(lines), blocks)


def refuse_shell(text: str, html: str) -> None:
    """Such as "Just a moment", where a script would put the page or a challenge."""
    if len(text) <= _MAX_SHELL_CHARS and re.search("<script", html, re.I):
        raise Unreadable("it shows its text only to a browser that runs its scripts", _ADVICE)


def is_wall(text: str) -> bool:
    """Whether a wall speaks in `text`."""
    demands = (PAYWALL, CHALLENGE, REQUEST, CONSENT)
    return any(
        GO_ON.fullmatch(each) or any(demand.search(each) for demand in demands) for each in sentences(text)
    )


def drop_named_notices(page: HtmlElement) -> None:
    for element in list(page.iter("div", "section", "aside", "form", "dialog")):
        names = [element.get("id", ""), *element.get("class", "").split()]
        if any(map(_CONSENT_NAME.fullmatch, names)) and len(element.text_content()) <= _MAX_NOTICE_CHARS:
            drop(element)


def drop_worded_notices(page: HtmlElement) -> None:
    """Drop the largest element around each mention of consent that speaks of nothing else."""
    is_all_talk = cache(_is_all_talk)
    for text in filter(CONSENT.search, page.xpath("//text()[string-length() > 20]")):
        holders = text.getparent().iterancestors()
        around = takewhile(is_all_talk, holders if text.is_tail else (text.getparent(), *holders))
        for notice in list(around)[-1:]:
            drop(notice)


def _is_all_talk(element: HtmlElement) -> bool:
    has_more = next(element.iter("body", "h1", "table"), None) is not None
    if has_more or len(element.text_content()) > _MAX_NOTICE_CHARS:
        return False
    said = [
        each for each in _sentences(list(element.itertext())) if len(each.split()) >= _MIN_STATEMENT_WORDS
    ]
    return all(OF_WALLS.search(each) for each in said)


def _sentences(lines: Sequence[str]) -> list[str]:
    """Walls speak in short paragraphs, and not in quotation marks."""
    short = (clean_line(line) for line in lines if len(line) <= _MAX_TEASER_CHARS)
    return [each for line in short for each in sentences(QUOTED.sub("…", line))]


def _is_gate_title(title: str) -> bool:
    return any(
        GATE_TITLE.fullmatch(part.strip(" .…!?")) for part in re.split(r" [-|–—·:] ", clean_line(title))
    )


def _content(blocks: Sequence[Block]) -> int:
    """Return how many characters state something, other than about the wall."""
    size = 0
    for block in blocks:
        if size > _MAX_TEASER_CHARS:
            break
        if isinstance(block, Table):
            size += sum(len(cell) for row in block.rows for cell in row if not OF_WALLS.search(cell))
        elif not isinstance(block, Heading):
            size += sum(len(each) for each in sentences(block.text) if _is_statement(each))
    return size


def _is_statement(sentence: str) -> bool:
    is_talk = TO_THE_READER.search(sentence) and OF_WALLS.search(sentence)
    is_short = (
        len(sentence.split()) < _MIN_STATEMENT_WORDS and len(sentence) < 30 and not re.search(r"\d", sentence)
    )
    is_label = is_short and (not sentence.endswith(".") or OF_WALLS.search(sentence))
    return not (is_talk or is_label or SMALL_PRINT.search(sentence) or is_wall(sentence))
