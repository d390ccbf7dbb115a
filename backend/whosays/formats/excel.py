"""An xlsx workbook's visible sheets, with each value as its cell shows it.

The cells are streamed here. openpyxl's own readers either miss hidden rows and merged cells or make an
object for every cell that a range covers, and neither tells an uncalculated formula from a blank.
"""

import datetime as dt
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_ISO8601, to_excel
from openpyxl.utils.escape import unescape

from whosays.formats.allowance import Allowance
from whosays.formats.archive import Links, local_name, open_archive, refusing_damage, streamed, xml_part
from whosays.formats.blocks import document_of
from whosays.formats.content import Content
from whosays.formats.number_formats import shown_number
from whosays.formats.runs import Run, line_of
from whosays.formats.sheets import MAX_COLUMNS, UNCALCULATED, Sheet, sheet_blocks
from whosays.formats.signs import in_font
from whosays.schema import Document

_WORKBOOK = "xl/workbook.xml"
# openpyxl lacks the East Asian dates, and its code for dollar accounts has lost its semicolons.
_BUILT_IN = BUILTIN_FORMATS | dict.fromkeys([27, 30, 31, 36, 50, 57, 58], "d m y") | {44: "$#,##0.00"}
_ON = ("1", "true")

ShowNumber = Callable[[float, str, dt.datetime], str]


@dataclass(frozen=True)
class _Style:
    code: str = "General"
    is_struck: bool = False
    font: str = ""


def read(content: Content, whole: bool) -> Document:
    with refusing_damage("xlsx"):
        return document_of(sheet_blocks(Workbook(content).sheets(), content))


class Workbook:
    def __init__(self, content: Content, show: ShowNumber = shown_number, as_typed: bool = False) -> None:
        """With `as_typed`, text is taken whole, whatever its font or format."""
        archive = open_archive(content.data)
        self._archive, self._show, self._as_typed = archive, show, as_typed
        self._book, self._links = xml_part(archive, _WORKBOOK), Links(archive, _WORKBOOK)
        self._epoch = MAC_EPOCH if self._says("workbookPr", "date1904") else WINDOWS_EPOCH
        self._awaits_calculation = self._says("calcPr", "fullCalcOnLoad")
        styles, strings = self._links.of_kind("styles"), self._links.of_kind("sharedStrings")
        self._styles = _styles(xml_part(archive, styles)) if styles else {}
        items = streamed(archive, strings, "{*}si") if strings else ()
        self._strings = [self._rich_text(item) for item in items]
        self._allowance = Allowance(content)

    def sheets(self) -> Iterator[Sheet]:
        entries = self._book.iterfind("{*}sheets/{*}sheet")
        shown = (entry for entry in entries if entry.get("state", "visible") == "visible")
        for part, name in {self._links.target(entry): entry.get("name") for entry in shown}.items():
            yield self._sheet(part, name)

    def _says(self, tag: str, attribute: str) -> bool:
        return any(element.get(attribute) in _ON for element in self._book.iterfind("{*}" + tag))

    def _sheet(self, part: str, name: str) -> Sheet:
        sheet, number = Sheet(name), 0
        for element in streamed(self._archive, part, "{*}row", "{*}col", "{*}mergeCell"):
            is_hidden = (
                element.get("hidden") in _ON or float(element.get("ht") or element.get("width") or 1) == 0
            )
            match local_name(element):
                case "row":
                    number = int(element.get("r", number + 1))
                    if cells := self._row(element):
                        sheet.cells[number] = cells
                    if is_hidden:
                        sheet.hidden_rows.add(number)
                    self._allowance.spend(len(cells), 0 if is_hidden else sum(map(len, cells.values())))
                case "col" if is_hidden:
                    columns = range(int(element.get("min")), int(element.get("max")) + 1)[:MAX_COLUMNS]
                    self._allowance.spend(len(columns))
                    sheet.hidden_columns.update(columns)
                case "mergeCell":
                    left, top, right, bottom = range_boundaries(element.get("ref"))
                    sheet.merged.append((range(top, bottom + 1), range(left, right + 1)))
        return sheet

    def _row(self, row: Any) -> dict[int, str]:
        cells, column = {}, 0
        for cell in row.iterchildren("{*}c"):
            column = coordinate_to_tuple(address)[1] if (address := cell.get("r")) else column + 1
            if len(cell) and (text := self._text(cell).strip()):
                cells[column] = text
        return cells

    def _text(self, cell: Any) -> str:
        kind, style = cell.get("t", "n"), self._styles.get(cell.get("s", "0"), _Style())
        children = {local_name(child): child for child in cell}
        value = (children["v"].text or "") if "v" in children else ""
        is_struck = style.is_struck and not self._as_typed
        if style.code == ";;;" and not self._as_typed:
            return ""
        if "is" in children or (kind == "s" and value):
            texts = self._rich_text(children["is"]) if "is" in children else self._strings[int(value)]
            return in_font(texts[is_struck], style.font)
        if is_struck:
            return ""
        # A script leaves its formulas without a value, or at 0. One that came to "" has the type of text.
        if kind == "n" and "f" in children and (not value or (value == "0" and self._awaits_calculation)):
            return UNCALCULATED
        if kind == "b" and value:
            return "TRUE" if value in _ON else "FALSE"
        if kind in ("n", "d") and value:
            number = value if kind == "n" else to_excel(from_ISO8601(value), self._epoch)
            return self._show(float(number), style.code, self._epoch)
        return str(unescape(value))

    def _rich_text(self, item: Any) -> tuple[str, str]:
        """Return the text in an ordinary cell and in a struck one, where a run's own font can spare it."""
        if not (runs := item.findall("{*}r")):
            return unescape(item.findtext("{*}t") or ""), ""
        ordinary: list[Run] = []
        spared: list[Run] = []
        for run in runs:
            text, font = unescape(run.findtext("{*}t") or ""), run.find("{*}rPr")
            if font is None or self._as_typed:
                ordinary.append((text, False))
            elif not _is_struck(font):
                spared.append((text, font.find("{*}vertAlign[@val='superscript']") is not None))
                ordinary.append(spared[-1])
        return line_of(ordinary), line_of(spared)


def _styles(styles: Any) -> dict[str, _Style]:
    own = {int(each.get("numFmtId")): each.get("formatCode") for each in styles.iterfind("{*}numFmts/*")}
    codes = _BUILT_IN | own
    fonts = {
        str(index): (_is_struck(font), "".join(name.get("val") for name in font.iterfind("{*}name")))
        for index, font in enumerate(styles.iterfind("{*}fonts/*"))
    }
    return {
        str(index): _Style(
            codes.get(int(each.get("numFmtId", 0))) or "General", *fonts.get(each.get("fontId"), ())
        )
        for index, each in enumerate(styles.iterfind("{*}cellXfs/*"))
    }


def _is_struck(font: Any) -> bool:
    return any(strike.get("val", "1") in _ON for strike in font.iterfind("{*}strike"))
