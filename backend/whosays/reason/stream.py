"""Whole sentences out of a model's stream of pieces."""

import re
from collections.abc import Iterable, Iterator

from whosays.text.sentences import sentences

_MARKS_AFTER_STOP = re.compile(r"\.((?: ?\[\d+\])+)\.?")
_MARK_LIST = re.compile(r"\[\d+(?:, ?\d+)+\]")


def whole_sentences(pieces: Iterable[str]) -> Iterator[str]:
    """Yield each sentence of the reply's first paragraph as soon as the next one has begun."""
    reply = ""
    given = 0
    for piece in pieces:
        reply, paragraph_end, _ = (reply + piece).lstrip().partition("\n")
        if paragraph_end:
            break
        # After a full stop, "[1" may be either the start of a sentence or the end of one.
        found = _split(reply)
        if len(found) > given + 1 and any(character.isalpha() for character in found[-1]):
            yield from found[given:-1]
            given = len(found) - 1
    yield from _split(reply)[given:]


def _split(reply: str) -> list[str]:
    reply = _MARK_LIST.sub(lambda marks: re.sub(", ?", "][", marks[0]), reply)
    return sentences(_MARKS_AFTER_STOP.sub(r"\1.", reply))
