"""Turns a JSON object, a POST body or a batch row, into a validated `CheckRequest`."""

import base64
import datetime as dt
import json
import re
from collections.abc import Mapping
from typing import Any, TypeVar

from whosays.errors import BadInput
from whosays.types import PROFILES, CheckRequest, Document, Profile

MAX_CLAIM_CHARACTERS = 10_000
MAX_CONTEXT_CHARACTERS = 200_000
MAX_SOURCE_CHARACTERS = 10_000_000
MAX_DOCUMENTS = 10_000
MAX_SOURCE_URLS = 20

# A selection can end in half an emoji, which JSON carries but UTF-8 and the tokenisers cannot.
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_KINDS = {str: "a string", bool: "true or false", list: "a list", dict: "an object"}
_T = TypeVar("_T")


def parse_object(data: str | bytes) -> dict[str, Any]:
    try:
        value = json.loads(data)
    except json.JSONDecodeError as error:
        problem = f"not valid JSON ({error.msg}: character {error.pos + 1})"
    except (ValueError, RecursionError):
        problem = "not readable as JSON in UTF-8"
    else:
        if isinstance(value, dict):
            return value
        problem = "not a JSON object"
    raise BadInput(f'This is {problem}. Write an object such as {{"claim": "..."}}.')


def request_from_json(body: Mapping[str, object]) -> CheckRequest:
    """Unknown keys are never read, and a null counts as absent."""
    fields = _Fields(body)
    claim = fields.text("claim")
    documents, files = _documents(fields), _files(fields)
    request = CheckRequest(
        claim=claim,
        context=fields.text("context"),
        page_title=fields.text("page_title"),
        page_url=fields.text("page_url"),
        date=fields.date("date"),
        as_of=fields.date("as_of"),
        documents=(*(documents or ()), *files) if files else documents,
        as_source=fields.get("as_source", bool, False) or bool(files),
        source_urls=_source_urls(fields),
        reason=fields.get("reason", bool, True),
        profile=_profile(fields),
        force=fields.get("force", bool, False),
        fresh=fields.get("fresh", bool, False),
        store=fields.get("store", bool, True),
    )
    check_request(request)
    return request


def check_request(request: CheckRequest) -> None:
    """Refuse a request that is empty or past a limit."""
    if not request.claim.strip():
        raise BadInput('There is no claim. Give the sentence to check as "claim".')
    if request.as_source and request.documents is None and not request.source_urls:
        raise BadInput('There is no source text to check against. Give it as "documents".')
    documents = request.documents or ()
    around = len(request.context) + len(request.page_title) + len(request.page_url)
    source = sum(len(document.text) + len(document.title) + len(document.url) for document in documents)
    for what, size, limit, advice in (
        ("characters in the claim", len(request.claim), MAX_CLAIM_CHARACTERS, "Check a sentence or two."),
        ("characters of context", around, MAX_CONTEXT_CHARACTERS, "Send only the text near the claim."),
        ("characters of source text", source, MAX_SOURCE_CHARACTERS, "Send the part that matters."),
        ("documents", len(documents), MAX_DOCUMENTS, "Send fewer."),
        ("source addresses", len(request.source_urls), MAX_SOURCE_URLS, "Send fewer."),
    ):
        if size > limit:
            raise BadInput(f"There are {size:,} {what}, and the limit is {limit:,}. {advice}")


def is_web_address(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def well_formed(text: str) -> str:
    return _LONE_SURROGATE.sub("\ufffd", text)


class _Fields:
    """Typed access to one JSON object. `prefix` says where it lies, for messages."""

    def __init__(self, values: Mapping[str, object], prefix: str = "") -> None:
        self._values = values
        self._prefix = prefix

    def has(self, key: str) -> bool:
        return self._values.get(key) is not None

    def wrong(self, key: str, expected: str) -> BadInput:
        return BadInput(f'"{self._prefix}{key}" must be {expected}.')

    def get(self, key: str, kind: type[_T], default: _T) -> _T:
        value = self._values.get(key)
        if value is None:
            return default
        if not isinstance(value, kind):
            raise self.wrong(key, _KINDS[kind])
        return value

    def text(self, key: str) -> str:
        return well_formed(self.get(key, str, ""))

    def required_text(self, key: str) -> str:
        if not self.has(key):
            raise self.wrong(key, "given, as a string")
        return self.text(key)

    def date(self, key: str) -> dt.date | None:
        text = self.text(key).strip()
        try:
            return dt.datetime.fromisoformat(text).date() if text else None
        except ValueError:
            raise self.wrong(key, f"a date written as YYYY-MM-DD, not {text[:40]!r}") from None

    def objects(self, key: str) -> list["_Fields"]:
        items = self.get(key, list, [])
        for index, item in enumerate(items):
            if not isinstance(item, dict):
                raise self.wrong(f"{key}[{index}]", _KINDS[dict])
        return [_Fields(item, f"{key}[{index}].") for index, item in enumerate(items)]


def _documents(fields: _Fields) -> tuple[Document, ...] | None:
    if not fields.has("documents"):
        return None
    return tuple(
        Document(row.required_text("text"), row.text("url"), row.text("title"), row.date("date"))
        for row in fields.objects("documents")
    )


def _files(fields: _Fields) -> tuple[Document, ...]:
    return tuple(_read_file(file) for file in fields.objects("files"))


def _read_file(file: _Fields) -> Document:
    from whosays.retrieve.files import read_bytes

    name, encoded = file.required_text("name"), file.required_text("data")
    try:
        # The base64 command wraps its lines.
        data = base64.b64decode("".join(encoded.split()), validate=True)
    except ValueError:
        raise file.wrong("data", "the file's bytes in base64") from None
    return read_bytes(data, name)


def _source_urls(fields: _Fields) -> tuple[str, ...]:
    urls = fields.get("source_urls", list, [])
    if not all(isinstance(url, str) and is_web_address(url.strip()) for url in urls):
        raise fields.wrong("source_urls", "a list of addresses that start with http:// or https://")
    return tuple(well_formed(url.strip()) for url in urls)


def _profile(fields: _Fields) -> Profile | None:
    if not fields.has("profile"):
        return None
    for profile in PROFILES:
        if profile == fields.text("profile"):
            return profile
    raise fields.wrong("profile", " or ".join(f'"{profile}"' for profile in PROFILES))
