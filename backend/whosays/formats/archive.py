"""Formats that are zip files of XML: the one guard on their size, and on damage."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from lxml import etree

from whosays.errors import Unreadable, WhosaysError

_MAX_UNZIPPED_BYTES = 300_000_000
# Markup takes many times its size once parsed. Pictures are never opened.
_MAX_MARKUP_BYTES = 100_000_000
_MARKUP = (".xml", ".rels", ".opf", ".xhtml", ".html", ".htm")
_ENCRYPTED = 0x1
TOO_LARGE = ("it is too large once unzipped", "Split it into parts.")


def open_archive(data: bytes, max_markup_bytes: int = _MAX_MARKUP_BYTES) -> ZipFile:
    with refusing_damage("zip"):
        archive = ZipFile(io.BytesIO(data))
    entries = archive.infolist()
    if any(entry.flag_bits & _ENCRYPTED for entry in entries):
        raise Unreadable("it is password-protected", "Save it without a password.")
    # No office format uses the other methods, whose output zipfile cannot bound.
    if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
        raise Unreadable("it is compressed in an unusual way", "Open it and save it again.")
    markup = sum(entry.file_size for entry in entries if entry.filename.lower().endswith(_MARKUP))
    if markup > max_markup_bytes or sum(entry.file_size for entry in entries) > _MAX_UNZIPPED_BYTES:
        raise Unreadable(*TOO_LARGE)
    return archive


@contextmanager
def refusing_damage(kind: str) -> Iterator[None]:
    """The zip, XML and package layers each have errors of their own."""
    try:
        yield
    except (Unreadable, WhosaysError):
        raise
    except Exception as error:
        raise Unreadable(f"it is a damaged {kind} file", "Open it and save it again.") from error


def read_part(archive: ZipFile, name: str) -> bytes:
    """`ZipFile.read` would inflate all of a part that understates its size."""
    with archive.open(name) as part:
        return part.read(archive.getinfo(name).file_size)


def xml_part(archive: ZipFile, name: str) -> Any:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(read_part(archive, name), parser)
