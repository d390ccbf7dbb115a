"""Reads a batch file: JSON, CSV, TSV, xlsx, or plain text with a claim a line."""

import re
from pathlib import PurePath

from whosays.batch.entry import Entry
from whosays.batch.json_rows import json_entries
from whosays.batch.table import NO_HEADER, Header, find_header, table_entries
from whosays.errors import BadInput
from whosays.formats.decoding import decode_text, is_binary
from whosays.formats.delimited import NO_DELIMITER, Row, delimited_rows, read_rows, split_lines
from whosays.runtime.terminal import read_input, tell

# A table or JSON may bring its sources along, and be any size. This much is some 100,000 claims.
_MAX_LIST_BYTES = 10_000_000
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_JSON_LINE = re.compile(r'\s*(?:\{|\[\s*(?:[{\]"]|$))')
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf", b"\x1f\x8b")
# In prose a space follows a comma, unless it is within a number or before a closing quotation mark.
_CELL_BREAK = re.compile(r"""\S\t+\S|[,;|](?!["'”’]?(?:\s|$))(?!(?<=\d,)\d)""")
_LIST_MARK = re.compile(r"(?:[-*•–]|\d{1,5}[.)])\s+")


def read_entries(name: str, column: str | None = None, sheet: str | None = None) -> list[Entry]:
    """`column` is the heading or number of the claims' column, and `sheet` the name of their sheet."""
    data, suffix = read_input(name), PurePath(name).suffix.lower()
    if data.startswith(b"PK\x03\x04"):
        return _workbook_entries(data, name, column, sheet)
    if sheet:
        raise BadInput(f"{name} is not an xlsx workbook, so it has no sheets. Leave out --sheet.")
    if suffix == ".txt" and len(data) > _MAX_LIST_BYTES and not data.lstrip().startswith((b"{", b"[")):
        raise BadInput(
            f"{name} is larger than {_MAX_LIST_BYTES // 10**6} MB, which is the limit for a list of claims. "
            "Split it into parts or, if it is a table, name it .csv or .tsv."
        )
    if data.startswith(_OTHER_FORMATS) or is_binary(text := decode_text(data)):
        raise BadInput(f"{name} is not text or xlsx. Save the claims as xlsx with no password, CSV or text.")
    lines = split_lines(text)
    first = next((line for line in lines if line.strip()), "")
    # The first line of JSON Lines may be a bad row.
    telling = [first] if suffix in (".csv", ".tsv", ".txt") else lines
    if suffix in _JSON_SUFFIXES or any(map(_JSON_LINE.match, telling)):
        if column:
            raise BadInput(f'{name} is JSON, where the claim\'s key is "claim". Leave out --column.')
        return json_entries(lines, name)
    return _text_entries(lines, name, column, suffix)


def _text_entries(lines: list[str], name: str, column: str | None, suffix: str) -> list[Entry]:
    def fit(rows: list[Row]) -> tuple[int, ...]:
        header = find_header(rows, None if _column_number(column) else column)
        return header.likelihood if header else ()

    rows, delimiter = read_rows(lines, fit)
    whole_lines = list(delimited_rows(lines, NO_DELIMITER))
    if _column_number(column) or fit(rows) > fit(whole_lines):
        return _column_entries(rows, name, column, delimiter)
    if header := find_header(whole_lines, column):
        if not column and _look_like_a_table([row for row in whole_lines if row.number > header.row.number]):
            raise BadInput(
                f'Line {header.row.number} of {name}, "{header.row.cells[0]}", may be a title: the lines '
                'below seem to have several cells. Head their column of claims "claim". '
                f'If each whole line is a claim, add --column "{header.row.cells[0]}".'
            )
        return _column_entries(whole_lines, name, column, NO_DELIMITER)
    claims = whole_lines if suffix == ".csv" else _listed(lines)
    has_columns = suffix == ".csv" and 2 * sum(row.width > 1 for row in rows) >= max(len(claims), 1)
    if column or has_columns or _look_like_a_table(claims):
        raise _no_claims_column(name, claims, column)
    return table_entries(claims, Header(NO_HEADER, [0]), NO_DELIMITER)


def _look_like_a_table(lines: list[Row]) -> bool:
    return 2 * sum(bool(_CELL_BREAK.search(line.cell(0))) for line in lines) > len(lines)


def _listed(lines: list[str]) -> list[Row]:
    """The lines of a plain list, without its comments, bullets and numbers."""
    texts = {number: line.strip() for number, line in enumerate(lines, 1)}
    texts = {number: text for number, text in texts.items() if text and not re.match(r"#+(\s|$)", text)}
    marks = {number: mark for number, text in texts.items() if (mark := _LIST_MARK.match(text))}
    # One line alone may be about "1. FC Köln".
    if len(marks) > max(1, len(texts) // 2):
        texts |= {number: texts[number][mark.end() :] for number, mark in marks.items()}
    return [Row(number, [text]) for number, text in texts.items()]


def _workbook_entries(data: bytes, name: str, column: str | None, sheet: str | None) -> list[Entry]:
    from whosays.batch.workbook import read_sheets

    sheets = {title: rows for title, rows in read_sheets(data, name).items() if rows}
    if sheet:
        chosen = [title for title in sheets if title.strip().casefold() == sheet.strip().casefold()]
        if not chosen:
            raise BadInput(
                f'{name} has no sheet "{sheet}" with anything in it. It has {_named(list(sheets))}.'
            )
    else:
        chosen = [title for title, rows in sheets.items() if find_header(rows, column)] or list(sheets)
    if len(chosen) > 1:
        raise BadInput(f"The claims of {name} may be in the sheets {_named(chosen)}. Choose with --sheet.")
    return _column_entries(sheets[chosen[0]] if chosen else [], name, column, None)


def _column_number(column: str | None) -> int | None:
    return int(column) if column and re.fullmatch(r"[1-9]\d{0,4}", column) else None


def _column_entries(rows: list[Row], name: str, column: str | None, delimiter: str | None) -> list[Entry]:
    """The claims are in the column with that number or heading, or else in the only one."""
    number = _column_number(column)
    header = find_header(rows, None if number else column)
    if number:
        header = Header(header.row if header else NO_HEADER, [number - 1])
    elif not header:
        used = {index for row in rows for index, cell in enumerate(row.cells) if cell}
        if column or len(used) > 1:
            raise _no_claims_column(name, rows, column)
        header = Header(NO_HEADER, [min(used, default=0)])
    entries = table_entries(rows, header, delimiter)
    if titles := sum(row.number < header.row.number for row in rows):
        tell(f"Skipped {titles} row{'s' * (titles > 1)} above the header, which is row {header.row.number}.")
    return entries


def _no_claims_column(name: str, rows: list[Row], column: str | None) -> BadInput:
    heading = f'"{column}"' if column else '"claim" or "statement"'
    opening = f" It starts with {', '.join(rows[0].cells)[:80]!r}." if rows else ""
    return BadInput(
        f'No column of {name} is headed {heading}.{opening} Put "claim" above the claims, '
        "or give their column's heading or number with --column."
    )


def _named(titles: list[str]) -> str:
    return ", ".join(f'"{title}"' for title in titles) or "none"
