"""Takes running headers and footers, page numbers and line numbers off the pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from whosays.formats.pdf.spans import Page, Row, Span, cuts_sentence, flow, joined, rows_of, usual_size
from whosays.formats.plain import ends_sentence

_FOLIO = re.compile(r"(page |p\. )?[-–—\[( ]*(\d{1,4}|[ivx]{1,6})[-–—\]) ]*(?:(?:of|/) ?\d{1,4})?", re.I)
_NUMBER = re.compile(r"(\d{1,9})")
_NUMBERED = re.compile(r"(\d{1,3}) (.+)")
_AMOUNT = re.compile(r"[$£€¥₹%]|\b(?:thousand|million|billion)", re.I)
_MARGIN = 0.14
# Left and right pages have different headers.
_PAGES_APART = (-2, -1, 1, 2)


def remove_furniture(pages: Sequence[Page]) -> None:
    rows = [rows_of(page.spans) for page in pages]
    margins = [
        [*_set_apart(each, page), *_set_apart(each[::-1], page)]
        for page, each in zip(pages, rows, strict=True)
    ]
    body_size = usual_size(span for page in pages for span in page.spans if not span.is_marginal)
    repeated = [
        [row for row in margin if _is_repeated(joined(row), index, margins, body_size)]
        for index, margin in enumerate(margins)
    ]
    heights = Counter(round(row[0].y) for each in repeated for row in each)
    last_line = None
    for index, page in enumerate(pages):
        gone = repeated[index] + [row for row in rows[index][:1] + rows[index][-1:] if _is_folio(row, index)]
        for row in margins[index]:
            line = joined(row)
            # A header that names the section changes, but keeps its place or its page number.
            is_numbered = len(row) > 1 and (_is_folio(row[:1], index) or _is_folio(row[-1:], index))
            if (is_numbered or heights[round(line.y)] > 2) and not (
                _AMOUNT.search(line.text) or line.size > 1.15 * body_size
            ):
                gone.append(row)
        _remove(page, [span for row in gone for span in row])
        numbers = list(_line_numbers(page.spans, body_size, last_line))
        last_line = max((int(number.text) for number in numbers), default=None)
        _remove(page, numbers)
        _strip_line_numbers(page)


def _remove(page: Page, spans: list[Span]) -> None:
    ids = set(map(id, spans))
    page.spans = [span for span in page.spans if id(span) not in ids]


def _set_apart(rows: list[Row], page: Page) -> Iterator[Row]:
    """Mark and yield the first few rows, if they are in the margin and unusual space follows them."""
    pitches = [abs(after[0].y - before[0].y) for before, after in pairwise(rows[:6])]
    start = 0
    for count, row in enumerate(rows[:3], 1):
        if _MARGIN < row[0].y / page.height < 1 - _MARGIN or len(rows) == 1:
            return
        pitch, *later = pitches[count - 1 :] or [0]
        is_table = len(row) > 2 and len(rows[count:]) > 0 and len(rows[count]) >= len(row) and pitch < 50
        if not is_table and pitch > max(
            1.8 * row[0].size, 1.25 * min(later + pitches[start : count - 1], default=0)
        ):
            # A short paragraph can be set apart too.
            is_prose = count - start > 1 and any(ends_sentence(each[-1].bare) for each in rows[start:count])
            for span in (span for each in rows[start:count] for span in each):
                span.is_marginal = not is_prose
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


def _line_numbers(spans: list[Span], body_size: float, last: int | None) -> Iterator[Span]:
    """Numbers that count up evenly, outside the text. `last` is the one before this page."""
    numbers = [span for span in spans if span.text.isdecimal() and len(span.text) < 6]
    for edge in (min(numbers, key=lambda s: s.left), max(numbers, key=lambda s: s.right)) if numbers else ():
        column = sorted((span for span in numbers if span.overlap(edge) > -3), key=lambda span: span.y)
        top, bottom, ids = column[0].y - 2.5 * body_size, column[-1].y + 1, set(map(id, column))
        beside = [span for span in spans if top < span.y < bottom and id(span) not in ids]
        # Not a table's first column, nor the marks of footnotes.
        prose = sum(span.words > 5 and span.size > 0.9 * body_size for span in beside)
        prose += len(beside) * (flow(sorted(beside, key=lambda span: span.y)) > 0.5)
        values = [int(span.text) for span in column]
        steps = Counter(after - before for before, after in pairwise(values))
        is_counting = any(steps[step] > max(0.8 * len(column) - 1, 0) for step in (1, 5, 10))
        is_sure = len(column) > 2 or edge.size < 0.95 * body_size or steps[5]
        is_years = len(column) < 20 and 1000 < values[0] < 2100
        is_outside = all(s.left > edge.right for s in beside) or all(s.right < edge.left for s in beside)
        is_resumed = last is not None and values[0] - last in (1, 5, 10) and (is_counting or not steps)
        if is_outside and (
            is_resumed or (is_counting and is_sure and not is_years and prose >= 0.4 * len(beside) > 0)
        ):
            yield from column


def _strip_line_numbers(page: Page) -> None:
    """Those typed as part of the lines, which a sentence runs on past."""
    lines = (row[0] for row in rows_of(page.spans))
    numbered = [(line, found) for line in lines if (found := _NUMBERED.fullmatch(line.text))]
    bare = [replace(line, text=found[2]) for line, found in numbered]
    counts = sum(int(after[1]) == int(before[1]) + 1 for (_, before), (_, after) in pairwise(numbered))
    if counts > max(1, 0.8 * len(bare) - 1, 0.5 * len(page.spans)) and any(
        cuts_sentence(*pair) for pair in pairwise(bare)
    ):
        for line, found in numbered:
            line.text = found[2]
