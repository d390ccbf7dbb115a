"""Markdown, read as it would be shown."""

import re

from markdown_it import MarkdownIt

from whosays.formats.blocks import Table, document_of
from whosays.formats.comments import drop_comments
from whosays.formats.content import Content
from whosays.formats.lines import without_invisible
from whosays.formats.markup import blocks_of, parse_html, prepare
from whosays.formats.text_tables import split_at_tables
from whosays.formats.walls import refuse_copied_wall
from whosays.schema import Document

_FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:).{0,5000}?\n(?:---|\.\.\.)\n", re.S)
_NOTE = re.compile(r"^\[\^([\w-]{1,40})\]:", re.M)
_NOTE_MARK = re.compile(r"\[\^([\w-]{1,40})\]")
_BOX_LINE = re.compile(r"\n(?:[☐☒☑]|\[[ xX]\] )")


def read(content: Content, whole: bool) -> Document:
    # Spaces at a line's end force a break, but are there far more often by accident than by design.
    lines = (line.rstrip() for line in without_invisible(content.prose(whole)).splitlines())
    body = _with_notes(_FRONT_MATTER.sub("", "\n".join(lines)))
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(body)
    page = parse_html(f"<html><body>{html}</body></html>")
    prepare(page)
    drop_comments(page)
    # Markdown would run the lines of a typed table or form together.
    for paragraph in page.iter("p"):
        text = paragraph.text_content()
        is_typed = _BOX_LINE.search(text) or any(isinstance(part, Table) for part in split_at_tables(text))
        if is_typed and paragraph.find(".//sup") is None:
            paragraph.tag = "pre"
    blocks = blocks_of(page)
    refuse_copied_wall(blocks)
    return document_of(blocks)


def _with_notes(body: str) -> str:
    """Write footnotes as HTML, numbered in the order of their marks."""
    defined = set(_NOTE.findall(body))
    body = _NOTE.sub(r'\n<span id="fn-\1"></span>', body)
    numbers: dict[str, int] = {}

    def mark(found: re.Match[str]) -> str:
        if found[1] not in defined:
            return found[0]
        return f'<a href="#fn-{found[1]}">{numbers.setdefault(found[1], len(numbers) + 1)}</a>'

    return _NOTE_MARK.sub(mark, body)
