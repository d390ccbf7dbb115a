"""A Word document as it reads with its tracked changes accepted."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsmap, qn
from docx.table import Table
from lxml import etree

from whosays.errors import Unreadable
from whosays.formats.content import Content
from whosays.formats.lines import clean_line, heading, join_lines
from whosays.formats.rows import table_lines
from whosays.schema import Document

_MAX_UNZIPPED_XML_BYTES = 100_000_000
_MAX_UNZIPPED_BYTES = 300_000_000
_NAMESPACES = {"w": nsmap["w"]}
# python-docx's `Paragraph.text` leaves out tracked insertions and form fields, and keeps hidden runs.
_SHOWN_RUNS = etree.XPath(
    ".//w:r[not(w:rPr/w:vanish[not(@w:val='0' or @w:val='false')])]"
    "[not(ancestor::w:del or ancestor::w:moveFrom)]",
    namespaces=_NAMESPACES,
)


def read(content: Content, whole: bool) -> Document:
    try:
        _check_archive(content.data)
        document = docx.Document(io.BytesIO(content.data))
        headings = {
            style.style_id for style in document.styles if (style.name or "").startswith(("Heading", "Title"))
        }
        notes = [
            parse_xml(link.target_part.blob)
            for link in document.part.rels.values()
            if link.reltype.endswith(("/footnotes", "/endnotes"))
        ]
        parts = [document.element.body, *notes]
        return Document(join_lines(line for part in parts for line in _lines(part, headings, document)))
    except Unreadable:
        raise
    except Exception:
        # The zip, XML and package layers each have errors of their own.
        raise Unreadable("it is a damaged docx or zip file", "Open it in Word and save it again.") from None


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
    if "xl/workbook.xml" in sizes:
        raise Unreadable("it is a spreadsheet, not docx", "Save the sheet as CSV, and give that.")
    if not any(name.startswith("word/") for name in sizes):
        raise Unreadable("it is an archive, spreadsheet or other file that is not docx")
    xml_bytes = sum(size for name, size in sizes.items() if name.endswith(".xml"))
    if xml_bytes > _MAX_UNZIPPED_XML_BYTES or sum(sizes.values()) > _MAX_UNZIPPED_BYTES:
        raise Unreadable("it is too large once unzipped", "Split it into parts.")


def _lines(container: Any, headings: set[str], document: Any) -> Iterator[str]:
    for element in container:
        if element.tag == qn("w:p"):
            text = _paragraph_text(element)
            yield heading(text) if element.style in headings else text
            # Word saves a text box twice, the second time as a fallback for older versions.
            for box in element.xpath(".//w:txbxContent[not(ancestor::*[local-name()='Fallback'])]"):
                yield from _lines(box, headings, document)
        elif element.tag == qn("w:tbl"):
            yield from _table_lines(Table(element, document), document)
        else:
            yield from _lines(element, headings, document)


def _paragraph_text(paragraph: Any) -> str:
    runs = (run for run in _SHOWN_RUNS(paragraph) if next(run.iterancestors(qn("w:p"))) is paragraph)
    return clean_line("".join(run.text for run in runs))


def _table_lines(table: Table, document: Any) -> list[str]:
    rows = [
        [""] * row.grid_cols_before
        + [" ".join(filter(None, _lines(cell._tc, set(), document))) for cell in row.cells]
        for row in table.rows
    ]
    return [
        line for _, line in table_lines(rows, len(table._tbl.xpath("./w:tr[w:trPr/w:tblHeader]")) or None)
    ]
