"""A result in plain words, for a terminal."""

import shutil
import sys
import textwrap
from collections.abc import Iterator

from whosays.cli.terminal import printable
from whosays.types import Evidence, Reason, Result, Status, Verdict

_VERDICT_WORDS: dict[Verdict, str] = {
    "supported": "Supported: the evidence backs this claim",
    "refuted": "Refuted: the evidence contradicts this claim",
    "mixed": "Mixed: sources conflict, or only part of the claim holds",
    "inconclusive": "Inconclusive: the evidence is on topic, but does not settle it",
    "out_of_context": "Out of context: nothing that was read is on this topic",
}
_STATUS_WORDS: dict[Status, str] = {
    "not_checkable": "No verdict: this does not look like a claim that can be checked",
    "search_failed": "No verdict: the search failed",
    "cancelled": "No verdict: the check was cancelled",
    "error": "No verdict: the check could not run",
}
_MAX_WIDTH = 100


class Report:
    """Prints each part of a result once, when it is known."""

    def __init__(self) -> None:
        self._verdict_shown: Verdict | None = None

    def print_news(self, result: Result) -> None:
        if result.verdict and result.verdict != self._verdict_shown:
            self._verdict_shown = result.verdict
            _print_verdict(result, result.verdict)
        if result.finished:
            _print_ending(result)


def summary_line(result: Result) -> str:
    """Id, verdict, confidence and claim, parted by tabs."""
    confidence = "-" if result.confidence is None else _percent(result.confidence)
    cells = (result.id, result.verdict or result.status, confidence, result.claim)
    return "\t".join(map(printable, cells))


def _print_verdict(result: Result, verdict: Verdict) -> None:
    if result.checked_as.split() != result.claim.split():
        _paragraph(f"Checked as: {result.checked_as}")
    _paragraph(f"{_VERDICT_WORDS[verdict]}.")
    figures = [] if result.confidence is None else [f"Confidence: {_percent(result.confidence)}"]
    if result.rating:
        figures.append(f"Rating: {result.rating}")
    if figures:
        print("   ".join(figures))
    for number, evidence in enumerate(result.evidence, start=1):
        print()
        _paragraph(f'[{number}] {evidence.stance}: "{evidence.quote}"', later="    ")
        for detail in _details(evidence):
            _paragraph(detail, first="    ", later="    ")


def _details(evidence: Evidence) -> Iterator[str]:
    if evidence.lead_in:
        yield f'Just before it: "{evidence.lead_in}"'
    if difference := evidence.difference:
        yield f"The claim says {difference.claim_says}, the source says {difference.source_says}."
    if evidence.note:
        yield f"Note: {evidence.note}"
    page = f"page {evidence.page}" if evidence.page else ""
    if place := ", ".join(filter(None, (evidence.title, page))):
        yield place
    if evidence.url:
        yield evidence.url


def _print_ending(result: Result) -> None:
    if result.verdict is None:
        _paragraph(f"{_STATUS_WORDS.get(result.status, 'No verdict')}.")
    if result.reason:
        print()
        _paragraph(f"{_reason_label(result.reason)}: {result.reason.text}")
    for notice in result.notices:
        print()
        _paragraph(f"Notice: {notice}")


def _reason_label(reason: Reason) -> str:
    if reason.by == "template":
        return "Reason (from the template, not the model)"
    return "Reason" if reason.checked else "Reason (unchecked: as the model wrote it)"


def _percent(share: float) -> str:
    # Rounding must not promise certainty.
    return f"{min(share, 0.99):.0%}"


def _paragraph(text: str, first: str = "", later: str = "") -> None:
    """Wrapped for a terminal, and on one line for grep. Links are never broken."""
    width = min(shutil.get_terminal_size().columns, _MAX_WIDTH) if sys.stdout.isatty() else sys.maxsize
    wrapper = textwrap.TextWrapper(width, first, later, break_long_words=False, break_on_hyphens=False)
    print(wrapper.fill(printable(text)))
