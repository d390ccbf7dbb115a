"""Which of a page's blocks are its article. trafilatura finds it, and the sections beside it are added."""

import copy
import re
import threading
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from lxml.html import HtmlElement

from whosays.formats.blocks import Block, Footnote, Heading, Table
from whosays.formats.html_tables import data_tables
from whosays.formats.markup import Shown, lines_of, replace_with_paragraphs, shown_blocks, text_lines
from whosays.formats.plain import ends_sentence
from whosays.runtime.interrupting import holding_until_cancelled

# trafilatura's downloader, which is never used here, warns on import that it cannot use SOCKS.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")
import trafilatura  # noqa: E402

# lxml has crashed whole processes when trafilatura ran on several threads.
EXTRACTING = threading.Lock()
_RUN = 4
_WORD = re.compile(r"\w+")
_SURROUNDINGS = ("nav", "aside", "footer", "figure", "a")
_MAX_LINKED_SHARE = 0.3
_FURNITURE = re.compile(
    r"^\s*(?:about|related|more|also|share|follow|sign up|subscribe|support|most|trending|popular"
    r"|recommended|you m)",
    re.I,
)
_ANSWER_OR_CORRECTION = re.compile(
    r"[☐☒]|(?:correction|clarification|editor.s note|update)\b.{0,30}[:.—] \w", re.I
)
_MAX_LINKS = 50
_MAX_CLIMB = 6
_MIN_SECTION_CHARS = 80
_TEASERS = "(.//h2 | .//h3 | .//h4)[(.//a | ancestor::a)[not(starts-with(@href, '#'))][@href]]"


def article_blocks(page: HtmlElement, is_source: bool) -> list[Block]:
    """Return those of the page's blocks that make up its article, so every word is as the page shows it."""
    shown = list(shown_blocks(page))
    texts = [" ".join(lines_of([block])) if isinstance(block, Table) else block.text for block, _ in shown]
    chosen = _matching(texts, _extracted(page))
    chosen |= _in_sibling_sections(shown, texts, chosen)
    if not chosen:
        return []
    chosen.update(list(_passed_over(shown, texts, chosen, is_source)))
    first = min(chosen)
    chosen |= {
        number - 1 for number in chosen if number > first and isinstance(shown[number - 1][0], Heading)
    }
    cited = " ".join(texts[number] for number in chosen)
    marks = set(re.findall(r"\[(\S{1,3})\]", cited))
    return [
        block
        for number, (block, _) in enumerate(shown)
        if number in chosen or (isinstance(block, Footnote) and block.mark in marks)
    ]


def _extracted(page: HtmlElement) -> list[str]:
    page = copy.deepcopy(page)
    # As paragraphs, tables count towards the article.
    for table in data_tables(page):
        replace_with_paragraphs(table, text_lines(table))
    with holding_until_cancelled(EXTRACTING, "trafilatura"):
        found = trafilatura.bare_extraction(page, include_comments=False, fast=True)
    return list(found.body.itertext()) if isinstance(found, trafilatura.settings.Document) else []


def _matching(texts: list[str], extracted: list[str]) -> set[int]:
    """Return the numbers of the texts of which at least half was extracted."""
    letters = list(map(_letters, texts))
    counts, pieces = Counter(letters), Counter(filter(None, map(_letters, extracted)))
    unique = [number for number, each in enumerate(letters) if each in pieces and counts[each] == 1] or [0]
    chosen = set()
    # A headline or a label also stands in menus. The copies nearest to the rest are the article's.
    nearest = sorted(range(len(texts)), key=lambda number: max(unique[0] - number, number - unique[-1], 0))
    for number in nearest:
        if pieces[letters[number]] > 0:
            pieces[letters[number]] -= 1
            chosen.add(number)
    # trafilatura parts and joins some lines differently.
    runs = Counter(_runs(" ".join(piece for piece in extracted if pieces[_letters(piece)] > 0)))
    for number in nearest:
        own = Counter(() if number in chosen else _runs(texts[number]))
        if 0 < own.total() <= 2 * (own & runs).total():
            runs.subtract(own)
            chosen.add(number)
    return chosen


