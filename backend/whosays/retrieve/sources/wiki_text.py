"""A MediaWiki article as lines of text, from its HTML or from its plain extract."""

import re
from collections.abc import Iterable

from lxml.html import HtmlElement

from whosays.errors import Unreadable
from whosays.formats.content import first_lines
from whosays.formats.hidden import drop
from whosays.formats.lines import clean_line, heading, join_lines
from whosays.formats.markup import parse_html, prepare, replace_with_paragraphs, text_lines

_HEADING = re.compile(r"(={2,6}) ?([^=].*?) ?={2,6}")
# These sections list titles of other works, which read like statements but are not.
_BACK_MATTER = frozenset(
    {"see also", "references", "further reading", "external links", "bibliography", "sources", "citations"}
)
# Footnote marks, navigation, and notes about the article itself.
_FURNITURE = frozenset(
    "reference references reflist refbegin mw-editsection navbox navbar sidebar hatnote ambox metadata "
    "noprint toc shortdescription infobox-image".split()
)


def text_of_html(html: str) -> str:
    page = parse_html(html)
    for element in page.xpath("//*[@class]"):
        if not _FURNITURE.isdisjoint(element.get("class", "").split()):
            drop(element)
    _drop_back_matter(page)
    prepare(page)
    for table in page.xpath("//table[contains(concat(' ', @class, ' '), ' infobox ')][not(ancestor::table)]"):
        replace_with_paragraphs(table, _infobox_lines(table))
    return _text(text_lines(page))


def text_of_extract(extract: str) -> str:
    lines = []
    in_back_matter = False
    for line in map(clean_line, extract.splitlines()):
        if section := _HEADING.fullmatch(line):
            if section[1] == "==":
                in_back_matter = section[2].lower() in _BACK_MATTER
            line = heading(section[2])
        if not in_back_matter:
            lines.append(line)
    return _text(lines)


def _text(lines: Iterable[str]) -> str:
    if not (text := join_lines(lines)):
        raise Unreadable("the article has no text")
    return first_lines(text)


def _drop_back_matter(page: HtmlElement) -> None:
    for title in list(page.iter("h2")):
        if clean_line(title.text_content()).lower() in _BACK_MATTER:
            # Newer versions wrap each heading in a div.
            start = title.getparent() if "mw-heading" in title.getparent().get("class", "") else title
            for sibling in list(start.itersiblings()):
                if next(sibling.iter("h2"), None) is not None:
                    break
                drop(sibling)
            drop(start)


def _infobox_lines(table: HtmlElement) -> list[str]:
    """Return "Population, Total: 4,100" for a row "Total" under "Population", so that it stands alone."""
    lines = []
    section = bullets_belong_to = ""
    for row in table.xpath(".//tr[not(.//tr)]"):
        cells = [(cell.tag, ", ".join(text_lines(cell))) for cell in row.iter("th", "td")]
        label = " ".join(text for tag, text in cells if tag == "th")
        value = "; ".join(text for tag, text in cells if tag == "td" and text).replace(",,", ",")
        if label.startswith("•"):
            # The section ends with its bullets, though no row says so.
            labels, section = [bullets_belong_to, label.lstrip("• ")], ""
        elif label and not value:
            section = bullets_belong_to = label
            continue
        else:
            labels, bullets_belong_to = [section, label], label or bullets_belong_to
        if value:
            named = ", ".join(filter(None, labels))
            lines.append(f"{named}: {value}" if named else value)
    return lines
