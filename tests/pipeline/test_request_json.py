import base64
import dataclasses
import datetime as dt
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whosays.errors import BadInput
from whosays.formats.content import MAX_SOURCE_CHARACTERS
from whosays.pipeline.request_json import (
    MAX_CLAIM_CHARACTERS,
    request_from_json,
    request_from_row,
)
from whosays.schema import CheckRequest, Document, Excerpt, Result, Review
from whosays.text.validation import parse_object

KEYS = [field.name for field in dataclasses.fields(CheckRequest)]


def test_every_key_is_read():
    body = {
        "claim": "It rained.",
        "context": "Around it",
        "page_title": "Weather",
        "page_url": "https://news.example/",
        "date": "2024-03-05T23:30:00Z",
        "as_of": "2024-03-06",
        "documents": [{"text": "Rain.", "url": None, "title": "Log", "date": "2024-03-04"}],
        "as_source": True,
        "source_urls": ["https://log.example/"],
        "reason": False,
        "profile": "paper",
        "force": True,
        "fresh": True,
        "store": False,
        "edited_from": "It poured.",
        "fingerprints": ["0a1b2c3d"],
        "without": ["Log"],
        "from_link": True,
        "allow_blocked": True,
        "replaces": "5f0c",
    }
    parsed = {
        "fingerprints": ("0a1b2c3d",),
        "without": ("Log",),
        "date": dt.date(2024, 3, 5),
        "as_of": dt.date(2024, 3, 6),
        "documents": (Document("Rain.", "", "Log", dt.date(2024, 3, 4)),),
        "source_urls": ("https://log.example/",),
    }
    assert request_from_json(body) == CheckRequest(**body | parsed)


def test_nulls_and_unknown_keys_change_nothing():
    body = dict.fromkeys(KEYS) | {"claim": "It rained.", "label": "refuted", "gold": [1], "id": 4}
    assert request_from_json(body) == CheckRequest("It rained.")


def test_no_documents_means_search_and_an_empty_list_does_not():
    assert request_from_json({"claim": "a"}).documents is None
    assert request_from_json({"claim": "a", "documents": []}).documents == ()


def test_a_results_documents_come_back_whole():
    day, reviews = dt.date(2024, 3, 4), (Review("It snowed.", "False", "Checkers"),)
    excerpt = Excerpt("Rain.", "https://log.example/", "Log", day, snippet=True, reviews=reviews)
    saved = Result("a", "It did.", "It rained.", "done", documents=(excerpt,), as_source=True).to_json()
    document = Document("Rain.", excerpt.url, "Log", day, snippet=True, reviews=reviews)
    assert request_from_row(saved) == CheckRequest(
        "It rained.", documents=(document,), as_source=True, profile="default"
    )


def test_a_saved_failure_searches_again_and_a_saved_empty_search_does_not():
    assert request_from_row(Result("a", "b", "b", "search_failed").to_json()).documents is None
    assert request_from_row(Result("a", "b", "b", "done", verdict="out_of_context").to_json()).documents == ()


def test_files_become_source_text():
    data = base64.encodebytes("Café opened. ".encode("utf-16")).decode()
    request = request_from_json({"claim": "a", "files": [{"name": "note.txt", "data": data}]})
    assert request.as_source
    assert request.documents[0].text.strip() == "Café opened."


def test_half_an_emoji_is_replaced():
    assert request_from_json(parse_object('{"claim": "It rained \\ud83c"}')).claim == "It rained \ufffd"


@pytest.mark.parametrize(
    ("extra", "said"),
    [
        ({"claim": " "}, "no claim"),
        ({"claim": 7}, '"claim" must be a string'),
        ({"claim": "a" * (MAX_CLAIM_CHARACTERS + 1)}, "limit is 10,000"),
        ({"reason": "false"}, "true or false"),
        ({"date": "01/02/2024"}, "YYYY-MM-DD"),
        ({"profile": "fast"}, '"default" or "paper"'),
        ({"documents": "text"}, "a list"),
        ({"documents": [{"text": "a"}, "b"]}, "documents[1]"),
        ({"documents": [{"content": "a"}]}, "documents[0].text"),
        ({"documents": [{"text": "a" * (MAX_SOURCE_CHARACTERS + 1)}]}, "source text"),
        ({"documents": [{"text": "a", "reviews": [{"claim": "b"}]}]}, "documents[0].reviews[0].rating"),
        ({"source_urls": ["notes.txt"]}, "https://"),
        ({"files": [{"name": "a.txt", "data": "not base64!"}]}, "base64"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_wrong_value_is_named(extra, said):
    with pytest.raises(BadInput, match=re.escape(said)):
        request_from_json({"claim": "It rained."} | extra)


@pytest.mark.parametrize(
    "data", [b"", b"[1]", b"claim=x", b'{"claim": "\xff"}', b"[" * 100_000], ids=range(5)
)
def test_what_is_not_an_object_is_refused(data):
    with pytest.raises(BadInput, match="Write an object"):
        parse_object(data)


keys = st.sampled_from([*KEYS, "text", "url", "title", "snippet", "reviews"])
scalars = st.none() | st.booleans() | st.integers() | st.text(max_size=12)
values = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(keys, inner), max_leaves=5)


@settings(derandomize=True, deadline=None, database=None)
@given(keys, values)
def test_any_json_gives_a_request_or_a_message(key, value):
    try:
        request = request_from_json({"claim": "a", key: value})
    except BadInput:
        return
    assert request.claim.strip()
    assert isinstance(request.reason, bool)
