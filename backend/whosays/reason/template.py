"""A reason built from the quotes alone, for when no model wrote one that passed."""

from collections.abc import Iterator

from whosays.reason.citations import Cited, passage_text, plain, with_stance
from whosays.runtime.trace import Trace
from whosays.schema import Claim, Judgement, Reason, Verdict

_UNSETTLED = "The evidence does not settle the claim."
_WITHOUT_QUOTES: dict[Verdict, str] = {
    "supported": "Taken together, the evidence supports the claim.",
    "refuted": "Taken together, the evidence contradicts the claim.",
    "mixed": "The evidence backs only part of the claim.",
    "inconclusive": _UNSETTLED,
    "out_of_context": "Nothing that was read is about this claim.",
}


class TemplateReasoner:
    def explain(self, claim: Claim, judgement: Judgement, trace: Trace) -> Iterator[Reason]:
        yield template_reason(claim, judgement)


def template_reason(claim: Claim, judgement: Judgement) -> Reason:
    return Reason(" ".join(_sentences(judgement)), by="template")


def _sentences(judgement: Judgement) -> list[str]:
    verdict = judgement.verdict
    if verdict == "out_of_context" or not judgement.evidence:
        return [_WITHOUT_QUOTES[verdict]]
    if judgement.working and judgement.working.decides:
        marks = "".join(dict.fromkeys(f"[{each.evidence}]" for each in judgement.working.operands))
        outcome = "holds" if judgement.working.agrees else "does not hold"
        return [f"Worked out from the source's own figures, the claim {outcome} {marks}."]
    backing, opposing = with_stance(judgement, "supports"), with_stance(judgement, "refutes")

    if verdict == "supported" and backing:
        return [_quote("This supports the claim", backing[0]), *_others(backing)]
    if verdict == "refuted" and opposing:
        return [*_against("This contradicts the claim", opposing[0]), *_others(opposing)]
    if verdict in ("mixed", "inconclusive") and backing and opposing:
        opening = "The evidence is mixed." if verdict == "mixed" else _UNSETTLED
        return [opening, _quote("For it", backing[0]), *_against("Against it", opposing[0])]
    if verdict == "mixed" and backing:
        return [_quote("This backs only part of the claim", backing[0])]
    if verdict == "mixed" and opposing:
        return _against("This contradicts part of the claim", opposing[0])
    if verdict == "inconclusive" and backing:
        return [_UNSETTLED, _quote("This leans towards it, but not clearly enough", backing[0])]
    if verdict == "inconclusive" and opposing:
        return [_UNSETTLED, _quote("This leans against it, but not clearly enough", opposing[0])]
    if judgement.evidence[0].note:
        # To quote a rumour here would spread it.
        return [_WITHOUT_QUOTES[verdict], "The closest passage does not count as evidence [1]."]
    return [_WITHOUT_QUOTES[verdict], _quote("The closest passage says", (1, judgement.evidence[0]))]


def _quote(opening: str, cited: Cited) -> str:
    # Never shortened: the part left out could be the "not".
    number, evidence = cited
    return f"{opening}: “{passage_text(evidence).removesuffix('.')}” [{number}]."


def _against(opening: str, cited: Cited) -> list[str]:
    """Quote it, and say which figure differs where that is known."""
    number, evidence = cited
    if not evidence.difference:
        return [_quote(opening, cited)]
    claimed, found = plain(evidence.difference.claim_says), plain(evidence.difference.source_says)
    return [_quote(opening, cited), f"The claim says {claimed}, but the source says {found} [{number}]."]


def _others(same_side: list[Cited]) -> list[str]:
    marks = [f"[{number}]" for number, _ in same_side[1:]]
    if not marks:
        return []
    subject = "Another passage points" if len(marks) == 1 else "Other passages point"
    return [f"{subject} the same way {''.join(marks)}."]