def _words(text: str) -> list[str]:
    """To trafilatura, "m²" is "m2"."""
    return _WORD.findall(unicodedata.normalize("NFKC", text))


def _letters(text: str) -> str:
    return "".join(_words(text))


def _runs(text: str) -> Iterator[tuple[str, ...]]:
    words = _words(text)
    return zip(*(words[start:] for start in range(_RUN)), strict=False)


def _in_sibling_sections(shown: list[Shown], texts: list[str], chosen: set[int]) -> set[int]:
    """trafilatura stops at the first element that looks like an article's body, but there may be several."""
    within: dict[HtmlElement, list[int]] = {}
    for number, (_, holder) in enumerate(shown):
        for element in (holder, *islice(holder.iterancestors(), _MAX_CLIMB)):
            within.setdefault(element, []).append(number)

    def size(element: HtmlElement, only_chosen: bool = False) -> int:
        return sum(len(texts[each]) for each in within.get(element, ()) if each in chosen or not only_chosen)

    sections = [each for each in within if each.tag in ("div", "section", "article", "details", "li")]
    bodies = [
        each for each in sections if size(each, only_chosen=True) > max(size(each) / 2, _MIN_SECTION_CHARS)
    ]
    read = {kind for each in bodies for kind in (*_kinds(each), (each.getparent(), "headed"))}
    added: set[int] = set()
    for section in sections:
        is_unread = size(section, only_chosen=True) < size(section) / 2
        if is_unread and not read.isdisjoint(_kinds(section)) and not section.xpath(_TEASERS):
            prose = [each for each in within[section] if _is_prose(shown[each], texts[each])]
            says_something = any(
                isinstance(shown[each][0], Table) or ends_sentence(texts[each]) for each in prose
            )
            if says_something and 2 * sum(len(texts[each]) for each in prose) > size(section):
                added.update(prose)
    return added


def _passed_over(shown: list[Shown], texts: list[str], chosen: set[int], is_source: bool) -> Iterator[int]:
    """Yield what stands with the article and matters, though trafilatura leaves it out."""
    start = min(chosen)
    first, last = shown[start][1], shown[max(chosen)][1]
    around_last = {last, *last.iterancestors()}
    common = [each for each in (first, *first.iterancestors()) if each in around_last]
    frame = next((each for each in common if each.tag in ("article", "main")), common[:2][-1])
    inside = set(frame.iter())
    is_section = False
    for number, (block, holder) in enumerate(shown):
        if (number < start and not is_source) or holder not in inside:
            continue
        if isinstance(block, Heading):
            is_section = (
                holder.tag == "h2" and holder.getparent() is frame and not _FURNITURE.search(block.text)
            )
        if isinstance(block, Table) or _ANSWER_OR_CORRECTION.match(block.text):
            is_wanted = next(holder.iterancestors("nav", "aside", "a"), None) is None
        else:
            is_placed = is_source or (is_section and holder.getparent() is frame)
            is_wanted = is_placed and ends_sentence(block.text) and _is_prose(shown[number], block.text)
        if is_wanted:
            yield number


def _is_prose(shown: Shown, text: str) -> bool:
    block, holder = shown
    linked = sum(len(link.text_content().strip()) for link in islice(holder.iter("a"), _MAX_LINKS))
    is_aside = next(holder.iterancestors(*_SURROUNDINGS), None) is not None
    return not is_aside and (isinstance(block, Footnote) or linked <= _MAX_LINKED_SHARE * len(text))


def _kinds(section: HtmlElement) -> Iterator[tuple[object, ...]]:
    """Yield what makes sections alike: a class among siblings or cousins, a tag, or a heading."""
    parent, classes = section.getparent(), section.get("class", "").split()
    if classes:
        yield parent, section.tag, classes[0]
        yield parent.getparent(), parent.tag, section.tag, *classes
    if section.tag in ("section", "details", "article"):
        yield parent, section.tag
    if len(section) and section[0].tag in ("h2", "h3") and not _FURNITURE.search(section[0].text_content()):
        yield parent, "headed"
