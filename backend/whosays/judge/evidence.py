"""Choose the quotes that the reader sees, and the stance that each is shown with."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from whosays.judge.comparison import telling_difference
from whosays.judge.details import Link, unbacked_details
from whosays.judge.disputes import partly_holds
from whosays.judge.reading import Reading, ReadPassage
from whosays.judge.rebuttals import doubts
from whosays.judge.sums import Worked
from whosays.models.interfaces import CONTRADICTS, Floats
from whosays.schema import ON_THIS_PART, STANCES, Evidence, Operand, Passage, Stance, Verdict, Working
from whosays.text.english.clauses import claim_parts
from whosays.text.words import terms

# A weaker lean is shown as neutral.
CLEAR_STANCE = 0.6
# Neutral quotes only fill the list up to this length.
MIN_SHOWN = 4
_MOST_DENIALS = 3
STANCE_OF_VERDICT: dict[Verdict, Stance] = {"supported": "supports", "refuted": "refutes"}


def evidence_of(passage: Passage, stance: Stance) -> Evidence:
    document = passage.document
    return Evidence(
        passage.quote,
        document.url,
        document.title,
        stance,
        page=passage.page,
        lead_in=passage.lead_in,
        site=document.site,
        kind=document.kind,
        trusted=document.trusted,
        date=document.published,
        snippet=document.snippet,
        sheet=passage.place.sheet,
        cells=passage.place.cells,
        anchor=passage.place.anchor,
    )


def shown_evidence(reading: Reading, verdict: Verdict) -> tuple[Evidence, ...]:
    """Return the deciding quotes first, then those against them, then the nearest of the rest."""
    if verdict == "out_of_context":
        return ()
    if verdict == "mixed" and partly_holds(reading):
        return _by_part(reading)
    stance = STANCE_OF_VERDICT.get(verdict)
    deciding = deciding_passages(reading, stance) if stance else []
    if verdict == "supported" and not reading.computed:
        deciding += _for_the_other_details(reading, deciding)
    decisive = [_item(read, stance, reading.claim) for read in deciding if stance]
    if reading.computed:
        decisive = [replace(item, difference=None) for item in decisive]
    denied = denials(reading, verdict)
    others = (read for read in reading.passages if read not in deciding)
    rest = (_item(read, _stance(read, reading), reading.claim) for read in others)
    items = [*decisive, *denied] if verdict == "supported" else [*denied, *decisive]
    items += sorted(rest, key=lambda item: item.stance == "neutral")
    once: dict[tuple[str, str], Evidence] = {}
    for item in items:
        once.setdefault((item.url or item.title, item.quote), item)
    return tuple(
        item for place, item in enumerate(once.values()) if place < MIN_SHOWN or item.stance != "neutral"
    )


def with_working(
    worked: Worked, verdict: Verdict, evidence: Sequence[Evidence]
) -> tuple[tuple[Evidence, ...], Working]:
    """Return the evidence with a quote for each operand, and the working that points to them."""
    items = {(item.url, item.title, item.quote): item for item in evidence}
    operands = []
    for operand in worked.sum.operands:
        item = evidence_of(operand.passage, "neutral")
        items.setdefault(key := (item.url, item.title, item.quote), item)
        operands.append(Operand(operand.text, list(items).index(key) + 1))
    decides = worked.decides and STANCE_OF_VERDICT.get(verdict) == worked.stance
    return tuple(items.values()), Working(worked.sum.text, tuple(operands), worked.sum.agrees, decides)


def unbacked(reading: Reading) -> list[str | Link]:
    """Return the claim's details that no passage which counts holds."""
    if reading.computed:
        return []  # Its result is in no quote, and its other details have been looked up.
    return unbacked_details(reading.claim, [read.passage for read in reading.counted])


def is_quoted(reading: Reading, verdict: Verdict) -> bool:
    """Say whether there is something to show the reader for `supported` or `refuted`."""
    if verdict == "refuted":
        return bool(denials(reading, verdict) or deciding_passages(reading, "refutes"))
    return bool(deciding_passages(reading, "supports")) and not unbacked(reading)


def has_both_sides(reading: Reading) -> bool:
    return {"supports", "refutes"} <= {item.stance for item in shown_evidence(reading, "inconclusive")}


