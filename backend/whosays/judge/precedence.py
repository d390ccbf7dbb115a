"""When independent voices conflict, decide whether one side gives way."""

import datetime as dt
import re
from collections.abc import Mapping, Sequence

from whosays.judge.quantities import quantities
from whosays.models.interfaces import CONTRADICTS, ENTAILS, Floats
from whosays.types import Document, Passage

# The pages of each voice on one side.
_Side = Mapping[str, Sequence[Document]]

TAKES_A_SIDE = 0.7
# Pages dated closer together than this describe the same state of things.
_NEWER_BY = dt.timedelta(days=30)

NOT_TRUSTED = "A site that you trust says otherwise."
OUT_OF_DATE = "This may be out of date: a newer source says otherwise."
OUTNUMBERED = "More independent sources say otherwise."

_PAST = re.compile(r"\b(?:was|were|had|did)\b")
_PRESENT = re.compile(r"\b(?:is|are|has|have|now|currently|still|today|[a-z]+[^s\W]s)\b")
# A new page outranks an old one on who the mayor is, not on whether the Earth is flat.
_CHANGEABLE = re.compile(
    r"\b(?:now|current\w*|still|today|latest|remains?|record|most|[a-z]{3,}est|president|minister|mayor|governor"
    r"|senator|chancellor|king|queen|pope|chief|ceo|chair\w*|director|head|lead(?:er|s)|coach|manager|captain"
    r"|champions?|members?|own(?:s|er|ed)|runs|lives|works|plays|employs|married|alive|open|closed|legal|banned"
    r"|headquarter\w+|based|capital)\b",
    re.IGNORECASE,
)


def overruled(
    claim: str, stances: Mapping[str, Floats], passages: Mapping[str, Sequence[Passage]]
) -> dict[str, str]:
    """Return the voices that give way, each with the reason in the reader's words."""
    sides = [
        [voice for voice, row in stances.items() if row[side] >= TAKES_A_SIDE]
        for side in (ENTAILS, CONTRADICTS)
    ]
    if not all(sides):
        return {}
    backing, opposing = ({voice: [p.document for p in passages[voice]] for voice in side} for side in sides)
    contests = {NOT_TRUSTED: _is_more_trusted, OUT_OF_DATE: _is_newer, OUTNUMBERED: _outnumbers}
    if not is_about_the_present(claim):
        del contests[OUT_OF_DATE]
    for note, wins in contests.items():
        for winner, loser in ((backing, opposing), (opposing, backing)):
            if wins(winner, loser):
                return dict.fromkeys(loser, note)
    return {}


def is_about_the_present(claim: str) -> bool:
    figures = quantities(claim)
    if _PAST.search(claim) or any(figure.kind == "date" for figure in figures):
        return False
    return bool(_PRESENT.search(claim) and (figures or _CHANGEABLE.search(claim)))


def _is_more_trusted(side: _Side, other: _Side) -> bool:
    return any(page.trusted for page in _pages(side)) and not any(page.trusted for page in _pages(other))


def _is_newer(side: _Side, other: _Side) -> bool:
    newer = [page.published for page in _pages(side) if page.published and page.kind != "user-generated"]
    older = [page.published for page in _pages(other) if page.published]
    return bool(newer and older) and max(newer) - max(older) > _NEWER_BY


def _outnumbers(side: _Side, other: _Side) -> bool:
    return len(side) >= 2 * len(other)


def _pages(side: _Side) -> list[Document]:
    return [page for pages in side.values() for page in pages]
