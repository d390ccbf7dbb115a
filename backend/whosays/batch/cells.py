"""A result as the cells of a spreadsheet's row."""

import hashlib
import json
import re

from whosays.pipeline.wording import address_of, place_of, shown_confidence, whole_basis
from whosays.runtime.terminal import printable
from whosays.schema import CheckRequest, Profile, Result
from whosays.text.validation import well_formed

Cells = dict[str, str]

COLUMNS = (
    "id", "claim", "verdict", "confidence", "rating", "reason", "quote", "url", "evidence",
    "checked_as", "notices", "status", "error", "fingerprint",
)  # fmt: skip
# The letter keeps a spreadsheet from taking it for a number.
FINGERPRINT = re.compile(r"w[0-9a-f]{16}-[0-9a-f]{4}")

# Where the list separator is a semicolon, Excel starts a cell after each one, even within quotation marks.
_FORMULA_START = re.compile(r'(?:^|(?<=;))(?="*[-=+@－＝＋＠])')


def result_cells(result: Result, fingerprint: str) -> Cells:
    best = result.evidence[0] if result.evidence else None
    evidence = (
        f"[{number}] {item.stance}: “{item.quote}” {address_of(item) or item.title}".rstrip()
        + (f" ({place})" if (place := place_of(item)) else "")
        for number, item in enumerate(result.evidence, 1)
    )
    unchecked = "(Unchecked: as the model wrote it.) " if result.reason and not result.reason.checked else ""
    confidence = shown_confidence(result)
    return {
        "id": result.id,
        "claim": result.claim,
        "verdict": result.verdict or "",
        "confidence": "" if confidence is None else f"{confidence:.2f}",
        "rating": result.rating or "",
        "reason": unchecked + result.reason.text if result.reason else "",
        "quote": best.quote if best else "",
        "url": best.url if best else "",
        "evidence": " ".join(evidence),
        "checked_as": result.checked_as,
        "notices": " ".join((*whole_basis(result), *result.notices)),
        "status": result.status,
        "error": result.error.message if result.error else "",
        "fingerprint": fingerprint,
    }


def as_text(cell: str) -> str:
    """One printable line that no spreadsheet runs as a formula."""
    return _FORMULA_START.sub("'", printable(well_formed(cell)).strip())


def fingerprint_of(request: CheckRequest, default_profile: Profile) -> str:
    """Stands for what was asked and, after the last dash, for how."""
    documents = request.documents and [
        (each.text, each.url, each.title, each.published) for each in request.documents
    ]
    around = (request.context, request.page_title, request.page_url, request.date, request.as_of)
    what = _digest(request.claim, around, documents, request.source_urls)
    how = _digest(request.reason, request.as_source, request.profile or default_profile)
    return f"w{what[:16]}-{how[:4]}"


def _digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, default=str).encode()).hexdigest()
