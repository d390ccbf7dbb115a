"""The table of formats. To add one, write a module with a `read(content, whole)` and list it here."""

import re
from dataclasses import dataclass, replace
from importlib import import_module

from whosays.errors import Unreadable
from whosays.formats.content import Content, first_lines
from whosays.schema import Document


@dataclass(frozen=True)
class Format:
    # As messages name it.
    name: str
    # Imported on first use, since the libraries behind it are slow to load.
    module: str
    suffixes: tuple[str, ...]
    media_types: tuple[str, ...] = ()
    # What a binary format's bytes start with, or what gives a text format away.
    signature: bytes = b""
    opening: re.Pattern[str] | None = None
    # For a zip file: how the name of one of its parts starts, or the media type that it states.
    holds: str = ""
    # Whether it is read where a search finds it, and where it lies in a folder of the library.
    in_results: bool = True
    in_folders: bool = True


_HTML_OPENING = re.compile(
    r"\s*+(?:<\?xml[^>]*>\s*+)?(?:<!--.*?-->\s*+)?<(?:!doctype html|html|head|body)\b", re.I | re.S
)
# Lines of "From:" and "To:" alone may be text that was copied from a mail program's window.
_MAIL_OPENING = re.compile(
    r"\s*+(?:From .*+\n)?(?:[\w-]++:.*+\n(?:[ \t].*+\n)*+)*?"
    r"(?:MIME-Version: *1|(?:Return-Path|Message-ID): *<|Received: (?:from|by) )",
    re.I,
)
_ZIP = b"PK\x03\x04"
_OPEN_DOCUMENT = "application/vnd.oasis.opendocument."
_OLD_OFFICE = (b"\xd0\xcf\x11\xe0", b"{\\rtf")


def _zipped(name: str, module: str, holds: str, *other_suffixes: str) -> Format:
    return Format(name, module, (f".{name}", *other_suffixes), signature=_ZIP, holds=holds, in_results=False)


PLAIN = Format("text", "whosays.formats.plain", (".txt",))
FORMATS = [
    PLAIN,
    Format(
        "Markdown", "whosays.formats.markdown", (".md", ".markdown", ".mdown", ".mkd"), ("text/markdown",)
    ),
    Format(
        "HTML",
        "whosays.formats.html",
        (".html", ".htm", ".xhtml"),
        ("text/html", "application/xhtml+xml"),
        opening=_HTML_OPENING,
    ),
    Format(
        "CSV",
        "whosays.formats.table",
        (".csv", ".tsv"),
        ("text/csv", "text/tab-separated-values"),
        in_results=False,
        in_folders=False,
    ),
    Format("PDF", "whosays.formats.pdf", (".pdf",), signature=b"%PDF-"),
    _zipped("docx", "whosays.formats.word", "word/"),
    _zipped("odt", "whosays.formats.odt", f"{_OPEN_DOCUMENT}text"),
    _zipped("xlsx", "whosays.formats.excel", "xl/workbook.xml", ".xlsm"),
    _zipped("ods", "whosays.formats.ods", f"{_OPEN_DOCUMENT}spreadsheet"),
    _zipped("pptx", "whosays.formats.slides", "ppt/presentation.xml", ".ppsx"),
    _zipped("epub", "whosays.formats.epub", "META-INF/container.xml"),
    Format(
        "eml", "whosays.formats.mail", (".eml",), ("message/rfc822",), opening=_MAIL_OPENING, in_results=False
    ),
]


def format_names() -> str:
    *others, last = (each.name for each in FORMATS)
    return f"{', '.join(others)} or {last}"


def read_content(content: Content, whole: bool) -> Document:
    """Return the text: `whole` for a source that the reader chose, else the main part of a search result."""
    if not content.data:
        raise Unreadable("it is empty")
    found = _format_of(content, [each for each in FORMATS if whole or each.in_results])
    document: Document = import_module(found.module).read(content, whole)
    if not document.text.strip():
        raise Unreadable("it holds no text")
    return document if whole else replace(document, text=first_lines(document.text))


def _format_of(content: Content, formats: list[Format]) -> Format:
    """Names and headers are often wrong, so the bytes have the first say."""
    start = content.data[:1024].lstrip()
    named = [each for each in formats if content.name.lower().endswith(each.suffixes)]
    for each in named + formats:
        if each.signature and (
            each.signature in start if each in named else start.startswith(each.signature)
        ):
            return _zipped_format(content, formats) if each.holds else each
    if content.data.startswith(_OLD_OFFICE):
        raise Unreadable(
            "it is a password-protected or older Office file",
            "Save it as docx, xlsx, pptx, eml or PDF, without a password.",
        )
    if any(each.signature for each in named) and not content.media_type:
        raise Unreadable("it is damaged, or not what its name says", "Save or download it again.")
    shown = [each for each in formats if each.opening and each.opening.match(content.opening)]
    labelled = [each for each in formats if content.media_type in each.media_types]
    return next((each for each in shown + labelled + named if not each.signature), PLAIN)


def _zipped_format(content: Content, formats: list[Format]) -> Format:
    from whosays.formats.archive import open_archive, read_part, refusing_damage

    archive = open_archive(content.data)
    marks = archive.namelist()
    if "mimetype" in marks:
        with refusing_damage("zip"):
            marks.append(read_part(archive, "mimetype").decode().strip())
    for each in formats:
        if each.holds and any(mark.startswith(each.holds) for mark in marks):
            return each
    raise Unreadable("it is a zip archive, or a document of another kind")
