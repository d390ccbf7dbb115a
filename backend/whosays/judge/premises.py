"""Passages as the entailment model reads them. Its adapter is trained on these same forms."""

from collections.abc import Sequence

from whosays.schema import Passage, by_document
from whosays.text.tables import labelled_row

# How many of the best passages are read together.
JOINED = 6
# About 330 tokens: more costs time, and the model reads long premises worse.
MAX_JOINED_CHARS = 1400


def single_premise(passage: Passage) -> str:
    return passage.titled(f"{passage.lead_in} {_as_read(passage)}".lstrip(), headlines=False)


def joined_premise(passages: Sequence[Passage]) -> str:
    """Join as many of `passages` (best first) as fit, each document's in reading order under its title."""
    parts = []
    for group in by_document(_fitting(passages)):
        in_order = sorted(group, key=lambda passage: passage.start)
        sentences = dict.fromkeys(text for p in in_order for text in (p.lead_in, _as_read(p)) if text)
        parts.append(group[0].titled(" ".join(sentences)))
    return " ".join(parts)


def _as_read(passage: Passage) -> str:
    """A bare row, such as "Selby | 42", says nothing without its table's headers."""
    return labelled_row(passage.document.text, (passage.start, passage.end)) or passage.quote


def _fitting(passages: Sequence[Passage]) -> list[Passage]:
    kept: list[Passage] = []
    length = 0
    for passage in passages:
        length += len(passage.lead_in) + len(passage.quote)
        if kept and length > MAX_JOINED_CHARS:
            break
        kept.append(passage)
    return kept
