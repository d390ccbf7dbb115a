"""The limits that docs/http-api.md states are the ones that hold. The queue's are tried in test_queue.py."""

import re
from pathlib import Path

import pytest

from tests.support.daemon import refusal
from whosays.claims import MAX_CLAIMS
from whosays.formats import MAX_SOURCE_BYTES
from whosays.formats.content import MAX_SOURCE_CHARACTERS
from whosays.pipeline import request_json
from whosays.server import jobs, refusals
from whosays.server.routes import claims as claim_routes
from whosays.server.routes import declaring

MANUAL = (Path(__file__).parents[2] / "docs" / "http-api.md").read_text()
SIZED = [
    (request_json.MAX_CLAIM_CHARACTERS, lambda size: {"claim": "a" * size}),
    (request_json.MAX_CONTEXT_CHARACTERS, lambda size: {"context": "a" * size}),
    (MAX_SOURCE_CHARACTERS, lambda size: {"documents": [{"text": "a" * size}]}),
    (request_json.MAX_DOCUMENTS, lambda size: {"documents": [{"text": "a"}] * size}),
    (request_json.MAX_SOURCE_URLS, lambda size: {"source_urls": ["http://127.0.0.1:9/"] * size}),
]


@pytest.mark.parametrize(
    ("row", "limits"),
    [
        ("Claim", [request_json.MAX_CLAIM_CHARACTERS, MAX_CLAIMS]),
        ("`context`", [request_json.MAX_CONTEXT_CHARACTERS]),
        ("Source text", [MAX_SOURCE_CHARACTERS, request_json.MAX_DOCUMENTS]),
        ("Source addresses", [request_json.MAX_SOURCE_URLS]),
        ("Source file", [MAX_SOURCE_BYTES // 10**6]),
        ("Request body", [refusals.MAX_REQUEST_BYTES >> 20, (refusals.MAX_REQUEST_BYTES >> 20) * 3 // 4]),
        ("Text to scan", [claim_routes.MAX_SCAN_CHARACTERS, claim_routes.MAX_SCAN_CLAIMS]),
        ("Checks waiting", [jobs.MAX_UNFINISHED, jobs.MAX_UNFINISHED - jobs.KEPT_FOR_NORMAL]),
        ("Open event streams", [declaring.MAX_STREAMS]),
        ("Finished checks", [jobs.MAX_FINISHED]),
    ],
)
def test_the_manual_states_each_limit(row, limits):
    stated = re.search(rf"^\| {row}[^|]*\| (.*)\|$", MANUAL.partition("## Limits")[2], re.MULTILINE)[1]
    assert [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", stated)] == limits


def test_a_request_at_a_limit_is_taken_and_one_past_it_is_never_queued(client):
    for limit, of_size in SIZED:
        request_json.request_from_json({"claim": "It rained."} | of_size(limit))
        reply = client.post("/v1/checks", json={"claim": "It rained."} | of_size(limit + 1))
        assert refusal(reply) == (400, "bad_input")
        assert f"the limit is {limit:,}" in reply.text
