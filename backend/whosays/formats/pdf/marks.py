"""Tells a footnote's mark from a power, among a page's raised text."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from whosays.formats.pdf.spans import DOWN, UP
from whosays.formats.signs import superscript

_RAISED = re.compile(f"{UP}([^{UP}{DOWN}]*){DOWN}|([⁰¹²³⁴-⁹⁻]+)")
_OPENING = re.compile(rf"(?:{UP}([^{DOWN} ]{{1,4}}){DOWN}|([⁰¹²³⁴-⁹]+)|(\d{{1,3}})[.)]? |([*†‡]+)) ?(?=\S)")


def _raised(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", found[1] or found[2] or "").replace("−", "-")


def marks_in(texts: Iterable[str]) -> set[str]:
    found = (_raised(each) for text in texts for each in _RAISED.finditer(text) if each.start())
    return {mark.strip(" )") for marks in found for mark in marks.split(",")}


def opening_mark(text: str, cited: Collection[str]) -> tuple[str, str] | None:
    """Split what may be a footnote into its mark and its text."""
    found = _OPENING.match(text)
    if found and (found[1] or found[2] or (found[3] or found[4]) in cited):
        return unicodedata.normalize("NFKC", found[found.lastindex or 0]).rstrip(")."), text[found.end() :]
    return None


def with_marks(text: str, notes: Collection[str]) -> str:
    """`notes` are the marks of the page's footnotes."""

    def written(found: re.Match[str]) -> str:
        raised, before = _raised(found), text[max(found.start() - 20, 0) : found.start()]
        if text[found.end() :].startswith(("/", "⁄")):
            return f" {raised}" if before[-1:].isdigit() else raised
        if raised == "o" and before[-1:].isdigit():
            return "°"
        if raised in notes and re.search(r"[a-z] 10$|[$£€][\d.,]+m$", before.replace(" x ", "")):
            return f"[{raised}]"
        return superscript(before, raised)

    return _RAISED.sub(written, text)
