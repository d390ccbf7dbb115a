"""A table from any format as lines of text, with each value beside its header."""

import re
from collections.abc import Sequence
from itertools import accumulate, takewhile

_MAX_HEADER_ROWS = 4
_MAX_HEADER_CHARS = 150
_DIGIT = re.compile(r"\d")
_FIGURE = re.compile(r"(?!(?:19|20)\d\d$)[-+−$£€]?[\d.,]+ ?%?")


def table_lines(rows: Sequence[Sequence[str]], header_rows: int | None = None) -> list[tuple[int, str]]:
    """Return a line a row, as "header: value; header: value", so that a row can be understood alone.

    Each comes with its row's index.
    """
    titles = list(enumerate("".join(row[:1]) for row in takewhile(_is_title, rows)))
    first, rows = len(titles), rows[len(titles) :]
    header_rows = _header_rows(rows) if header_rows is None else max(header_rows - first, 0)
    if header_rows >= len(rows) or header_rows > _MAX_HEADER_ROWS:
        header_rows = 0
    headers = _headers(rows[:header_rows], max(map(len, rows), default=0))
    # A header is repeated in every row, so one that runs to paragraphs is given whole only once.
    titles += [(first, header) for header in headers if len(header) > _MAX_HEADER_CHARS]
    short_headers = [header[:_MAX_HEADER_CHARS] for header in headers]
    body = accumulate(rows[header_rows:], _under_its_group) if header_rows else rows
    lines = (_row_line(row, short_headers) for row in body)
    return [*titles, *enumerate(lines, first + header_rows)]


def _under_its_group(above: Sequence[str], row: Sequence[str]) -> Sequence[str]:
    """Beside a second column of names, a group's name is often given in its first row alone."""
    is_member = len(row) > 2 and not row[0] and row[1] and not _FIGURE.fullmatch(row[1])
    return [*above[:1], *row[1:]] if is_member and above and not _DIGIT.search(above[0][:1]) else row


def _is_title(row: Sequence[str]) -> bool:
    """One text, across the row or in its first cell."""
    return len(set(row)) <= 1 or (len(row) > 2 and not any(row[1:]))


def _headers(rows: Sequence[Sequence[str]], width: int) -> list[str]:
    columns: list[list[str]] = [[] for _ in range(width)]
    for number, row in enumerate(rows, 1):
        spanning = ""
        for column, cell in zip(columns, [*row, *[""] * width], strict=False):
            # Saved without its merges, an upper header stands over the first of its columns alone.
            spanning = cell or (spanning if number < len(rows) and column is not columns[0] else "")
            column.append(spanning)
    return [" ".join(dict.fromkeys(filter(None, column))) for column in columns]


def _header_rows(rows: Sequence[Sequence[str]]) -> int:
    if len(rows) < 2 or any(_FIGURE.fullmatch(cell) for cell in rows[0]):
        return 0
    if len(rows[0]) > 2:
        top, second = rows[0][1:], rows[1]
        is_spanning = len(set(filter(None, top))) < len(second) - 1
        has_figures = any(_FIGURE.fullmatch(cell) for row in rows[2:5] for cell in row[1:])
        is_labels = all(cell and not _FIGURE.fullmatch(cell) for cell in second[-2:])
        return 2 if is_spanning and has_figures and is_labels else 1
    # Two columns are often "label, value" all the way down, unless words stand above figures.
    values = [row[1] for row in rows[1:] if len(row) > 1 and row[1]]
    return int(not _DIGIT.search(rows[0][-1]) and bool(values) and all(_DIGIT.search(v[:2]) for v in values))


def _row_line(row: Sequence[str], headers: Sequence[str]) -> str:
    if len(row) > 1 and len(set(row)) == 1 and not _DIGIT.search(row[0]):
        return row[0]
    if len(row) == 2 and all(row) and not any(headers[:2]):
        return f"{row[0].rstrip(':')}: {row[1]}"
    pairs = zip(headers, row, strict=False)
    cells = (f"{header.rstrip(':')}: {cell}" if header else cell for header, cell in pairs if cell)
    return "; ".join(dict.fromkeys(cells) if any(headers[: len(row)]) else cells)
