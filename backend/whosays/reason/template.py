"""A reason built from what the judge found, for when no model wrote one that passed.

It points to the quotes and does not repeat them, since they stand just below it.
"""

from collections.abc import Iterable, Iterator, Sequence

from whosays.reason.citations import Cited, plain, with_stance
from whosays.runtime.trace import Trace
from whosays.schema import ON_THIS_PART, Claim, Judgement, Reason, Verdict

_WITHOUT_QUOTES: dict[Verdict, str] = {
    "supported": "Taken together, the evidence supports the claim.",
    "refuted": "Taken together, the evidence contradicts the claim.",
    "mixed": "The evidence backs only part of the claim.",
    "inconclusive": "The evidence does not settle the claim.",
    "out_of_context": "Nothing that was read is about this claim.",
}


class TemplateReasoner:
    def explain(self, claim: Claim, judgement: Judgement, trace: Trace) -> Iterator[Reason]:
        yield template_reason(claim, judgement)


def template_reason(claim: Claim, judgement: Judgement) -> Reason:
    return Reason(_text(judgement), by="template")


def _text(judgement: Judgement) -> str:
    verdict, working = judgement.verdict, judgement.working
    if verdict == "out_of_context" or not judgement.evidence:
        return _WITHOUT_QUOTES[verdict]
    if working and working.decides:
        marks = _marks(each.evidence for each in working.operands)
        outcome = "holds" if working.agrees else "does not hold"
        return f"Worked out from the source's own figures, the claim {outcome} {marks}."
    backing, opposing = with_stance(judgement, "supports"), with_stance(judgement, "refutes")
    if verdict == "supported" and backing:
        return _says(backing, "so")
    if verdict == "refuted" and opposing:
        return _against(opposing)
    if verdict == "mixed" and (parts := [*_parts(backing, "holds"), *_parts(opposing, "does not hold")]):
        return " ".join(parts)
    if backing and opposing:
        against = _against(opposing) if opposing[0][1].difference or opposing[0][1].note else ""
        both = f"There is evidence for the claim {_cite(backing)} and against it {_cite(opposing)}."
        return f"{both} {against}".strip()
    if side := backing or opposing:
        if verdict == "mixed":
            return (
                f"The evidence {'backs only' if backing else 'contradicts'} part of the claim {_cite(side)}."
            )
        lean = "towards" if backing else "against"
        return f"The evidence leans {lean} the claim, but not clearly enough to settle it {_cite(side)}."
    note = plain(judgement.evidence[0].note).rstrip(".")
    why = f"does not count: {note[:1].lower()}{note[1:]}" if note else "neither confirms nor denies it"
    return f"{_WITHOUT_QUOTES[verdict]} The closest passage {why} [1]."


def _against(side: Sequence[Cited]) -> str:
    """Say what differs, who else said it, or that the page denies it, where the judge knows."""
    for number, item in side:
        if item.difference:
            claimed, found = plain(item.difference.claim_says), plain(item.difference.source_says)
            return f"The claim says {claimed}, but the source gives {found} [{number}]."
    number, first = side[0]
    return f"{plain(first.note).rstrip('.')} [{number}]." if first.note else _says(side, "otherwise")


def _says(side: Sequence[Cited], what: str) -> str:
    pages = {item.site or item.url or item.title for _, item in side}
    subject = f"{len(pages)} sources say" if len(pages) > 1 else "One source says"
    return f"{subject if side[0][1].site or len(pages) > 1 else 'The source says'} {what} {_cite(side)}."


def _parts(side: Sequence[Cited], outcome: str) -> Iterator[str]:
    for note in dict.fromkeys(item.note for _, item in side if item.note.startswith(ON_THIS_PART)):
        part = plain(note.removeprefix(ON_THIS_PART)).rstrip(".")
        yield f"The part “{part}” {outcome} {_cite([each for each in side if each[1].note == note])}."


def _cite(side: Sequence[Cited]) -> str:
    return _marks(number for number, _ in side)


def _marks(numbers: Iterable[int]) -> str:
    return "".join(f"[{number}]" for number in dict.fromkeys(numbers))
