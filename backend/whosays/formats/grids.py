"""What Word, HTML and plain text share once they have a table's cells: its signs, and its caption."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from whosays.formats.blocks import CROSS, NOWHERE, TICK, TICKED, UNTICKED, Block, Paragraph, Table
from whosays.formats.signs import CHECKED, with_signs
from whosays.schema import Place

# A few merged cells can stand for a vast grid. Past these limits, cells are not repeated or not paired.
MAX_CELLS = 300_000
MAX_SPAN = 100
_MAX_REPEATED_CHARS = 200
_MAX_CAPTION_CHARS = 200
_ALONE_IN_A_CELL = dict.fromkeys("✕✖×⨯🗙", CROSS) | {"√": TICK}
_BOXES = {TICKED, UNTICKED}
_SIGNS = {*_BOXES, TICK, CROSS}
_NUMBERED = re.compile(r"(?:Table|TABLE|Exhibit) [A-Z]?\d[\d.]*(?:[.:]| [-–—A-Z(]|$)")
_UNITS = re.compile(r"(?:\bin|[$£€]) ?(?:thousands|[mb]illions|lakhs|crores|['’]?000s?)\b", re.I)


def table_of(
    rows: Sequence[Sequence[str]], header_rows: int | None = None, caption: str = "", place: Place = NOWHERE
) -> Table:
    cells = [[_ALONE_IN_A_CELL.get(cell, cell) for cell in map(with_signs, row)] for row in rows]
    used = {cell for row in cells for cell in row}
    # With no empty box, a ticked and a crossed one are yes and no.
    is_yes_or_no = {CHECKED, TICKED} <= used and UNTICKED not in used
    meanings = {CHECKED: TICK, TICKED: CROSS} if is_yes_or_no else {}
    cells = [[meanings.get(cell, cell).replace(CHECKED, TICKED) for cell in row] for row in cells]
    if not header_rows and cells and not _SIGNS.isdisjoint(cells[0]):
        header_rows, cells = 0, list(map(_as_item, cells))
    elif header_rows is None and cells[1:] and not any(map(_SIGNS.isdisjoint, cells[1:])):
        header_rows = 1
    return Table(cells, header_rows, caption, place)


def repeated(text: str) -> str:
    """Return what stands in the further places that a merged cell covers."""
    return text if len(text) <= _MAX_REPEATED_CHARS else ""


def paragraph_of(text: str, place: Place = NOWHERE) -> Paragraph:
    return Paragraph(with_signs(text).replace(CHECKED, TICKED), place)


def with_captions(blocks: Iterable[Block]) -> list[Block]:
    """Give each table the lines just above it that name it or its units, or else the one just below."""
    done: list[Block] = []
    waiting = list(blocks)[::-1]
    while waiting:
        block = waiting.pop()
        if isinstance(block, Table):
            lines = [block.caption] if block.caption else []
            while done and len(lines) < 2 and (line := _caption(done[-1])):
                lines.insert(0, line)
                done.pop()
            # A caption between two tables is the second one's.
            is_last = not any(isinstance(each, Table) for each in waiting[-2:])
            if not lines and waiting and is_last and _caption(waiting[-1]):
                lines.append(_caption(waiting.pop()))
            block = replace(block, caption=" ".join(lines))
        done.append(block)
    return done


def _caption(block: Block) -> str:
    text = block.text if isinstance(block, Paragraph) and len(block.text) <= _MAX_CAPTION_CHARS else ""
    return text if _NUMBERED.match(text) or _UNITS.search(text) else ""


def _as_item(row: list[str]) -> list[str]:
    """A form laid out as a table has each box in a cell of its own."""
    filled = [cell for cell in row if cell]
    if len(filled) == 2 and filled[0] in (TICK, CROSS):
        return filled[::-1]
    if len(filled) == 2 and filled[1] in _BOXES:
        filled.reverse()
    return [" ".join(filled)] if filled and filled[0] in _BOXES else row