def deciding_passages(reading: Reading, stance: Stance) -> list[ReadPassage]:
    """Return the sentences that take `stance` alone, or else those that do so together."""
    if reading.computed:
        side = np.eye(len(STANCES), dtype=np.float32)[STANCES.index(stance)]
        return [
            ReadPassage(each, side) for each in reading.computed.passages if reading.computed.stance == stance
        ]
    if alone := [read for read in reading.counted if _stance(read, reading) == stance]:
        return alone
    together = (reading.joined, reading.focused, reading.second_opinion)
    if any(row is not None and row[STANCES.index(stance)] > 0.5 for row in together):
        return _jointly(reading.counted, reading.claim, stance)
    return []


def _for_the_other_details(reading: Reading, deciding: Sequence[ReadPassage]) -> list[ReadPassage]:
    """Return the passages that hold a name or a figure which the deciding ones lack."""

    def missing(passages: Sequence[ReadPassage]) -> set[str | Link]:
        return set(unbacked_details(reading.claim, [read.passage for read in passages])) - {Link.CAUSE}

    added: list[ReadPassage] = []
    for read in reading.counted:
        lacking = missing([*deciding, *added])
        if lacking and _stance(read, reading) != "refutes" and missing([*deciding, *added, read]) < lacking:
            added.append(read)
    return added


def denials(reading: Reading, verdict: Verdict) -> list[Evidence]:
    """A page that words the story differently is shown against the claim only where the claim is refuted."""
    found = reading.rebuttals + (doubts(reading.claim, reading.mentions) if verdict == "refuted" else ())
    quoted = {id(each.repeats.document): each for each in reversed(found) if each.quote}
    shown = [each for each in found if quoted.get(id(each.repeats.document)) is each][:_MOST_DENIALS]
    return [replace(evidence_of(each.quote, "refutes"), note=each.note) for each in shown if each.quote]


def _by_part(reading: Reading) -> tuple[Evidence, ...]:
    return tuple(
        replace(_item(read, _clear(row), part), note=ON_THIS_PART + part)
        for part, row in zip(claim_parts(reading.claim), reading.parts, strict=True)
        if _clear(row) != "neutral"
        for read in _jointly(reading.counted, part, _clear(row))
    )


def _jointly(passages: Sequence[ReadPassage], claim: str, stance: Stance) -> list[ReadPassage]:
    """Point to what a reading of all the passages together must rest on."""
    if stance == "refutes":
        return [max(passages, key=lambda read: read.stances[CONTRADICTS])]
    chosen: list[ReadPassage] = []
    missing = set(terms(claim))
    for _ in range(3):
        best = max(passages, key=lambda read: len(missing.intersection(terms(read.passage.quote))))
        found = missing.intersection(terms(best.passage.quote))
        # One more shared word is chance, unless it is a figure.
        if chosen and len(found) < 2 and not any(term[0].isdigit() for term in found):
            break
        chosen.append(best)
        missing -= found
    return chosen


def _stance(read: ReadPassage, reading: Reading) -> Stance:
    # The model's own reading of figures gives way to the sum.
    is_outdone = reading.computed and read.passage.voice == reading.computed.passages[0].voice
    if read.muted or is_outdone or _borrows_its_stance(read, reading):
        return "neutral"
    # Alone, "the crossing took 45 minutes" refutes a claim that the page's next sentence bears out.
    stance, in_context = _clear(read.stances), _clear(reading.voices[read.passage.voice])
    return stance if in_context in (stance, "neutral") else "neutral"


def _borrows_its_stance(read: ReadPassage, reading: Reading) -> bool:
    """A sentence is read after its lead-in, so it takes a side wherever that does."""
    return any(
        other.passage.quote == read.passage.lead_in and _clear(other.stances) == _clear(read.stances)
        for other in reading.counted
    )


def _clear(stances: Floats) -> Stance:
    return STANCES[stances.argmax()] if stances.max() >= CLEAR_STANCE else "neutral"


def _item(read: ReadPassage, stance: Stance, claim: str) -> Evidence:
    difference = telling_difference(claim, read.passage.quote) if stance == "refutes" else None
    item = evidence_of(read.passage, stance)
    return replace(item, difference=difference, note=read.note)
