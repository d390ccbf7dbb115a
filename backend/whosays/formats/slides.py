"""A pptx presentation, with each slide as a page."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from zipfile import ZipFile

from whosays.formats.allowance import Allowance
from whosays.formats.archive import Links, local_name, open_archive, refusing_damage, xml_part
from whosays.formats.blocks import Block, Footnote, Heading, Table, document_of
from whosays.formats.charts import chart_table
from whosays.formats.content import Content
from whosays.formats.equations import word_equation_text
from whosays.formats.grids import paragraph_of, table_of, with_captions
from whosays.formats.runs import Run, line_of
from whosays.formats.signs import in_font
from whosays.schema import Document, Place

_PRESENTATION = "ppt/presentation.xml"
_TITLES = ("title", "ctrTitle")
_MARGINS = ("sldNum", "dt", "ftr", "hdr")
_ON = ("1", "true")


def read(content: Content, whole: bool) -> Document:
    archive, allowance = open_archive(content.data), Allowance(content)
    with refusing_damage("pptx"):
        deck, links = xml_part(archive, _PRESENTATION), Links(archive, _PRESENTATION)
        parts = dict.fromkeys(links.target(entry) for entry in deck.iterfind("{*}sldIdLst/{*}sldId"))
        blocks: list[Block] = []
        for number, part in enumerate(parts, 1):
            slide = with_captions(_Slide(archive, part, allowance).blocks(deck.find("{*}sldSz")))
            # A slide without a title does not stand under that of the slide before.
            if blocks and slide and not (isinstance(slide[0], Heading) and slide[0].text.strip()):
                slide.insert(0, Heading(f"Slide {number}"))
            blocks += (replace(block, place=Place(number)) for block in slide)
        return document_of(blocks, len(parts))


class _Slide:
    def __init__(self, archive: ZipFile, part: str, allowance: Allowance) -> None:
        self._archive, self._allowance = archive, allowance
        self._root, self._links = xml_part(archive, part), Links(archive, part)

    def blocks(self, size: Any) -> Iterator[Block]:
        if self._root.get("show", "1") not in _ON:
            return
        self._allowance.spend(0, int(self._root.xpath("string-length(normalize-space())")))
        shapes = [shape for shape in self._root.find("{*}cSld/{*}spTree") if not _is_off_slide(shape, size)]
        for shape in sorted(shapes, key=lambda shape: _role(shape) not in _TITLES):
            yield from (
                block for block in self._shape(shape) if isinstance(block, Table) or block.text.strip()
            )
        if notes := self._links.of_kind("notesSlide"):
            for shape in self._part(notes).iter("{*}sp"):
                if _role(shape) == "body":
                    yield from (Footnote("notes", text) for text in _paragraphs(shape) if text.strip())

    def _shape(self, shape: Any) -> Iterator[Block]:
        if _role(shape) in _MARGINS or any(
            each.get("hidden") in _ON for each in shape.iterfind("*/{*}cNvPr")
        ):
            return
        match local_name(shape):
            case "sp" if _role(shape) in _TITLES:
                yield Heading(" ".join(_paragraphs(shape)))
            case "sp":
                yield from map(paragraph_of, _paragraphs(shape))
            case "graphicFrame":
                yield from map(self._table, shape.iter("{*}tbl"))
                for chart in shape.iter("{*}chart"):
                    yield chart_table(self._part(self._links.target(chart)), self._allowance)
                for diagram in shape.iter("{*}relIds"):
                    for point in self._part(self._links.target(diagram, "dm")).iter("{*}pt"):
                        yield from map(paragraph_of, _paragraphs(point))
            # Of alternatives, the second is a picture of the first for older programs.
            case "grpSp" | "AlternateContent" | "Choice":
                for member in shape:
                    yield from self._shape(member)

    def _part(self, name: str) -> Any:
        self._allowance.spend_on_part(self._archive, name)
        return xml_part(self._archive, name)

    def _table(self, table: Any) -> Table:
        rows: list[list[str]] = []
        for row in table.iterchildren("{*}tr"):
            cells: list[str] = []
            for cell in row.iterchildren("{*}tc"):
                if cell.get("hMerge") in _ON:
                    cells.append(cells[-1])
                elif cell.get("vMerge") in _ON:
                    cells.append(rows[-1][len(cells)])
                else:
                    cells.append(" ".join(_paragraphs(cell)))
            self._allowance.spend(len(cells), sum(map(len, cells)))
            rows.append(cells)
        # Every new table is marked as having one header row, so the mark tells nothing.
        return table_of(rows)


def _role(shape: Any) -> str:
    placeholder = shape.find("*/{*}nvPr/{*}ph")
    return "" if placeholder is None else str(placeholder.get("type", ""))


def _is_off_slide(shape: Any, size: Any) -> bool:
    """Authors park old text beside the slide, where no audience sees it."""
    frame = next(shape.iter("{*}xfrm"), None)
    if size is None or frame is None or len(frame) < 2:
        return False
    offset, extent = frame[:2]
    return any(
        not -float(extent.get(f"c{axis}")) <= float(offset.get(axis)) < float(size.get(f"c{axis}"))
        for axis in "xy"
    )


def _paragraphs(shape: Any) -> Iterator[str]:
    for paragraph in shape.iter("{*}p"):
        yield line_of(map(_run, paragraph.iterchildren("{*}r", "{*}fld", "{*}br", "{*}m")))


def _run(run: Any) -> Run:
    if local_name(run) == "m":
        return word_equation_text(run, lambda each: each.findtext("{*}t", "")), False
    look = {} if (properties := run.find("{*}rPr")) is None else properties.attrib
    text = run.findtext("{*}t", " ") if look.get("strike", "noStrike") == "noStrike" else ""
    # The font of symbols applies only to characters in the range kept for them.
    font = run.find("{*}rPr/{*}" + ("sym" if "\uf000" < text.strip()[:1] <= "\uf0ff" else "latin"))
    shown = text if font is None else in_font(text, font.get("typeface", ""))
    return shown, float(look.get("baseline", "0").rstrip("%")) > 0
