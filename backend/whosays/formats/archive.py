"""Formats that are zip files of XML: the one guard on their size, and on damage."""

import io
import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from lxml import etree

from whosays.errors import Unreadable, WhosaysError
from whosays.runtime.cancelling import raise_if_cancelled

_MAX_UNZIPPED_BYTES = 300_000_000
# Markup takes many times its size once parsed. Pictures are never opened.
_MAX_MARKUP_BYTES = 100_000_000
_MARKUP = (".xml", ".rels", ".opf", ".xhtml", ".html", ".htm")
_ENCRYPTED = 0x1
_SAFE_XML = {"resolve_entities": False, "remove_comments": True, "remove_pis": True}
_TOO_LARGE = ("it is too large once unzipped", "Split it into parts.")


def open_archive(data: bytes, max_markup_bytes: int = _MAX_MARKUP_BYTES) -> ZipFile:
    try:
        archive = ZipFile(io.BytesIO(data))
    except Exception as error:
        raise Unreadable("it is damaged or cut short", "Save or download it again.") from error
    entries = archive.infolist()
    if any(entry.flag_bits & _ENCRYPTED for entry in entries):
        raise Unreadable("it is password-protected", "Save it without a password.")
    # No office format uses the other methods, whose output zipfile cannot bound.
    if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
        raise Unreadable("it is compressed in an unusual way", "Open it and save it again.")
    markup = sum(entry.file_size for entry in entries if entry.filename.lower().endswith(_MARKUP))
    if markup > max_markup_bytes or sum(entry.file_size for entry in entries) > _MAX_UNZIPPED_BYTES:
        raise Unreadable(*_TOO_LARGE)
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
    raise_if_cancelled()
    if (size := archive.getinfo(name).file_size) > _MAX_MARKUP_BYTES:
        raise Unreadable(*_TOO_LARGE)
    # `ZipFile.read` would inflate all of a part that understates its size.
    with archive.open(name) as part:
        return part.read(size)


def xml_part(archive: ZipFile, name: str) -> Any:
    return etree.fromstring(read_part(archive, name), etree.XMLParser(**_SAFE_XML))


def streamed(archive: ZipFile, name: str, *tags: str) -> Iterator[Any]:
    """Yield each element with one of `tags` as it ends, and then empty it, so that memory stays small."""
    with archive.open(name) as part:
        for _, element in etree.iterparse(part, tag=tags, **_SAFE_XML):
            raise_if_cancelled()
            yield element
            element.clear()


def local_name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def resolve(origin: str, target: str) -> str:
    """Return the name of the part to which a link in the part `origin` leads."""
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(origin), unquote(target))).lstrip("/")


class Links:
    """The parts to which a part of a Microsoft Office file refers."""

    def __init__(self, archive: ZipFile, origin: str) -> None:
        folder, name = posixpath.split(origin)
        listing = f"{folder}/_rels/{name}.rels"
        links = list(xml_part(archive, listing)) if listing in archive.NameToInfo else []
        self._by_id = {link.get("Id"): resolve(origin, link.get("Target")) for link in links}
        self._by_kind = {link.get("Type").rpartition("/")[2]: self._by_id[link.get("Id")] for link in links}

    def target(self, element: Any, attribute: str = "id") -> str:
        # Strict and ordinary files put the attribute in different namespaces.
        return next(self._by_id[value] for key, value in element.items() if key.endswith("}" + attribute))

    def of_kind(self, kind: str) -> str | None:
        return self._by_kind.get(kind)
