"""Tables in a document's text: rows of "header: value; …", or bare rows under a line of headers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile

from whosays.text.sentences import Span

# Of a longer table, only the row in question is read.
_MOST_ROWS = 300
_CAPTION_LINES, _MAX_CAPTION_CHARS = 2, 300
_BREAKS = "\n\f"
_FIGURE = r"[-−(]?[$£€₹]?\d[\d.,]*%?\)?"
_TRAILING_FIGURES = re.compile(rf"(?: {_FIGURE}){{1,20}}$")
_STARTS_WITH_FIGURE = re.compile(r"(?:up to |about )?[-−+]?[$£€₹]?(?!(?:19|20)\d\d\b)\d")
_YEARS = re.compile(r"(?:[^\d]{1,40} )?(?:19|20)\d\d(?: (?:19|20)\d\d)+")
_SEPARATOR = re.compile(r" ?\| ?|\t| {3,}")
_LABELLED = re.compile(r"[^;]*+(?>; [^;]{1,160}?: [^;]*+)++")
_LABEL_AND_FIGURE = re.compile(rf"[^:;]{{1,80}}: {_FIGURE}(?: ?[^\W\d]+){{0,2}}")
_VALUE = re.compile(r"[\d✓✗]")
_MAX_ROW_CHARS = 3000


@dataclass(frozen=True)
class Row:
    span: Span
    # Each cell's header and text. Empty where it cannot be told which header a cell stands under.
    cells: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Grid:
    rows: tuple[Row, ...]
    # The lines above, which may give its subject and units, and the line of headers if it has one.
    above: tuple[Span, ...]
    is_whole: bool


def table_at(text: str, offset: int) -> Grid | None:
    """Return the table that has a row at `offset`."""
    start = max(text.rfind(mark, 0, offset) for mark in _BREAKS) + 1
    form = _form(text[slice(*next(_lines_from(text, start)))])
    if not form:
        return None

    def run(lines: Iterator[Span]) -> list[Span]:
        return list(islice(takewhile(lambda span: _form(text[slice(*span)]) == form, lines), _MOST_ROWS))

    before, after = run(_lines_before(text, start)), run(_lines_from(text, start))
    spans = [*reversed(before), *after]
    is_whole = max(len(before), len(after)) < _MOST_ROWS
    above = list(islice(_lines_before(text, spans[0][0]), _CAPTION_LINES + 1))[::-1]
    if not is_whole:
        spans, above = after[:1], []
    lines = [text[slice(*span)] for span in spans]
    if form == "labelled":
        cells = [_labelled(line) for line in lines]
    else:
        # A menu, too, is words between bars.
        has_header = _is_header(lines[0], form) and bool(_VALUE.search(" ".join(lines[1:])))
        if has_header:
            above.append(spans.pop(0))
            lines.pop(0)
        header = text[slice(*above[-1])] if has_header or (above and form == "bare") else ""
        cells = [under_headers(header, line) if is_whole else () for line in lines]
    kept = tuple(
        span
        for span in above[-_CAPTION_LINES - (form != "labelled") :]
        if span[1] - span[0] < _MAX_CAPTION_CHARS
    )
    return Grid(tuple(map(Row, spans, cells)), kept, is_whole and all(cells)) if any(cells) else None


def under_headers(header: str, line: str) -> tuple[tuple[str, str], ...]:
    """Pair a bare row's cells with their headers, if their numbers leave no doubt."""
    if _SEPARATOR.search(line):
        cells = _SEPARATOR.split(line)
        headers = _SEPARATOR.split(header) if header else ["", ""]
        return tuple(zip(headers, cells, strict=True)) if len(headers) == len(cells) else ()
    if not (figures := _TRAILING_FIGURES.search(line)):
        return ()
    cells, headers = figures[0].split(), header.split()
    years = re.findall(r"\d{4}", header) if _YEARS.fullmatch(header) else []
    if len(cells) != len(years) if years else len(headers) - len(cells) not in (0, 1):
        return ()
    return (("", line[: figures.start()]), *zip(headers[-len(cells) :], cells, strict=True))


def labelled_row(text: str, span: Span) -> str:
    """Return the bare row at `span` as "header: value; …", or nothing where it is no such row."""
    grid = table_at(text, span[0]) if _SEPARATOR.search(text, *span) else None
    cells = next((row.cells for row in grid.rows if row.span == span), ()) if grid else ()
    if len(cells) == 2 and not any(header for header, _ in cells):
        return f"{cells[0][1].rstrip(':')}: {cells[1][1]}."
    return "; ".join(f"{header}: {cell}" if header else cell for header, cell in cells if cell) + "." * bool(
        cells
    )


def _form(line: str) -> str:
    if len(line) > _MAX_ROW_CHARS:
        return ""
    if _SEPARATOR.search(line):
        return "separated"
    if _LABELLED.fullmatch(line) or _LABEL_AND_FIGURE.fullmatch(line):
        return "labelled"
    return "bare" if _TRAILING_FIGURES.search(line) and not line.endswith(".") else ""


def _is_header(line: str, form: str) -> bool:
    if form == "bare":
        return bool(_YEARS.fullmatch(line))
    return not any(map(_STARTS_WITH_FIGURE.match, _SEPARATOR.split(line)))


def _labelled(line: str) -> tuple[tuple[str, str], ...]:
    cells = [cell.rpartition(": ")[::2] for cell in line.split("; ")]
    return tuple(cells) if len(cells) > 1 else (("", cells[0][0]), ("", cells[0][1]))


def _lines_from(text: str, start: int) -> Iterator[Span]:
    return (line.span() for line in re.compile(f"[^{_BREAKS}]+").finditer(text, start))


def _lines_before(text: str, end: int) -> Iterator[Span]:
    while (end := end - 1) > 0:
        window = max(0, end - _MAX_ROW_CHARS - 1)
        start = max(window, *(text.rfind(mark, window, end) + 1 for mark in _BREAKS))
        if start < end:
            yield start, end
        end = start
