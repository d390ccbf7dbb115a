"""What the report and the batch file say alike of a result."""

import re
from urllib.parse import quote

from whosays.schema import Evidence, Result, Working

UNDECIDED = ("inconclusive", "out_of_context")


def shown_confidence(result: Result) -> float | None:
    """Beside "inconclusive" a figure would be read as the chance that the claim is true."""
    if result.confidence is None or result.verdict in UNDECIDED:
        return None
    # Rounding must not promise certainty.
    return min(result.confidence, 0.99)


def place_of(evidence: Evidence) -> str:
    """As in "page 4" or "sheet Rents, cells A3:D3". Empty where the quote has no such place."""
    cell = "cells" if ":" in evidence.cells else "cell"
    page = "slide" if (evidence.url or evidence.title).lower().endswith(".pptx") else "page"
    # Where there is an address, it holds the anchor.
    anchor = f"#{evidence.anchor}" if evidence.anchor and not evidence.url else ""
    parts = ((page, evidence.page), ("sheet", evidence.sheet), (cell, evidence.cells), ("at", anchor))
    return ", ".join(f"{kind} {value}" for kind, value in parts if value)


def address_of(evidence: Evidence) -> str:
    """The source's address, which leads to the quote's part of the page where that is known."""
    can_jump = evidence.anchor and evidence.url and "#" not in evidence.url
    return f"{evidence.url}#{quote(evidence.anchor)}" if can_jump else evidence.url


def basis_of(result: Result, cited: int = 0) -> list[str]:
    """What a verdict rests on, with its working. `cited` counts the quotes of the claims before it."""
    return [*result.basis, *([_worded(result.working, cited)] if result.working else [])]


def whole_basis(result: Result) -> list[str]:
    """The selection's own basis, then each claim's."""
    lines, cited = basis_of(result), 0
    for number, part in enumerate(result.parts, 1):
        lines += [f"Claim {number}: {line}" for line in basis_of(part, cited)]
        cited += len(part.evidence)
    return lines


def _worded(working: Working, cited: int) -> str:
    done, rest, lacking = "", working.text.removesuffix("."), ""
    for operand in working.operands:
        citation = f" [{cited + operand.evidence}]"
        # Not the 20 in 2020, or in 20.5.
        if found := re.search(rf"(?<!\d)(?<!\d[.,]){re.escape(operand.text)}(?![.,]?\d)", rest):
            done, rest = done + rest[: found.end()] + citation, rest[found.end() :]
        else:
            lacking += citation
    label = "Working" if working.decides else "Only a note, as these figures may be about something else"
    return f"{label}: {done}{rest}{lacking}."
