"""Lines as headings, paragraphs and footnotes, with sentences whole across columns and pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median_low

from whosays.formats.blocks import Block, Footnote, Heading, Table
from whosays.formats.grids import paragraph_of, table_of, with_captions
from whosays.formats.pdf.columns import regions_of
from whosays.formats.pdf.marks import marks_in, opening_mark, with_marks
from whosays.formats.pdf.spans import (
    BOXES,
    BULLET,
    Page,
    Span,
    cuts_sentence,
    flow,
    is_unfinished,
    joined,
    rows_of,
    usual_size,
)
from whosays.formats.pdf.tables import CAPTION, ITEM, Grid, grids_and_lines
from whosays.formats.plain import Wrapping, ends_sentence
from whosays.schema import Place
from whosays.text.sentences import sentence_spans

_MAX_HEADING_WORDS = 16
_MAX_BLOCKS_PASSED = 12


@dataclass
class _Text:
    lines: list[Span]
    page: int
    # The last line reaches the edge of its column.
    is_full: bool = False
    opens_column: bool = False
    is_aside: bool = False
    mark: str = ""
    text: str = ""
    last_page: int = 0


@dataclass
class _Table:
    grid: Grid
    page: int


def blocks_of(pages: Sequence[Page]) -> list[Block]:
    body_size = usual_size(span for page in pages for span in page.spans)
    wrapping = Wrapping([span.text for page in pages for span in page.spans])
    parts: list[_Text | _Table] = []
    notes: dict[int, set[str]] = {}
    for number, page in enumerate(pages, 1):
        first = len(parts)
        cited = marks_in(span.text for span in page.spans)
        for rows in regions_of(page.spans, page):
            items = list(grids_and_lines(rows, page, _open_table(parts, number, body_size)))
            parts += _parts(items, number, page, cited, body_size)
        for spans in page.asides:
            parts += [_Text([joined(row)], number, is_aside=True) for row in rows_of(spans)]
        texts = [part for part in parts[first:] if isinstance(part, _Text)]
        notes[number] = {part.mark for part in texts}
        for part in texts:
            part.text, part.last_page = with_marks(_unwrapped(part.lines, wrapping), notes[number]), number
    _join_sentences(parts, wrapping, body_size)
    blocks = with_captions(_blocks(parts, notes, wrapping, body_size))
    # Over the page, a table keeps its caption and so its units.
    tables = [index for index, block in enumerate(blocks) if isinstance(block, Table)]
    for first, second in pairwise(tables):
        match blocks[first], blocks[second]:
            case Table(above, 1, caption), Table(below, 1, "") as table if above[0] == below[0]:
                if all(isinstance(block, Footnote) for block in blocks[first + 1 : second]):
                    blocks[second] = replace(table, caption=caption)
    return blocks


def _blocks(
    parts: list[_Text | _Table], notes: dict[int, set[str]], wrapping: Wrapping, body_size: float
) -> Iterator[Block]:
    for part in parts:
        place = Place(part.page)
        if isinstance(part, _Table):
            header = [part.grid.header] if part.grid.header else []
            cells = [
                [with_marks(_unwrapped(cell, wrapping), notes[part.page]) for cell in row]
                for row in header + part.grid.body
            ]
            yield table_of(cells, len(header), place=place)
        elif part.mark:
            yield Footnote(part.mark, part.text, place)
        elif _is_heading(part, body_size):
            yield Heading(part.text, place)
        elif part.text:
            yield paragraph_of(part.text[2:] if BULLET.match(part.text) else part.text, place)


def _unwrapped(lines: Sequence[Span], wrapping: Wrapping) -> str:
    starts = (wrapping.ending(before.text, after.text) for before, after in pairwise(lines))
    return "".join(starts) + lines[-1].text if lines else ""


def _open_table(parts: list[_Text | _Table], page: int, body_size: float) -> Grid | None:
    for part in reversed(parts[-_MAX_BLOCKS_PASSED:]):
        if isinstance(part, _Table):
            return part.grid if part.page >= page - 1 else None
        if not _stands_apart(part, body_size) and "continued" not in part.lines[0].text.lower():
            break
    return None


def _is_marginal(part: _Text | _Table) -> bool:
    """Whether it may be a header or footer, though no other page has it."""
    if isinstance(part, _Table) or part.is_aside:
        return isinstance(part, _Text)
    line, *more = part.lines
    is_prose = more or line.text[0].islower() or (part.is_full and line.words > 6) or is_unfinished(line)
    return line.is_marginal and not is_prose


def _stands_apart(part: _Text, size: float) -> bool:
    return bool(_is_marginal(part) or part.mark or part.lines[0].size < 0.92 * size)


def _parts(
    items: list[Grid | Span], number: int, page: Page, cited: set[str], body_size: float
) -> list[_Text | _Table]:
    lines = [item for item in items if isinstance(item, Span)]
    edge = max((line.right for line in lines), default=0)
    # Without wrapped text, the longest line is not a full one.
    is_wrapped = flow(lines) > 0.15 or any(line.words > 7 and not ends_sentence(line.bare) for line in lines)
    steps = [b.y - a.y for a, b in pairwise(lines) if cuts_sentence(a, b)]
    parts: list[_Text | _Table] = []
    for line, following in zip(items, [*items[1:], None], strict=True):
        if isinstance(line, Grid):
            parts.append(_Table(line, number))
            continue
        last = parts[-1] if parts and isinstance(parts[-1], _Text) else None
        leading = max(1.7 * line.size, min(1.15 * median_low(steps or [0]), 2.8 * line.size))
        is_near = last is not None and line.y - last.lines[-1].y < leading
        runs_on = last is not None and is_near and _runs_on(last, line, body_size)
        is_note = line.size < 0.95 * body_size or (not is_near and line.y > 0.75 * page.height)
        note = opening_mark(line.text, cited) if is_note or not line.text[0].isalnum() else None
        if note and not (
            last and runs_on and line.text[0].isdecimal() and not ends_sentence(last.lines[-1].bare)
        ):
            line.text = note[1]
            parts.append(last := _Text([line], number, mark=note[0]))
        elif last and runs_on:
            last.lines.append(line)
        else:
            parts.append(last := _Text([line], number, opens_column=all(map(_is_marginal, parts))))
        word = following.text.partition(" ")[0] if isinstance(following, Span) else "x" * 8
        room = (len(word) + 2) * line.size * 0.55
        last.is_full = is_wrapped and line.words > 2 and line.right + room > edge - 0.08 * (edge - line.left)
    return parts


def _runs_on(part: _Text, line: Span, body_size: float) -> bool:
    before = part.lines[-1]
    if before.is_field or line.is_field or abs(before.size - line.size) > 0.12 * line.size:
        return False
    if line.text.startswith(BOXES) or (
        BULLET.match(line.text) and not (part.is_full and line.text[0] == "–")
    ):
        return False
    if ITEM.match(line.text):
        # A sentence can also end in a number: "on June" / "12. The next".
        return part.is_full and not ends_sentence(before.bare) and not ITEM.match(part.lines[0].text)
    if ends_sentence(before.bare):
        is_indented = line.left > before.left + line.size / 2 and len(part.lines) > 1
        return part.is_full and not is_indented and before.is_bold == line.is_bold
    if before.is_bold != line.is_bold:
        return part.is_full and cuts_sentence(before, line)
    if line.is_bold and line.size > 1.15 * body_size and before.words > 2 and line.text[0].isalpha():
        return True
    return part.is_full or (cuts_sentence(before, line) and (before.words > 1 or line.text[0].islower()))


def _is_heading(part: _Text, body_size: float) -> bool:
    line = part.lines[0]
    is_set_off = line.size > 1.15 * body_size or (line.is_bold and line.size > 0.95 * body_size)
    is_label = not (
        part.is_aside or line.is_field or part.text.endswith((".", ",")) or part.text[:1].islower()
    )
    return (
        is_set_off and is_label and not CAPTION.match(part.text) and part.text.count(" ") < _MAX_HEADING_WORDS
    )


def _join_sentences(parts: list[_Text | _Table], wrapping: Wrapping, body_size: float) -> None:
    """Move the end of a sentence back to where it starts, past notes, captions and tables."""
    for index, part in enumerate(parts):
        if isinstance(part, _Table) or part.mark or part.is_aside or _is_heading(part, body_size):
            continue
        line = part.lines[0]
        if _is_marginal(part) and not ends_sentence(line.bare):
            continue
        if line.is_field or ITEM.match(line.text) or BULLET.match(line.text) or line.text.startswith(BOXES):
            continue
        is_interrupted = False
        for earlier in reversed(parts[max(index - _MAX_BLOCKS_PASSED, 0) : index]):
            if isinstance(earlier, _Text) and (
                not earlier.text or (_is_marginal(earlier) and not _is_heading(earlier, body_size))
            ):
                continue
            if isinstance(earlier, _Table) or CAPTION.match(earlier.text):
                is_interrupted = True
            elif abs(earlier.lines[0].size - line.size) > 0.06 * line.size or earlier.mark:
                is_interrupted |= earlier.page == part.page and not part.opens_column
            else:
                if _carries_on(earlier, part, is_interrupted) and not _is_heading(earlier, body_size):
                    end = len(part.text) if part.page == earlier.page else sentence_spans(part.text)[0][1]
                    earlier.text = wrapping.ending(earlier.text, part.text) + part.text[:end]
                    earlier.lines.append(part.lines[-1])
                    earlier.is_full, earlier.last_page = part.is_full, part.page
                    part.text = part.text[end:].lstrip()
                break


def _carries_on(earlier: _Text, part: _Text, is_interrupted: bool) -> bool:
    before, line = earlier.lines[-1], part.lines[0]
    if part.page - earlier.last_page > 1 or before.is_field or ends_sentence(before.bare) or not part.text:
        return False
    if is_interrupted or not part.opens_column:
        return earlier.is_full and line.text[0].islower()
    is_open = earlier.is_full or (part.page > earlier.last_page and before.text[-1].islower())
    is_prose = is_open and before.words > 4 and before.is_bold == line.is_bold
    is_prose &= len(part.lines) > 1 or ends_sentence(line.bare)
    is_prose &= earlier.is_full or not (ITEM.match(earlier.text) or BULLET.match(earlier.text))
    return not CAPTION.match(part.text) and before.words > 1 and (cuts_sentence(before, line) or is_prose)
