"""The frozen values that flow through a check, from the claim to the result.

Requests are validated, results written and docs/openapi.yaml made from these declarations. That file gives
a field's docstring as the meaning of its key.
"""

import base64
import datetime as dt
import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar, get_args

if TYPE_CHECKING:
    from pydantic import GetCoreSchemaHandler, TypeAdapter
    from pydantic_core import CoreSchema

Verdict = Literal["supported", "refuted", "mixed", "inconclusive", "out_of_context"]
Rating = Literal["true", "mostly-true", "half-true", "barely-true", "false", "pants-fire"]
Stance = Literal["supports", "refutes", "neutral"]
Status = Literal["queued", "running", "done", "not_checkable", "search_failed", "cancelled", "error"]
Stage = Literal["models", "retrieve", "rank", "judge", "reason"]
Profile = Literal["default", "paper"]
SourceKind = Literal[
    "reference", "government", "academic", "fact-checker", "news", "user-generated", "satire", "unknown"
]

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
# Opens the note of a quote that bears on one part of a claim.
ON_THIS_PART = "On this part: "
_HEADLINE_WORDS = 6
_T = TypeVar("_T")


def adapter_for(kind: type[_T]) -> "TypeAdapter[_T]":
    """What reads, writes and describes a `kind`. pydantic is loaded here, to keep `--help` quick."""
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


if not TYPE_CHECKING:
    # As a decorator, it would hide from the type checker that the adapter is of the `kind` given.
    adapter_for = cache(adapter_for)


class InJson:
    """Annotates a value that JSON holds as another `kind`. `keywords` are added to its JSON Schema.

    `read` makes the value, or raises ValueError with what the JSON must be. `write` goes the other way.
    """

    def __init__(
        self,
        kind: type,
        read: Callable[[Any], object],
        write: Callable[[Any], object] = str,
        **keywords: object,
    ) -> None:
        self._kind, self._read, self._write, self._keywords = kind, read, write, keywords

    def __get_pydantic_core_schema__(self, _: object, handler: "GetCoreSchemaHandler") -> "CoreSchema":
        from pydantic_core import core_schema

        return core_schema.no_info_after_validator_function(
            self._read,
            handler.generate_schema(self._kind),
            serialization=core_schema.plain_serializer_function_ser_schema(self._write),
            metadata={"pydantic_js_updates": self._keywords},
        )


