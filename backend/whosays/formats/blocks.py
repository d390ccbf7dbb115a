"""What every reader gives: headings, paragraphs, tables and footnotes, each with its place."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from whosays.formats.lines import clean_line, heading
from whosays.formats.rows import table_lines
from whosays.schema import PAGE_BREAK, Document, Place

# As boxes and marks stand in a block's text. The judge takes nothing beside an empty box as stated.
TICKED, UNTICKED, TICK, CROSS = "☒", "☐", "✓", "✗"
NOWHERE = Place()


@dataclass(frozen=True)
class Heading:
    text: str
    place: Place = NOWHERE


@dataclass(frozen=True)
class Paragraph:
    """Also a list item, or a form's field. A footnote's mark stands in it as "[2]"."""

    text: str
    place: Place = NOWHERE


@dataclass(frozen=True)
class Footnote:
    mark: str
    text: str
    place: Place = NOWHERE


@dataclass(frozen=True)
class Table:
    """A merged cell is repeated in each place that it covers, and a blank one is empty."""

    rows: Sequence[Sequence[str]]
    # How many rows are marked as headers. None where the format does not say, and the cells must tell.
    header_rows: int | None = None
    # With any line on units, such as "in thousands".
    caption: str = ""
    place: Place = NOWHERE
    # One for each row, where they differ: a sheet's cells, or a table that runs over pages.
    row_places: Sequence[Place] = ()


Block = Heading | Paragraph | Footnote | Table


def document_of(blocks: Iterable[Block], pages: int = 0) -> Document:
    """Lay the blocks out, a line each and a line for each row. `pages` counts those of a paged format."""
    pieces: list[str] = []
    places: list[tuple[int, Place]] = []
    length, page, current = 0, 1, NOWHERE
    for line, place in (each for block in blocks for each in _lines(block) if each[0]):
        turns = max((place.page or page) - page, 0)
        gap = PAGE_BREAK * turns or ("\n" if pieces else "")
        page += turns
        # Page breaks already tell the page.
        if (unpaged := Place(None, place.sheet, place.cells, place.anchor)) != current:
            places.append((length + len(gap), current := unpaged))
        pieces += (gap, line)
        length += len(gap) + len(line)
    return Document("".join(pieces) + PAGE_BREAK * (pages - page), paged=bool(pages), places=tuple(places))


def _lines(block: Block) -> Iterator[tuple[str, Place]]:
    match block:
        case Heading():
            yield heading(clean_line(block.text)), block.place
        case Paragraph():
            yield clean_line(block.text), block.place
        case Footnote():
            if text := clean_line(block.text):
                yield f"[{block.mark}] {text}", block.place
        case Table():
            places = block.row_places or [block.place] * (len(block.rows) or 1)
            yield clean_line(block.caption), block.place if block.place != NOWHERE else places[0]
            rows = [[clean_line(cell) for cell in row] for row in block.rows]
            for number, line in table_lines(rows, block.header_rows):
                yield line, places[number]
