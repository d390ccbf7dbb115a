"""The one reader of CSV and TSV. A stray quotation mark spoils no row but its own.

`csv.Sniffer` is not used: it is misled by titles above the header, and by commas in prose.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import dropwhile, islice

# The likelier a mark is to stand in ordinary text, the later it comes.
DELIMITERS = "\t;|,"
# No text holds it, so each line is one cell.
NO_DELIMITER = "\0"

_FENCE = re.compile(r"```\w*\s*")
# Excel's first line, which is no part of the table.
_HINT = re.compile(r'"?sep=([^\w" ])\W*', re.I)
_SAMPLE_ROWS = 200

# A cell may hold a whole source text.
csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True)
class Row:
    # Of the line on which it starts, or of the row in a sheet.
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def width(self) -> int:
        """The number of cells, less the empty ones at the end."""
        return max((column for column, cell in enumerate(self.cells, 1) if cell), default=0)


def split_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, this does not split at characters that a cell or a JSON string may hold."""
    # DOS ends a file with Ctrl-Z, and files that were joined have a byte order mark at each seam.
    lines = [line.lstrip("\ufeff") for line in re.split(r"\n|\r(?:\r*\n)?", text.rstrip("\x1a\0"))]
    filled = [index for index, line in enumerate(lines) if line.strip()]
    # What is copied from a chat comes in a code fence.
    if filled and all(_FENCE.fullmatch(lines[filled[end]]) for end in (0, -1)):
        lines[filled[0]] = lines[filled[-1]] = ""
    return lines


def read_rows(
    lines: list[str], fit: Callable[[list[Row]], tuple[int, ...]] = lambda _: ()
) -> tuple[list[Row], str]:
    """Return the rows and their delimiter. `fit` scores a reading by what the caller looks for in it."""
    hinted = hint[1] if (hint := _HINT.fullmatch(lines[0])) else ""

    def score(delimiter: str) -> tuple[object, ...]:
        rows = list(islice(delimited_rows(lines, delimiter), _SAMPLE_ROWS))
        return fit(rows), delimiter == hinted, shape(rows)[0], sum(row.width > 1 for row in rows)

    delimiter = max(DELIMITERS + hinted, key=score)
    return list(delimited_rows(lines, delimiter)), delimiter


def shape(rows: list[Row]) -> tuple[int, int]:
    """Return how many rows share the commonest number of columns, and that number."""
    counts = Counter(len(row.cells) for row in rows if row.width > 1)
    shared, columns = max(((count, columns) for columns, count in counts.items()), default=(0, 1))
    # In one column of prose, some lines have a comma.
    below_titles = list(dropwhile(lambda row: row.width == 1, rows))
    return (shared, columns) if shared > 1 and 2 * shared >= len(below_titles) else (0, 1)


def delimited_rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    """Yield the rows that are not empty, with their cells trimmed."""
    padding = re.compile(rf'(?<=") +(?={re.escape(delimiter)}|$)')
    start = 1 if _HINT.fullmatch(lines[0]) else 0
    while start < len(lines):
        rest = (lines[index] + "\n" for index in range(start, len(lines)))
        record = _record(rest, delimiter) or _record(iter([padding.sub("", lines[start])]), delimiter)
        # Quotation marks that do not enclose whole cells are part of the text.
        cells, length = record or (lines[start].split(delimiter), 1)
        row = Row(start + 1, [cell.strip() for cell in cells])
        if row.width:
            yield row
        start += length


def _record(lines: Iterator[str], delimiter: str) -> tuple[list[str], int] | None:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return None
