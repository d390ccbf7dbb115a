"""Tables in plain text: cells parted by bars or tabs, or lined up with spaces."""

import re
from collections.abc import Iterator
from itertools import groupby

from whosays.formats.blocks import Table
from whosays.formats.grids import table_of
from whosays.formats.lines import clean_line, without_invisible

_RULE = re.compile(r"(?=.*[-=─═]{2})[-=+|:\s─-╿]+")
_BAR = re.compile(r"(?<!\\)[|│║]")
_GAP = re.compile(r"\S {2,}+\S")
# Tabs and spaces also set off the numbers of a list or of clauses.
_ITEM_MARK = re.compile(r"[-*•·▪◦●]|\(?(?:\d{1,2}(?:\.\d+)*|[a-z]|[ivx]+)[.)]|\d{1,2}(?:\.\d{1,2})+")
_VALUE = re.compile(r"[-−+(]?[$£€₹]?\d[\d.,]*\)? ?\S{0,8}|[✓✔✗✘]|[Yy]es|[Nn]o")
_MAX_CELL_CHARS = 300
_MAX_ALIGNED_CHARS = 200


def split_at_tables(text: str) -> Iterator[str | Table]:
    """Yield the tables, and the text between them as it is."""
    between: list[str] = []
    for kind, group in groupby(_with_kinds(text.splitlines(keepends=True)), lambda each: each[0]):
        lines = [line for _, line in group]
        if kind and (table := _table(kind, [without_invisible(line).rstrip("\r\n") for line in lines])):
            yield "".join(between)
            yield table
            between.clear()
        else:
            between += lines
    yield "".join(between)


def _with_kinds(lines: list[str]) -> Iterator[tuple[str, str]]:
    kind = ""
    for line in lines:
        if "|" in line or "│" in line or "║" in line:
            kind = "bars"
        elif "\t" in line.strip() or (kind == "tabs" and "\t" in line and line.strip()):
            kind = "tabs"
        elif not _RULE.fullmatch(line[:_MAX_CELL_CHARS]):
            kind = "spaces" if "  " in line and len(line) <= _MAX_ALIGNED_CHARS and _GAP.search(line) else ""
        elif "+" in line or not line.isascii():
            kind = "bars"
        yield kind, line


def _table(kind: str, lines: list[str]) -> Table | None:
    is_rule = [bool(_RULE.fullmatch(line[:_MAX_CELL_CHARS])) for line in lines]
    written = [line for line, rule in zip(lines, is_rule, strict=True) if not rule]
    if len(written) < 2:
        return None
    split = {"bars": _at_bars, "tabs": _at_tabs, "spaces": _at_gaps}[kind]
    rows = [[clean_line(cell) for cell in row] for row in split(written)]
    if len({len(row) for row in rows}) != 1 or len(rows[0]) < 2:
        return None
    if any(len(cell) > _MAX_CELL_CHARS for row in rows for cell in row):
        return None
    if kind != "bars" and len(rows[0]) == 2 and _ITEM_MARK.fullmatch(rows[0][0]):
        return None
    below_first = is_rule.index(False) + 1
    is_ruled = is_rule[below_first]
    values = sum(any(map(_VALUE.fullmatch, row[1:])) for row in rows)
    # Prose and menus have bars and double spaces too, but seldom figures beside them.
    if not is_ruled and kind != "tabs" and values < 2 and (kind == "spaces" or len(rows) < 3):
        return None
    return table_of(rows, 1 if is_ruled and sum(is_rule) < len(rows) else None)


def _at_bars(lines: list[str]) -> list[list[str]]:
    rows = [_BAR.split(line.strip()) for line in lines]
    start, end = (not any(row[side] for row in rows) for side in (0, -1))
    return [row[start : len(row) - end] for row in rows]


def _at_tabs(lines: list[str]) -> list[list[str]]:
    """Tabs are doubled to line cells up, or stand for a blank cell. Only an even count tells which."""
    rows = [line.split("\t") for line in lines]
    if len(set(map(len, rows))) > 1:
        return [re.split(r"\t+", line.rstrip()) for line in lines]
    return [
        list(row) for row in zip(*(column for column in zip(*rows, strict=True) if any(column)), strict=True)
    ]


def _at_gaps(lines: list[str]) -> list[list[str]]:
    """Cut where every line is blank for two places, so that a blank cell keeps its column."""
    width = max(map(len, lines))
    inked = "".join(
        "x" if set(column) != {" "} else " "
        for column in zip(*(line.ljust(width) for line in lines), strict=True)
    )
    spans = [found.span() for found in re.finditer(r"x+(?: x+)*", inked)]
    rows = [[line[start:end] for start, end in spans] for line in lines]
    # A gap inside a cell is a column that was not lined up.
    return [] if any(_GAP.search(cell) for row in rows for cell in row) else rows
