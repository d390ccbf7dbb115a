"""An epub book's chapters, in reading order."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from zipfile import ZipFile

from whosays.errors import Unreadable
from whosays.formats.allowance import Allowance
from whosays.formats.archive import open_archive, read_part, refusing_damage, resolve, xml_part
from whosays.formats.blocks import Block, Table, document_of
from whosays.formats.content import Content
from whosays.formats.decoding import decode_text
from whosays.formats.markup import html_blocks
from whosays.schema import Document, Place

_ENCRYPTION = "META-INF/encryption.xml"
# XHTML may close any element in its opening tag. To an HTML parser, "<title/>" would swallow the chapter.
_SELF_CLOSED = re.compile(r"<(?!(?:br|hr|img|link|meta|col|input)\b)([\w:]++)([^<>]*)/>")
_STYLESHEET = re.compile(r"""<link\b[^<>]*?\bhref=["']([^"'<>]+\.css)["'][^<>]*>""")
_PAGE_NUMBER = re.compile(r"""\b(?:epub:type=["']pagebreak|role=["']doc-pagebreak)["']""")
_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w-]+)""")
_MAX_STYLE_CHARS = 200_000


def read(content: Content, whole: bool) -> Document:
    archive = open_archive(content.data)
    with refusing_damage("epub"):
        listing = xml_part(archive, "META-INF/container.xml").find(".//{*}rootfile").get("full-path")
        package = xml_part(archive, listing)
        chapters = _spine(package, listing)
        # Fonts are often encrypted in books that anyone may read.
        if _encrypted_parts(archive).intersection(chapters):
            raise Unreadable("it is locked by DRM", "Copy the passage that matters, and give it as text.")
        allowance = Allowance(content)
        document = document_of(block for name in chapters for block in _chapter(archive, name, allowance))
        return replace(document, title=package.findtext("{*}metadata//{*}title") or "")


def _spine(package: Any, listing: str) -> list[str]:
    parts = {
        item.get("id"): resolve(listing, item.get("href"))
        for item in package.iterfind("{*}manifest/{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    order = (entry.get("idref") for entry in package.iterfind("{*}spine/{*}itemref"))
    return list(dict.fromkeys(parts[key] for key in order if key in parts))


def _encrypted_parts(archive: ZipFile) -> set[str]:
    if _ENCRYPTION not in archive.NameToInfo:
        return set()
    return {
        resolve("", each.get("URI")) for each in xml_part(archive, _ENCRYPTION).iter("{*}CipherReference")
    }


def _chapter(archive: ZipFile, name: str, allowance: Allowance) -> Iterator[Block]:
    def placed(place: Place) -> Place:
        return Place(anchor=posixpath.basename(name) + (f"#{place.anchor}" if place.anchor else ""))

    for block in html_blocks(_as_html(archive, name)):
        if isinstance(block, Table):
            block = replace(block, row_places=[placed(place) for place in block.row_places])
        else:
            allowance.spend(0, len(block.text))
        yield replace(block, place=placed(block.place))


def _as_html(archive: ZipFile, name: str) -> str:
    """Return the chapter with its style sheets inside it, since they may hide or strike text."""
    data = read_part(archive, name)
    declared = _DECLARATION.match(data)
    html = _SELF_CLOSED.sub(r"<\1\2></\1>", decode_text(data, declared[1].decode() if declared else None))
    sheets = dict.fromkeys(resolve(name, target) for target in _STYLESHEET.findall(html))
    found = (archive.NameToInfo[sheet] for sheet in sheets if sheet in archive.NameToInfo)
    styles = (
        decode_text(read_part(archive, each.filename)) for each in found if each.file_size < _MAX_STYLE_CHARS
    )
    return _PAGE_NUMBER.sub("hidden", html).replace("</head>", f"<style>{''.join(styles)}</style></head>", 1)
