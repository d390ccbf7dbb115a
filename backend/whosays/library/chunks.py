"""Cut a document into chunks for the index, and join the chunks that a search found."""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import itemgetter

from whosays.schema import PAGE_BREAK, Place
from whosays.text.sentences import sentence_spans

Places = tuple[tuple[int, Place], ...]

# An abstract or a short page fits in one.
CHUNK_CHARS = 2500

_HEADING = re.compile(r"(?:^|(?<=\f))#{1,6} +([^\n\f]{1,120})", re.MULTILINE)


@dataclass(frozen=True)
class Chunk:
    """A slice of a document's text. `page` and `heading` are those in force where it starts."""

    position: int
    page: int
    heading: str
    text: str
    # As in a `Document`, by offset in this slice.
    places: Places = ()
    # False where the slice's beginning has been left out.
    whole: bool = True


def split(text: str, places: Places = ()) -> Iterator[Chunk]:
    """Cut between sentences, into slices of about equal length that add up to `text`."""
    page, heading, start = 1, "", 0
    for position, end in enumerate(_cuts(text)):
        piece = text[start:end]
        yield Chunk(
            position, page, "" if _HEADING.match(piece) else heading, piece, _within(places, start, end)
        )
        page += piece.count(PAGE_BREAK)
        heading = (_HEADING.findall(piece) or [heading])[-1]
        start = end


def _cuts(text: str) -> Iterator[int]:
    if len(text) > CHUNK_CHARS:
        length = len(text) / (len(text) // CHUNK_CHARS + 1)
        last = 0
        for start, _ in sentence_spans(text):
            if start - last >= length:
                yield (last := start)
    yield len(text)


def _within(places: Places, start: int, end: int) -> Places:
    """The place in force at `start` and those that begin before `end`, with offsets from `start`."""
    first = max(bisect_right(places, start, key=itemgetter(0)) - 1, 0)
    kept = places[first : bisect_left(places, end, key=itemgetter(0))]
    return tuple((max(offset - start, 0), place) for offset, place in kept)


def write_places(places: Places) -> str:
    rows = [(offset, place.sheet, place.cells, place.anchor) for offset, place in places]
    return json.dumps(rows, separators=(",", ":")) if rows else ""


def read_places(stored: str) -> Places:
    return tuple((offset, Place(None, *rest)) for offset, *rest in json.loads(stored or "[]"))


def last_sentence(chunk: Chunk) -> Chunk:
    """Return the end of a chunk, which the next one may lean on for "he" or "it"."""
    start = max((start for start, _ in sentence_spans(chunk.text)), default=0)
    before, text = chunk.text[:start], chunk.text[start:]
    heading = (_HEADING.findall(before) or [chunk.heading])[-1]
    page, places = chunk.page + before.count(PAGE_BREAK), _within(chunk.places, start, len(chunk.text))
    return Chunk(chunk.position, page, heading, text, places, whole=not start)


def join(chunks: Iterable[Chunk], title: str) -> tuple[str, Places]:
    """Return the chunks' text and places, with as many page breaks before each as the document had."""
    text, position = "", 0
    places: list[tuple[int, Place]] = []
    for chunk in sorted(chunks, key=lambda chunk: chunk.position):
        if chunk.position != position or not chunk.whole:
            text += "\n" if text else ""
            text += PAGE_BREAK * (chunk.page - 1 - text.count(PAGE_BREAK))
            # After a gap, a heading stops the next sentence from seeming to follow the last.
            heading = chunk.heading or (title or "…" if position else "")
            text += f"# {heading}\n" if heading and not _HEADING.match(chunk.text) else ""
        places += [(len(text) + offset, place) for offset, place in chunk.places]
        text += chunk.text
        position = chunk.position + 1
    return text, tuple(places)
