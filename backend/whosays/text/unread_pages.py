"""Tells the reader which pages of a source were not read."""

from collections.abc import Sequence

from whosays.schema import PAGE_BREAK, Document

_MAX_PAGES_NAMED = 10


def unread_pages_notice(source: Document, name: str) -> str:
    """Name the pages of a whole document that are blank or mostly a picture. Empty where there are none."""
    if source.unread_attachments:
        files = ", ".join(source.unread_attachments[:_MAX_PAGES_NAMED])
        return f"{name} has attachments that could not be read ({files}). Give one on its own to see why."
    pages = source.text.split(PAGE_BREAK) if source.paged else []
    blank = (number for number, page in enumerate(pages, 1) if not page.strip())
    if not (unread := sorted({*blank, *source.unread_pages})):
        return ""
    return (
        f"{name} has {'little or no' if source.unread_pages else 'no'} text on {len(unread)} of its "
        f"{max(len(pages), unread[-1])} pages ({_listed(unread)}). "
        "If they are scans or pictures, they were not read: run text recognition (OCR) on it first."
    )


def picture_pages_notice(found: Document) -> str:
    """A search gives only a part of a document, so a blank page there says nothing."""
    if not (unread := found.unread_pages):
        return ""
    pages = f"page{'s' * (len(unread) > 1)} {_listed(unread)}"
    return f"Could not read the pictures on {pages} of {found.title or found.url}."


def _listed(pages: Sequence[int]) -> str:
    return ", ".join(map(str, pages[:_MAX_PAGES_NAMED])) + " and more" * (len(pages) > _MAX_PAGES_NAMED)
