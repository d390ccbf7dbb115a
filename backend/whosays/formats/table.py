"""A CSV or TSV file, read as the sheet that it would open as."""

import re
from itertools import pairwise, takewhile

from whosays.errors import Unreadable
from whosays.formats.blocks import document_of
from whosays.formats.content import Content
from whosays.formats.delimited import NO_DELIMITER, Row, delimited_rows, read_rows, shape, split_lines
from whosays.formats.sheets import Sheet, is_figure, sheet_blocks
from whosays.schema import Document

_MANY_LINES, _SAMPLE_LINES, _MARGIN = 50_000, 2000, 0.7
_NUMERAL = re.compile(r"[-−+]?[$£€]? ?([\d.,]+) ?[%€]?")
_EITHER_MARK = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_DECIMAL_COMMA = re.compile(r"(?:\d+|\d{1,3}(?:\.\d{3})+),\d+|\d{1,3}(?:\.\d{3}){2,}")
_OTHER_MARK = str.maketrans(".,", ",.")


def read(content: Content, whole: bool) -> Document:
    lines = split_lines(content.prose(whole))
    if len(lines) > _MANY_LINES:
        # Headers make the text grow, and the first rows tell by about how much.
        sample = lines[:_SAMPLE_LINES]
        growth = len(_document(sample, content).text) / sum(len(line) + 1 for line in sample)
        content.refuse_longer(int(_MARGIN * growth * len(content.text)))
    return _document(lines, content)


def _document(lines: list[str], content: Content) -> Document:
    rows, delimiter = read_rows(lines)
    if (columns := shape(rows)[1]) == 1:
        rows = list(delimited_rows(lines, NO_DELIMITER))
    titles = list(takewhile(lambda row: row.width == 1 or len(row.cells) < columns - 1, rows))
    body = rows[len(titles) :]
    if body:
        _refuse_overflow(body, delimiter)
    if delimiter != ",":
        body = _with_decimal_points(body)
    above = [Row(row.number, [f"{delimiter} ".join(row.cells[: row.width])]) for row in titles]
    sheet, extra_lines = Sheet(), 0
    for row in [*above, *body]:
        sheet.cells[row.number - extra_lines] = {
            column: text for column, text in enumerate(row.cells, 1) if text
        }
        extra_lines += _extra_lines(row)
    return document_of(sheet_blocks([sheet], content))


def _with_decimal_points(rows: list[Row]) -> list[Row]:
    """Where the other cells have decimal commas, "14.200" is 14,200, and must not be taken for 14.2."""
    numerals = {cell: found[1] for row in rows for cell in row.cells if (found := _NUMERAL.fullmatch(cell))}
    doubtful = {cell for cell, digits in numerals.items() if _EITHER_MARK.fullmatch(digits)}
    telling = {cell for cell, digits in numerals.items() if _DECIMAL_COMMA.fullmatch(digits)} - doubtful
    others = (numerals[cell].translate(_OTHER_MARK) for cell in numerals.keys() - doubtful)
    if not doubtful or not telling or any(map(_DECIMAL_COMMA.fullmatch, others)):
        return rows
    swapped = {cell: cell.translate(_OTHER_MARK) for cell in doubtful | telling}
    return [Row(row.number, [swapped.get(cell, cell) for cell in row.cells]) for row in rows]


def _extra_lines(row: Row) -> int:
    return sum(cell.count("\n") for cell in row.cells)


def _refuse_overflow(rows: list[Row], delimiter: str) -> None:
    """The values of a row that is wider than its header would be quoted under the wrong headings."""
    header = rows[0]
    for previous, row in pairwise(rows):
        if row.width <= len(header.cells):
            continue
        is_apart = previous.width == 1 or row.number > previous.number + _extra_lines(previous) + 1
        if not is_apart or any(map(is_figure, row.cells)):
            raise Unreadable(
                f"line {row.number} has more cells than line {header.number}, the header",
                f"Put quotation marks around each cell that holds {delimiter!r}.",
            )
        # A second table begins.
        header = row
