"""A CSV or TSV file, read as the sheet that it would open as."""

from itertools import pairwise, takewhile

from whosays.errors import Unreadable
from whosays.formats.blocks import document_of
from whosays.formats.content import Content
from whosays.formats.delimited import NO_DELIMITER, Row, delimited_rows, read_rows, shape, split_lines
from whosays.formats.sheets import Sheet, is_figure, sheet_blocks
from whosays.schema import Document


def read(content: Content, whole: bool) -> Document:
    lines = split_lines(content.prose(whole))
    rows, delimiter = read_rows(lines)
    if (columns := shape(rows)[1]) == 1:
        rows = list(delimited_rows(lines, NO_DELIMITER))
    titles = list(takewhile(lambda row: row.width == 1 or len(row.cells) < columns - 1, rows))
    body = rows[len(titles) :]
    if body:
        _refuse_overflow(body, delimiter)
    above = [Row(row.number, [f"{delimiter} ".join(row.cells[: row.width])]) for row in titles]
    sheet, extra_lines = Sheet(), 0
    for row in [*above, *body]:
        sheet.cells[row.number - extra_lines] = {
            column: text for column, text in enumerate(row.cells, 1) if text
        }
        extra_lines += _extra_lines(row)
    return document_of(sheet_blocks([sheet], content))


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
