"""The visible sheets of an xlsx file, as rows of text."""

import datetime as dt

from openpyxl.utils.datetime import from_excel

from whosays.errors import BadInput, Unreadable
from whosays.formats import MAX_SOURCE_BYTES
from whosays.formats.allowance import Allowance
from whosays.formats.archive import open_archive, refusing_damage
from whosays.formats.content import Content
from whosays.formats.delimited import Row
from whosays.formats.excel import Workbook
from whosays.formats.number_formats import is_date_code
from whosays.formats.sheets import Sheet


def read_sheets(data: bytes, name: str) -> dict[str, list[Row]]:
    content = Content(data, name, max_characters=MAX_SOURCE_BYTES)
    try:
        if "xl/workbook.xml" not in open_archive(data).NameToInfo:
            raise Unreadable("it is a document or archive, not xlsx", "Save the claims as xlsx, CSV or text.")
        allowance = Allowance(content)
        with refusing_damage("xlsx"):
            sheets = Workbook(content, _as_typed, as_typed=True).sheets()
            return {sheet.name: _rows(sheet, allowance) for sheet in sheets}
    except Unreadable as problem:
        raise BadInput(problem.explain(f"Cannot read {name}")) from None


def _rows(sheet: Sheet, allowance: Allowance) -> list[Row]:
    allowance.spend(sum(map(max, sheet.cells.values())))
    return [
        Row(number, [cells.get(column, "").replace("\r\n", "\n") for column in range(1, max(cells) + 1)])
        for number, cells in sorted(sheet.cells.items())
    ]


def _as_typed(value: float, code: str, epoch: dt.datetime) -> str:
    """An id keeps all its digits and its leading zeros, and a date is whole however little of it shows."""
    if is_date_code(code) and 1 <= value <= (dt.datetime.max - epoch).days:
        return f"{from_excel(value, epoch):%Y-%m-%d}"
    if not value.is_integer():
        return f"{value:.15g}"
    return f"{value:.0f}".zfill(len(code) if set(code) == {"0"} else 0)
