"""The frozen values that flow through a check, from the claim to the result."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, get_args

Verdict = Literal["supported", "refuted", "mixed", "inconclusive", "out_of_context"]
Rating = Literal["true", "mostly-true", "half-true", "barely-true", "false", "pants-fire"]
Stance = Literal["supports", "refutes", "neutral"]
Status = Literal["queued", "running", "done", "not_checkable", "search_failed", "cancelled", "error"]
Stage = Literal["models", "retrieve", "rank", "judge", "reason"]
Profile = Literal["default", "paper"]

VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
RATINGS: tuple[Rating, ...] = get_args(Rating)
STANCES: tuple[Stance, ...] = get_args(Stance)
PROFILES: tuple[Profile, ...] = get_args(Profile)

VERDICT_OF_RATING: Mapping[Rating, Verdict] = {
    "true": "supported",
    "mostly-true": "supported",
    "half-true": "mixed",
    "barely-true": "mixed",
    "false": "refuted",
    "pants-fire": "refuted",
}

# Separates the pages of a PDF in `Document.text`.
PAGE_BREAK = "\f"


@dataclass(frozen=True)
class Document:
    """A page or file as plain text: a paragraph or table row a line, headings as `# Heading`."""

    text: str
    url: str = ""
    title: str = ""
    published: dt.date | None = None
    paged: bool = False


@dataclass(frozen=True)
class CheckRequest:
    """What a reader asks for. The fields are the keys of `POST /v1/checks`."""

    claim: str
    context: str = ""
    page_title: str = ""
    page_url: str = ""
    date: dt.date | None = None
    as_of: dt.date | None = None
    # None means "search"; an empty tuple means that a search found nothing.
    documents: tuple[Document, ...] | None = None
    as_source: bool = False
    # Pages to fetch and use as source text, in addition to `documents`.
    source_urls: tuple[str, ...] = ()
    reason: bool = True
    profile: Profile | None = None
    force: bool = False
    fresh: bool = False
    store: bool = True

    @property
    def has_source(self) -> bool:
        return self.as_source or bool(self.source_urls)


@dataclass(frozen=True)
class Claim:
    """One statement to check, and what is known about where and when it was made."""

    text: str
    page_title: str = ""
    page_url: str = ""
    date: dt.date | None = None
    as_of: dt.date | None = None


@dataclass(frozen=True)
class Passage:
    """A span of a document, with how well it matches the claim."""

    document: Document = field(repr=False)
    start: int
    end: int
    relevance: float = 0.0
    heading: str = ""
    # The sentence before, where this one leans on it for "he", "it" or "this".
    lead_in: str = ""

    @property
    def quote(self) -> str:
        return self.document.text[self.start : self.end]

    @property
    def page(self) -> int | None:
        return self.document.text.count(PAGE_BREAK, 0, self.start) + 1 if self.document.paged else None

    def titled(self, text: str) -> str:
        """Put the document's title and the passage's heading before `text`, as the models read it."""
        labels = dict.fromkeys(label for label in (self.document.title[:150], self.heading) if label)
        return f"{' - '.join(labels)}: {text}" if labels else text


@dataclass(frozen=True)
class Difference:
    """A figure or date on which the claim and a quote disagree, each in its own words."""

    claim_says: str
    source_says: str


@dataclass(frozen=True)
class Evidence:
    quote: str
    url: str
    title: str
    stance: Stance
    page: int | None = None
    # The sentence before the quote, where the quote is unclear without it.
    lead_in: str = ""
    difference: Difference | None = None
    # Why the quote counts for less than it seems to, in words for the reader.
    note: str = ""


@dataclass(frozen=True)
class Reason:
    text: str
    by: Literal["model", "template"]
    # False only for Triple-R's reason, which is shown as the model wrote it.
    checked: bool = True


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    evidence: tuple[Evidence, ...]
    probabilities: Mapping[Verdict, float] | None = None
    confidence: float | None = None
    rating: Rating | None = None
    rating_probabilities: Mapping[Rating, float] | None = None
    # Set by a judge that writes its reason before its verdict, as Triple-R does.
    reason: Reason | None = None


@dataclass(frozen=True)
class Query:
    source: str
    query: str


@dataclass(frozen=True)
class Request:
    url: str
    outcome: str


@dataclass(frozen=True)
class Receipt:
    """All that left the machine during a check."""

    queries: tuple[Query, ...] = ()
    requests: tuple[Request, ...] = ()


@dataclass(frozen=True)
class Failure:
    code: str
    message: str


@dataclass(frozen=True)
class Result:
    """A check as far as it has come. `to_json` gives the documented result object."""

    id: str
    claim: str
    checked_as: str
    status: Status = "queued"
    # The stage at work while `status` is "running".
    stage: Stage | None = None
    profile: Profile = "default"
    verdict: Verdict | None = None
    probabilities: Mapping[Verdict, float] | None = None
    confidence: float | None = None
    rating: Rating | None = None
    rating_probabilities: Mapping[Rating, float] | None = None
    reason: Reason | None = None
    evidence: tuple[Evidence, ...] = ()
    receipt: Receipt = Receipt()
    timings: Mapping[str, float] = field(default_factory=dict)
    # Things that went wrong without stopping the check, in words for the reader.
    notices: tuple[str, ...] = ()
    error: Failure | None = None

    @property
    def finished(self) -> bool:
        return self.status not in ("queued", "running")

    def to_json(self) -> dict[str, Any]:
        return {key: _plain(value) for key, value in asdict(self).items()}


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return value.isoformat() if isinstance(value, dt.date) else value
