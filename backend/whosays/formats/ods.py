"""An ods workbook's visible sheets, with each value as its cell shows it."""

import datetime as dt
import re
from collections.abc import Iterator
from typing import Any

from whosays.formats.allowance import Allowance
from whosays.formats.archive import local_name, refusing_damage, streamed
from whosays.formats.blocks import document_of
from whosays.formats.content import Content
from whosays.formats.number_formats import shown_date, shown_number, with_minus
from whosays.formats.opendocument import CONTENT, Look, TextReader, attributes, is_live, open_package
from whosays.formats.sheets import MAX_COLUMNS, UNCALCULATED, Sheet, sheet_blocks
from whosays.schema import Document

_MAX_ROWS = 1_048_576
_PARTS = ("{*}automatic-styles", "{*}table-column", "{*}table-row", "{*}table")
_NUMERAL = re.compile(r"\d[\d.,\s]*\d")
_OTHER_MARK = str.maketrans(".,", ",.")
_CLOCK = re.compile(r"\d+:\d\d(:\d\d)?")
_DATE_PART = re.compile(r"\d+|[^\W\d]{3,}")


def read(content: Content, whole: bool) -> Document:
    with refusing_damage("ods"):
        return document_of(sheet_blocks(_Workbook(content).sheets(), content))


class _Workbook:
    def __init__(self, content: Content) -> None:
        self._archive = open_package(content.data)
        self._reader, self._allowance = TextReader(self._archive), Allowance(content)

    def sheets(self) -> Iterator[Sheet]:
        sheet, number = Sheet(), 1
        # The style of each column's cells, where they have none of their own.
        column_styles: list[str] = []
        for element in streamed(self._archive, CONTENT, *_PARTS):
            own = attributes(element)
            is_hidden = own.get("visibility", "visible") != "visible"
            match local_name(element):
                case "automatic-styles":
                    self._reader.styles.add(element)
                case "table-column":
                    columns = _run(len(column_styles) + 1, own.get("number-columns-repeated"), MAX_COLUMNS)
                    self._allowance.spend(len(columns) * is_hidden)
                    column_styles += [own.get("default-cell-style-name", "")] * len(columns)
                    sheet.hidden_columns.update(columns if is_hidden else ())
                case "table-row":
                    rows = _run(number, own.get("number-rows-repeated"), _MAX_ROWS)
                    cells = self._row(element, number, column_styles, sheet)
                    self._allowance.spend(len(rows) * (len(cells) or is_hidden))
                    if is_hidden:
                        sheet.hidden_rows.update(rows)
                    if cells:
                        sheet.cells |= {row: dict(cells) for row in rows}
                    number = rows.stop
                case "table":
                    sheet.name = own.get("name", "")
                    if self._reader.styles.look("table", own.get("style-name", "")).get("display") != "false":
                        yield sheet
                    sheet, number, column_styles = Sheet(), 1, []

    def _row(self, row: Any, number: int, column_styles: list[str], sheet: Sheet) -> dict[int, str]:
        cells: dict[int, str] = {}
        column, row_style = 1, attributes(row).get("default-cell-style-name")
        for cell in row:
            own = attributes(cell)
            columns = _run(column, own.get("number-columns-repeated"), MAX_COLUMNS)
            if local_name(cell) == "table-cell" and (len(cell) or "value-type" in own or "formula" in own):
                style = own.get("style-name") or row_style or "".join(column_styles[column - 1 : column])
                if text := self._text(cell, own, self._reader.styles.look("table-cell", style)):
                    cells |= dict.fromkeys(columns, text)
                down = _run(number, own.get("number-rows-spanned"), _MAX_ROWS)
                across = _run(column, own.get("number-columns-spanned"), MAX_COLUMNS)
                if len(down) * len(across) > 1:
                    sheet.merged.append((down, across))
            column = columns.stop
        return cells

    def _text(self, cell: Any, own: dict[str, str], look: Look) -> str:
        paragraphs = cell.findall("{*}p")
        shown = " ".join(self._reader.text(each, look) for each in paragraphs).strip()
        if not shown and (paragraphs or not is_live(look)):
            return ""
        kind = own.get("value-type")
        if kind == "date":
            return _date(shown, own["date-value"])
        if kind in ("float", "percentage", "currency") and own.get("value"):
            return _figure(shown, float(own["value"]), kind, own.get("currency", ""))
        return shown or own.get("string-value", "" if kind or "formula" not in own else UNCALCULATED)


def _run(start: int, count: str | None, last: int) -> range:
    return range(start, min(start + int(count or 1), last + 1))


def _figure(shown: str, value: float, kind: str, currency: str) -> str:
    # A script saves the bare value, which the spreadsheet formats when it opens.
    if kind == "percentage" and "%" not in shown:
        return shown_number(value, "General%")
    if shown in ("", str(value)):
        return f"{currency} {shown_number(value)}".strip()
    # "1.250" is in the language of whoever saved it, and the value tells which that was.
    if numeral := _NUMERAL.search(shown):
        size, swapped = abs(value) * (100 if "%" in shown else 1), numeral[0].translate(_OTHER_MARK)
        if _error(swapped, size) < min(_error(numeral[0], size), 1):
            shown = shown.replace(numeral[0], swapped)
    return with_minus(shown) if value < 0 and re.search("[1-9]", shown) else shown


def _error(numeral: str, size: float) -> float:
    whole, _, fraction = "".join(numeral.split()).partition(".")
    if fraction and not fraction.isdecimal():
        return float("inf")
    return abs(float(f"{whole.replace(',', '')}.{fraction}") - size)


def _date(shown: str, value: str) -> str:
    """Put the month in words where the cell has day, month and year, since "03/04/24" is two dates."""
    clock = _CLOCK.search(shown)
    if shown and len(_DATE_PART.findall(_CLOCK.sub("", shown))) < 3:
        return shown
    fields = ["day", "month", "year", *["hours"] * bool(clock), *["seconds"] * bool(clock and clock[1])]
    try:
        return shown_date(dt.datetime.fromisoformat(value), fields)
    except ValueError:
        return shown
