"""A CSV or TSV file as a line a row, with each value beside its column's heading."""

from itertools import takewhile

from whosays.errors import Unreadable
from whosays.formats.content import Content
from whosays.formats.delimited import NO_DELIMITER, delimited_rows, read_rows, shape, split_lines
from whosays.formats.lines import clean_line, join_lines
from whosays.formats.rows import table_lines
from whosays.schema import Document


def read(content: Content, whole: bool) -> Document:
    lines = split_lines(content.text)
    rows, delimiter = read_rows(lines)
    if (columns := shape(rows)[1]) == 1:
        rows = list(delimited_rows(lines, NO_DELIMITER))
    titles = list(takewhile(lambda row: row.width == 1 or len(row.cells) < columns - 1, rows))
    body = rows[len(titles) :]
    for row in body:
        # Its values would be quoted under the wrong headings.
        if row.width > len(body[0].cells):
            raise Unreadable(
                f"line {row.number} has more cells than line {body[0].number}, the header",
                f"Put quotation marks around each cell that holds {delimiter!r}.",
            )
    above = (clean_line(f"{delimiter} ".join(row.cells[: row.width])) for row in titles)
    cells = [[clean_line(cell) for cell in row.cells[: row.width]] for row in body]
    return Document(join_lines([*above, *(line for _, line in table_lines(cells))]))
