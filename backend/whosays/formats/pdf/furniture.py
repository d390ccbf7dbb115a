"""Takes running headers and footers, page numbers and line numbers off the pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from whosays.formats.pdf.spans import Page, Row, Span, joined, rows_of

_FOLIO = re.compile(r"(page |p\. )?[-–—\[( ]*(\d{1,4}|[ivx]{1,6})[-–—\]) ]*(?:(?:of|/) ?\d{1,4})?", re.I)
_NUMBER = re.compile(r"(\d{1,9})")
_AMOUNT = re.compile(r"[$£€¥₹%]|\b(?:thousand|million|billion)", re.I)
_MARGIN = 0.14
# Left and right pages have different headers.
_PAGES_APART = (-2, -1, 1, 2)


def remove_furniture(pages: Sequence[Page], body_size: float) -> None:
    rows = [rows_of(page.spans) for page in pages]
    margins = [
        [*_set_apart(each, page), *_set_apart(each[::-1], page)]
        for page, each in zip(pages, rows, strict=True)
    ]
    repeated = [
        [row for row in margin if _is_repeated(joined(row), index, margins, body_size)]
        for index, margin in enumerate(margins)
    ]
    heights = Counter(round(row[0].y) for each in repeated for row in each)
    for index, page in enumerate(pages):
        gone = repeated[index] + [row for row in rows[index][:1] + rows[index][-1:] if _is_folio(row, index)]
        for row in margins[index]:
            line = joined(row)
            for span in row:
                span.is_marginal = True
            # A header that names the section changes, but keeps its place or its page number.
            is_numbered = len(row) > 1 and (_is_folio(row[:1], index) or _is_folio(row[-1:], index))
            if (is_numbered or heights[round(line.y)] > 2) and not (
                _AMOUNT.search(line.text) or line.size > 1.15 * body_size
            ):
                gone.append(row)
        gone_ids = {id(span) for row in gone for span in row}
        page.spans = _without_line_numbers([s for s in page.spans if id(s) not in gone_ids], body_size)


def _set_apart(rows: list[Row], page: Page) -> Iterator[Row]:
    """The first few rows, if they are in the margin and more space follows them than parts the next."""
    pitches = [abs(after[0].y - before[0].y) for before, after in pairwise(rows[:6])]
    start = 0
    for count, row in enumerate(rows[:3], 1):
        if _MARGIN < row[0].y / page.height < 1 - _MARGIN or len(rows) == 1:
            return
        pitch, *later = pitches[count - 1 :] or [0]
        is_table = len(row) > 2 and len(rows[count:]) > 0 and len(rows[count]) >= len(row) and pitch < 30
        if not is_table and pitch > max(1.8 * row[0].size, 1.25 * min(later, default=0)):
            yield from rows[start:count]
            start = count
            if not _FOLIO.fullmatch(joined(row).text):
                return


def _is_repeated(line: Span, index: int, margins: list[list[Row]], body_size: float) -> bool:
    is_large = line.size > 1.15 * body_size
    # What may be a title or a fact stays where it first stands.
    distances = _PAGES_APART[:2] if is_large or _AMOUNT.search(line.text) else _PAGES_APART
    for distance in distances:
        for row in margins[index + distance] if 0 <= index + distance < len(margins) else ():
            other = joined(row)
            if abs(other.y - line.y) < 3 and _is_same(line.text, other.text, 0 if is_large else distance):
                return True
    return False


def _is_same(text: str, other: str, distance: int) -> bool:
    """But for the page number, which may also change sides."""
    (words, numbers), (other_words, other_numbers) = (
        (sorted(" ".join(parts[::2]).split()), Counter(map(int, parts[1::2])))
        for parts in (_NUMBER.split(text), _NUMBER.split(other))
    )
    changed = [number + distance for number in numbers - other_numbers]
    is_folio = len(changed) < 2 and all(number < 1900 for number in changed)
    return words == other_words and is_folio and changed == list(other_numbers - numbers)


def _is_folio(row: Row, index: int) -> bool:
    """Any figure but the page's own number may be a fact."""
    found = _FOLIO.fullmatch(joined(row).text) if len(row) == 1 else None
    return bool(found and (found[1] or found[2] == str(index + 1) or found[2].islower()))


def _without_line_numbers(spans: list[Span], body_size: float) -> list[Span]:
    numbers = [span for span in spans if span.text.isdecimal() and len(span.text) < 6]
    if len(numbers) < 2:
        return spans
    for edge in (min(numbers, key=lambda span: span.left), max(numbers, key=lambda span: span.right)):
        column = sorted((span for span in numbers if span.overlap(edge) > -3), key=lambda span: span.y)
        top, bottom, ids = column[0].y - 2.5 * body_size, column[-1].y + 1, set(map(id, column))
        beside = [span for span in spans if top < span.y < bottom and id(span) not in ids]
        steps = Counter(int(after.text) - int(before.text) for before, after in pairwise(column))
        if (
            beside
            and any(steps[step] > 0.8 * len(column) - 1 for step in (1, 5, 10))
            and (len(column) > 2 or edge.size < 0.95 * body_size or steps[5])
            and (len(column) > 20 or not 1000 < int(edge.text) < 2100)
            and (all(s.left > edge.right for s in beside) or all(s.right < edge.left for s in beside))
            # Not the first column of a table, nor the marks of footnotes.
            and median(span.words for span in beside) >= 5
            and median(span.size for span in beside) > 0.9 * body_size
        ):
            spans = [span for span in spans if id(span) not in ids]
    return spans
