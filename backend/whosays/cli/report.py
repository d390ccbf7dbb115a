"""A result in plain words, for a terminal."""

import datetime as dt
import shutil
import sys
import textwrap
from collections.abc import Iterator

from whosays.pipeline.wording import UNDECIDED, address_of, basis_of, place_of, shown_confidence
from whosays.runtime.terminal import printable
from whosays.schema import Evidence, FactCheck, Reason, Result, Searched, Status, Verdict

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
_INDENT = "    "


class Report:
    """Prints each piece of a result once, when it is known."""

    def __init__(self) -> None:
        self._claims_shown = 0

    def print_news(self, result: Result) -> None:
        claims = result.parts or (result,)
        for claim in claims[self._claims_shown :]:
            if not (claim.verdict or claim.finished):
                break
            # The selection's reason cites the quotes of all its claims, numbered through.
            cited = sum(len(earlier.evidence) for earlier in claims[: self._claims_shown])
            self._claims_shown += 1
            if result.parts:
                _paragraph(f"Claim {self._claims_shown} of {len(claims)}: {claim.claim}")
            _print_outcome(claim, is_part=bool(result.parts), cited=cited)
            if result.parts:
                print()
        if result.finished:
            _print_ending(result)


def summary_line(result: Result) -> str:
    """Id, verdict, confidence and claim, parted by tabs."""
    cells = (result.id, result.verdict or result.status, _percent(result) or "-", result.claim)
    return "\t".join(map(printable, cells))


def _print_outcome(result: Result, is_part: bool, cited: int) -> None:
    if result.checked_as.split() != result.claim.split():
        _paragraph(f"Checked as: {result.checked_as}")
    _print_verdict(result, cited=cited)
    if result.error and (is_part or result.status == "not_checkable"):
        _paragraph(result.error.message)
    if result.searched and result.verdict:
        _print_search(result.searched)
    for fact_check in result.fact_checks:
        _print_fact_check(fact_check)
    if result.verdict in UNDECIDED and any(item.stance == "neutral" for item in result.evidence):
        _block("A neutral quote is on the subject, but does not back the claim.")
    for number, evidence in enumerate(result.evidence, start=cited + 1):
        _block(f'[{number}] {evidence.stance}: "{evidence.quote}"', *_details(evidence), later=_INDENT)


def _print_verdict(result: Result, label: str = "", cited: int = 0) -> None:
    words = (
        _VERDICT_WORDS[result.verdict] if result.verdict else _STATUS_WORDS.get(result.status, "No verdict")
    )
    _paragraph(f"{label}{words}.")
    figures = [f"Confidence: {percent}"] if (percent := _percent(result)) else []
    # The default's estimate is no better than a guess from the claim. A fact-checker's own is printed below.
    if result.rating and result.profile == "paper":
        figures.append(f"Rating: {result.rating}")
    if figures:
        print("   ".join(figures))
    for sentence in basis_of(result, cited):
        _paragraph(sentence, first="- ", later="  ")


def _print_search(searched: Searched) -> None:
    if found := searched.pages_found:
        print(f"Read {searched.pages_read} of {_count(found, 'page')}.")
    if searched.cached_at:
        minutes = int((dt.datetime.now(dt.UTC) - searched.cached_at).total_seconds() // 60)
        _paragraph(f"From a search made {_age(minutes)} ago. To search again, add --fresh.")


def _age(minutes: int) -> str:
    for unit, length in (("day", 24 * 60), ("hour", 60), ("minute", 1)):
        if minutes >= length:
            return _count(minutes // length, unit)
    return "less than a minute"


def _count(number: int, unit: str) -> str:
    return f"{number} {unit}{'' if number == 1 else 's'}"


def _print_fact_check(check: FactCheck) -> None:
    # Or "False" would be read as a ruling on the reader's claim.
    opening = "The opposite claim was checked" if check.opposite else "Already checked"
    ruling = f"{opening} by {check.publisher or 'a fact-checker'}: {check.rating}"
    _block(ruling, f'Their claim: "{check.claim}"', check.url)


def _details(evidence: Evidence) -> Iterator[str]:
    if evidence.lead_in:
        yield f'Just before it: "{evidence.lead_in}"'
    if difference := evidence.difference:
        yield f"The claim says {difference.claim_says}, the source says {difference.source_says}."
    if evidence.note:
        yield f"Note: {evidence.note}"
    yield ", ".join(filter(None, (evidence.title, place_of(evidence))))
    marks = (
        evidence.site,
        "" if evidence.kind == "unknown" else evidence.kind,
        "trusted by you" if evidence.trusted else "",
        evidence.date.isoformat() if evidence.date else "",
        "search snippet only" if evidence.snippet else "",
    )
    yield ", ".join(filter(None, marks))
    yield address_of(evidence)


def _print_ending(result: Result) -> None:
    if result.parts:
        _print_verdict(result, "As a whole: ")
    if result.reason:
        _block(f"{_reason_label(result.reason)}: {result.reason.text}")
    # A failed search's error, which is told apart from the report, repeats each source's notice.
    error = result.error.message if result.error else ""
    for notice in result.notices:
        if notice not in error:
            _block(f"Notice: {notice}")


def _reason_label(reason: Reason) -> str:
    if reason.by == "template":
        return "Reason (from the template, not the model)"
    return "Reason" if reason.checked else "Reason (unchecked: as the model wrote it)"


def _percent(result: Result) -> str:
    share = shown_confidence(result)
    return "" if share is None else f"{share:.0%}"


def _block(text: str, *details: str, later: str = "") -> None:
    """After a blank line, with the details that are not empty indented below it."""
    print()
    _paragraph(text, later=later)
    for detail in filter(None, details):
        _paragraph(detail, _INDENT, _INDENT)


def _paragraph(text: str, first: str = "", later: str = "") -> None:
    """Wrapped for a terminal, and on one line for grep. Links are never broken."""
    width = min(shutil.get_terminal_size().columns, _MAX_WIDTH) if sys.stdout.isatty() else sys.maxsize
    wrapper = textwrap.TextWrapper(width, first, later, break_long_words=False, break_on_hyphens=False)
    print(wrapper.fill(printable(text)))
