"""Choose the quotes that the reader sees, and the stance that each is shown with."""

from dataclasses import replace

from whosays.judge.reading import FOCUSED, Reading, ReadPassage
from whosays.types import STANCES, Evidence, Passage, Stance, Verdict

# A weaker lean is shown as neutral.
CLEAR_STANCE = 0.6
# Neutral quotes only fill the list up to this length.
MIN_SHOWN = 4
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
    )


def shown_evidence(reading: Reading, verdict: Verdict) -> tuple[Evidence, ...]:
    """Return the deciding quotes first, then those against them, then the nearest of the rest."""
    if verdict == "out_of_context":
        return ()
    deciding = STANCE_OF_VERDICT.get(verdict)
    stances = [_stance(read, reading) for read in reading.passages]
    if deciding:
        for index in deciding_passages(reading, deciding):
            stances[index] = deciding
    items = [_item(read, stance) for read, stance in zip(reading.passages, stances, strict=True)]
    items.sort(key=lambda item: (item.stance != deciding, item.stance == "neutral"))
    return tuple(item for place, item in enumerate(items) if place < MIN_SHOWN or item.stance != "neutral")


def _stance(read: ReadPassage, reading: Reading) -> Stance:
    if read.muted or read.stances.max() < CLEAR_STANCE:
        return "neutral"
    stance = STANCES[read.stances.argmax()]
    # Alone, "the crossing took 45 minutes" refutes a claim that the page's next sentence bears out.
    in_context = reading.voices[read.passage.voice]
    reversed_by_context = in_context.max() >= CLEAR_STANCE and STANCES[in_context.argmax()] not in (
        stance,
        "neutral",
    )
    return "neutral" if reversed_by_context else stance


def deciding_passages(reading: Reading, stance: Stance) -> list[int]:
    """Return the places of the sentences that take `stance` alone, or else of those that do so together."""
    column = STANCES.index(stance)
    counted = [index for index, read in enumerate(reading.passages) if not read.note]
    if alone := [index for index in counted if _stance(reading.passages[index], reading) == stance]:
        return alone
    if not counted:
        return []
    nearest = max(counted, key=lambda index: reading.passages[index].stances[column])
    lean = reading.passages[nearest].stances[column]
    if reading.focused[column] > max(lean, 0.5):
        return counted[:FOCUSED]
    in_context = reading.voices[reading.passages[nearest].passage.voice][column]
    return [nearest] if max(lean, in_context, reading.joined[column]) > 0.5 else []


def _item(read: ReadPassage, stance: Stance) -> Evidence:
    differences = read.comparison.differences if stance == "refutes" else ()
    item = evidence_of(read.passage, stance)
    return replace(item, difference=differences[0] if differences else None, note=read.note)
