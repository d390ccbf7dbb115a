"""Turns a JSON object, a POST body or a batch row, into a validated `CheckRequest`."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from itertools import chain
from typing import TypeVar

from whosays.errors import BadInput
from whosays.retrieve.source_limit import within_limit
from whosays.schema import Base64, CheckRequest, Document
from whosays.text.validation import validated

MAX_CLAIM_CHARACTERS = 10_000
MAX_CONTEXT_CHARACTERS = 200_000
MAX_DOCUMENTS = 10_000
MAX_SOURCE_URLS = 20
_Body = TypeVar("_Body", bound="CheckBody")


@dataclass(frozen=True)
class File:
    name: str
    data: Base64


@dataclass(frozen=True)
class CheckBody(CheckRequest):
    """A claim, and what to check it against."""

    # `check_request` has better words for one that is missing.
    claim: str = ""
    files: tuple[File, ...] = ()
    """Files to read as source text."""

    def to_request(self) -> CheckRequest:
        values = {key.name: getattr(self, key.name) for key in fields(CheckRequest)}
        if self.files:
            from whosays.formats import read_bytes

            texts = (read_bytes(file.data, file.name) for file in self.files)
            values |= {"documents": within_limit(chain(self.documents or (), texts)), "as_source": True}
        request = CheckRequest(**values)
        check_request(request)
        return request


def request_from_json(body: Mapping[str, object]) -> CheckRequest:
    """Unknown keys are never read, and a null counts as absent."""
    return validated_body(CheckBody, body).to_request()


def validated_body(kind: type[_Body], body: Mapping[str, object]) -> _Body:
    """Validating copies every text several times, so one that is far too long is refused first."""
    if isinstance(documents := body.get("documents"), list):
        texts = (each.get("text") for each in documents if isinstance(each, dict))
        within_limit(Document(text) for text in texts if isinstance(text, str))
    return validated(kind, body)


def request_from_row(row: Mapping[str, object]) -> CheckRequest:
    """As `request_from_json`, for a row of a batch, which may also be a result that was saved."""
    body = dict(row)
    # Results and labelled sets keep their written reason under the name of this switch.
    if isinstance(body.get("reason"), str | dict):
        del body["reason"]
    if validated(str, body.get("checked_as") or "", "checked_as").strip():
        body["claim"] = body["checked_as"]
        # A check that never came to its evidence has not "found nothing".
        if body.get("status", "done") != "done" and not body.get("verdict") and not body.get("documents"):
            body["documents"] = None
    return request_from_json(body)


def check_request(request: CheckRequest) -> None:
    """Refuse a request that is empty or past a limit."""
    if not request.claim.strip():
        raise BadInput('There is no claim. Give the sentence to check as "claim".')
    if request.as_source and request.documents is None and not request.source_urls:
        raise BadInput('There is no source text to check against. Give it as "documents".')
    documents = within_limit(request.documents or ())
    claim = max(len(request.claim), len(request.edited_from))
    around = sum(map(len, (request.context, request.page_title, request.page_url, *request.fingerprints)))
    for what, size, limit, advice in (
        ("characters in the claim", claim, MAX_CLAIM_CHARACTERS, "Check a sentence or two."),
        ("characters of context", around, MAX_CONTEXT_CHARACTERS, "Send only the text near the claim."),
        ("documents", len(documents), MAX_DOCUMENTS, "Send fewer."),
        ("sources struck out", len(request.without), MAX_DOCUMENTS, "Send fewer."),
        ("source addresses", len(request.source_urls), MAX_SOURCE_URLS, "Send fewer."),
    ):
        if size > limit:
            raise BadInput(f"There are {size:,} {what}, and the limit is {limit:,}. {advice}")
