"""A PDF's text layer, read by its position on the page."""

from contextlib import closing
from dataclasses import replace

from whosays.errors import Unreadable
from whosays.formats.blocks import document_of
from whosays.formats.content import Content
from whosays.formats.pdf.engine import pages_of
from whosays.formats.pdf.furniture import remove_furniture
from whosays.formats.pdf.prose import blocks_of
from whosays.formats.walls import refuse_copied_wall
from whosays.schema import Document

# A scan often carries a little real text, such as a stamp or the scanner's name.
_MAX_SCAN_LETTERS_A_PAGE = 25
_MAX_RESULT_PAGES = 30


def read(content: Content, whole: bool) -> Document:
    pages, characters = [], 0
    with closing(pages_of(content.data, None if whole else _MAX_RESULT_PAGES)) as found:
        for page in found:
            pages.append(page)
            content.refuse_longer(characters := characters + sum(len(span.text) for span in page.spans))
    letters = sum(sum(map(str.isalpha, span.text)) for page in pages for span in page.spans)
    if not letters or (
        letters < _MAX_SCAN_LETTERS_A_PAGE * len(pages) and all(page.has_picture for page in pages)
    ):
        raise Unreadable(
            "it is a scanned or blank PDF, with no text to read",
            "Run text recognition (OCR) on it first, for example with ocrmypdf.",
        )
    remove_furniture(pages)
    unread = tuple(number for number, page in enumerate(pages, 1) if page.is_picture)
    refuse_copied_wall(blocks := list(blocks_of(pages)))
    return replace(document_of(blocks, len(pages)), unread_pages=unread)
