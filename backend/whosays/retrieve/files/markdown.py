"""Markdown, read as it would be shown."""

import re

from markdown_it import MarkdownIt

from whosays.retrieve.files.lines import join_lines
from whosays.retrieve.files.markup import parse_html, prepare, text_lines
from whosays.types import Document

_FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:).{0,5000}?\n(?:---|\.\.\.)\n", re.S)


def read_markdown(text: str) -> Document:
    body = _FRONT_MATTER.sub("", re.sub(r"\r\n?", "\n", text))
    # Hard breaks are spaces left at a line's end, far more often by accident than by design.
    body = re.sub(r"(?<![ \t])[ \t]++\n", "\n", body)
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(body)
    page = parse_html(f"<html><body>{html}</body></html>")
    prepare(page)
    return Document(join_lines(text_lines(page)))