def is_web_address(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def _read_address(text: str) -> str:
    if not is_web_address(text.strip()):
        raise ValueError("an address that starts with http:// or https://")
    return text.strip()


def _read_day(text: str) -> dt.date | None:
    """A page's date often comes with its time, and a spreadsheet's may be blank."""
    try:
        return dt.datetime.fromisoformat(text.strip()).date() if text.strip() else None
    except ValueError:
        raise ValueError(f"a date written as YYYY-MM-DD, not {text.strip()[:40]!r}") from None


def _read_moment(text: str) -> dt.datetime:
    try:
        return dt.datetime.fromisoformat(text).astimezone(dt.UTC)
    except (ValueError, OverflowError):
        raise ValueError("a date and time in ISO 8601") from None


def _read_base64(text: str) -> bytes:
    try:
        # The base64 command wraps its lines.
        return base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise ValueError("the file's bytes in base64") from None


Address = Annotated[str, InJson(str, _read_address, format="uri")]
Day = Annotated[dt.date, InJson(str, _read_day, dt.date.isoformat, format="date")]
Moment = Annotated[dt.datetime, InJson(str, _read_moment, dt.datetime.isoformat, format="date-time")]
Base64 = Annotated[bytes, InJson(str, _read_base64, contentEncoding="base64")]
Probability = Annotated[float, InJson(float, float, float, minimum=0, maximum=1)]


@dataclass(frozen=True)
class Review:
    """A ruling that a page states in ClaimReview markup. `claim` may not be the reader's."""

    claim: str
    # In the publisher's own words, such as "Pants on Fire".
    rating: str
    publisher: str = ""


@dataclass(frozen=True)
class Place:
    """Where something stands in its file or page."""

    page: int | None = None
    sheet: str = ""
    # As in "A3:D3".
    cells: str = ""
    # The id of an element of a web page, at or above it.
    anchor: str = ""


@dataclass(frozen=True)
class Document:
    """A page or file as plain text: a paragraph or table row a line, headings as `# Heading`."""

    text: str
    url: str = ""
    title: str = ""
    published: dt.date | None = None
    paged: bool = False
    # True where the page could not be read, and `text` is only what the search engine showed of it.
    snippet: bool = False
    reviews: tuple[Review, ...] = ()
    # The rest is set by the weigh stage.
    site: str = ""
    kind: SourceKind = "unknown"
    trusted: bool = False
    # Documents that share a voice are not independent, and count once. Empty: a voice of its own.
    voice: str = ""
    # Each holds from its offset in `text` to the next. Pages are told by `PAGE_BREAK`.
    places: tuple[tuple[int, Place], ...] = ()
    # Pages that are mostly a picture.
    unread_pages: tuple[int, ...] = ()
    # The reader keeps it in their library.
    from_library: bool = False
    # The names of an e-mail's attached documents that could not be read.
    unread_attachments: tuple[str, ...] = ()


@dataclass(frozen=True)
class Excerpt:
    """A document as requests and results hold it. It cannot say how far it is to be trusted."""

    text: str
    url: str = ""
    title: str = ""
    date: Day | None = None
    snippet: bool = False
    reviews: tuple[Review, ...] = ()

    def to_document(self) -> Document:
        return Document(
            self.text, self.url, self.title, self.date, snippet=self.snippet, reviews=self.reviews
        )


@dataclass(frozen=True)
class CheckRequest:
    """What a reader asks for. The fields are keys of `POST /v1/checks`."""

    claim: str
    context: str = ""
    """The claim's paragraph, after the headline and the paragraphs before it, one a line."""
    page_title: str = ""
    page_url: str = ""
    date: Day | None = None
    """When the claim was made."""
    as_of: Day | None = None
    """Ignore pages published later."""
    documents: tuple[Annotated[Document, InJson(Excerpt, Excerpt.to_document)], ...] | None = None
    """These stand in for search results. Absent, whosays searches; empty, a search found nothing."""
    as_source: bool = False
    """The documents are the source text."""
    source_urls: tuple[Address, ...] = ()
    """Pages to fetch and use as source text, in addition to `documents`."""
    reason: bool = True
    """Without a reason, the check stops at the verdict."""
    profile: Profile | None = None
    force: bool = False
    """Check what looks uncheckable."""
    fresh: bool = False
    """Use nothing from the cache."""
    store: bool = True
    """Switched off, all of the check stays off the disk."""
    edited_from: str = ""
    """The page's own words, where `claim` is a rewording. `context` then only tells the page's copies."""
    fingerprints: tuple[str, ...] = ()
    """From a saved check. They stand in for its `context`, which was not kept, in knowing those copies."""
    without: tuple[str, ...] = ()
    """Sources that the reader struck out, by address, or by title where they have none."""
    from_link: bool = False
    """The page chose `source_urls`, not the reader, so they are trusted no further than search results."""
    allow_blocked: bool = False
    """Read such a link even though its site is blocked."""
    replaces: str = ""
    """The id of an earlier check that came to nothing, whose place in the history this one takes."""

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
    # The text around the claim. It stays on the machine: no query may be built from it.
    context: str = ""
    # The word, such as "he", that stands for someone whom nothing names. Such a claim is never supported.
    unknown_subject: str = ""
    # As in the request.
    fingerprints: tuple[str, ...] = ()
    without: tuple[str, ...] = ()


@dataclass(frozen=True)
class Statement:
    """One claim of a selection, as the claims stage understood it."""

    # The selection's own words for it.
    given: str
    claim: Claim
    # Why it is not worth checking, in words for the reader. Empty where it is.
    refusal: str = ""
    notices: tuple[str, ...] = ()
    # What the reader must know of the whole selection, not of this claim alone.
    selection_notices: tuple[str, ...] = ()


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

    @property
    def place(self) -> Place:
        before = bisect_right(self.document.places, self.start, key=lambda each: each[0])
        return replace(self.document.places[before - 1][1] if before else Place(), page=self.page)

    @property
    def voice(self) -> str:
        return self.document.voice or str(id(self.document))

    def titled(self, text: str, *, headlines: bool = True) -> str:
        """Put the document's title and the passage's heading before `text`, as the models read it.

        A title such as "Ada Roe" says whom "she" means. A headline states facts of its own, and would lend
        them to every sentence below it, so it is left out where one sentence is ranked or judged.
        """
        labels = dict.fromkeys(filter(None, (self.document.title[:150], self.heading)))
        kept = [label for label in labels if headlines or not is_headline(label)]
        return f"{' - '.join(kept)}: {text}" if kept else text


def is_headline(title: str) -> bool:
    # Sites put their own name after a bar or a dash.
    return any(len(part.split()) >= _HEADLINE_WORDS for part in re.split(r" [|–—-] ", title))


def by_document(passages: Sequence[Passage]) -> list[list[Passage]]:
    """Group passages by document, keeping the order in which each first appears."""
    groups: dict[int, list[Passage]] = {}
    for passage in passages:
        groups.setdefault(id(passage.document), []).append(passage)
    return list(groups.values())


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
    """A PDF's page, or a slide."""
    lead_in: str = ""
    """The sentence before the quote, where the quote is unclear without it."""
    difference: Difference | None = None
    note: str = ""
    """Why the quote counts for less than it seems to, in words for the reader."""
    site: str = ""
    kind: SourceKind = "unknown"
    trusted: bool = False
    date: Day | None = None
    snippet: bool = False
    """Only a search snippet could be read."""
    sheet: str = ""
    """A workbook's sheet."""
    cells: str = ""
    """The quote's cells in a sheet or a CSV file, as in "A3:D3"."""
    anchor: str = ""
    """The id of the part of a web page that holds the quote."""


@dataclass(frozen=True)
class Operand:
    text: str
    """As it stands in the working, and in the quote."""
    evidence: int
    """The quote is `evidence[n-1]`."""


@dataclass(frozen=True)
class Working:
    """A sum done by code on the quotes' figures."""

    text: str
    """As in "$1,000 to $1,050 is +5%; the claim says +50%"."""
    operands: tuple[Operand, ...]
    """In the order in which they stand in `text`."""
    agrees: bool
    """The result is what the claim says."""
    decides: bool
    """If not, the figures may be about something else, and this is only a note."""


@dataclass(frozen=True)
class FactCheck:
    """A fact-checker's ruling on the reader's claim."""

    publisher: str
    url: str
    claim: str
    rating: str
    opposite: bool = False
    """The ruling is on the claim's negation."""


@dataclass(frozen=True)
class Reason:
    text: str
    """`[n]` cites `evidence[n-1]`."""
    by: Literal["model", "template"]
    checked: bool = True
    """False only for Triple-R's reason, which is shown as the model wrote it."""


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
    fact_checks: tuple[FactCheck, ...] = ()
    basis: tuple[str, ...] = ()
    # Lines beside the ranked ones that told a page's position, and are needed to judge the claim again.
    cues: tuple[Passage, ...] = ()
    working: Working | None = None


@dataclass(frozen=True)
class Searched:
    """How a search went: "read 4 of 7 pages"."""

    pages_read: int
    pages_found: int
    cached_at: Moment | None = None
    """When this search was made, if all of its answers came from the cache."""
    incomplete: bool = False
    """An engine did not answer, so more may be there to find."""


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
    """The claim as given."""
    checked_as: str
    """The claim as resolved."""
    status: Status = "queued"
    stage: Stage | None = None
    """The stage at work while `status` is "running"."""
    profile: Profile = "default"
    verdict: Verdict | None = None
    probabilities: Mapping[Verdict, Probability] | None = None
    confidence: Probability | None = None
    rating: Rating | None = None
    rating_probabilities: Mapping[Rating, Probability] | None = None
    reason: Reason | None = None
    evidence: tuple[Evidence, ...] = ()
    """Best first."""
    receipt: Receipt = Receipt()
    timings: Mapping[str, float] = field(default_factory=dict)
    """Seconds to the `verdict`, to the `total`, and for each stage."""
    notices: tuple[str, ...] = ()
    """Things that went wrong without stopping the check, in words for the reader."""
    error: Failure | None = None
    """Why a check failed, or why the selection is `not_checkable`."""
    fact_checks: tuple[FactCheck, ...] = ()
    searched: Searched | None = None
    documents: tuple[Excerpt, ...] = ()
    """The sentences that were ranked. Sent back with `as_source`, they are judged again with no search."""
    as_source: bool = False
    parts: tuple["Result", ...] = field(default=(), metadata={"exclude_if": lambda parts: not parts})
    """A result for each claim, only where the selection holds several."""
    basis: tuple[str, ...] = ()
    """What the verdict rests on, or what was found in place of one, in sentences for the reader."""
    unknown_subject: str = ""
    """The word, such as "He", that stands for someone whom nothing names. Otherwise empty."""
    working: Working | None = None

    @property
    def finished(self) -> bool:
        return self.status not in ("queued", "running")

    def to_json(self) -> dict[str, Any]:
        return dict(adapter_for(Result).dump_python(self, mode="json"))
