"""How much source text one check takes, whether it came as documents, files or addresses."""

import threading
from collections.abc import Callable, Iterable

from whosays.errors import BadInput
from whosays.formats.content import MAX_SOURCE_CHARACTERS
from whosays.runtime.cancelling import holding
from whosays.schema import Document


def within_limit(sources: Iterable[Document]) -> tuple[Document, ...]:
    """Collect `sources`, but raise BadInput at the one that passes the limit: the rest need not be read."""
    taken, size = [], 0
    for source in sources:
        if (size := size + _characters(source)) > MAX_SOURCE_CHARACTERS:
            raise BadInput(
                f"There are at least {size:,} characters of source text, "
                f"and the limit is {MAX_SOURCE_CHARACTERS:,}. Send the part that matters."
            )
        taken.append(source)
    return tuple(taken)


class Tally:
    """Pages arrive together but are parsed in turn, so that none is parsed once the limit is passed."""

    def __init__(self, given: Iterable[Document]) -> None:
        self._sources = list(given)
        self._turn = threading.Lock()

    def counted(self, parse: Callable[[], Document]) -> Document:
        with holding(self._turn):
            within_limit(self._sources)
            self._sources.append(source := parse())
            return source


def _characters(document: Document) -> int:
    reviews = (
        text for review in document.reviews for text in (review.claim, review.rating, review.publisher)
    )
    return sum(map(len, (document.text, document.title, document.url, *reviews)))
