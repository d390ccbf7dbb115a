"""`/v1/checks`: start a check, read it, follow it, cancel it."""

import json
import time
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from dataclasses import dataclass, replace
from typing import Any

from flask import Response, jsonify, request

from whosays.errors import Cancelled
from whosays.pipeline.request_json import CheckBody, validated_body
from whosays.runtime import tasks
from whosays.runtime.cancelling import abandoning_the_rest, wait_for
from whosays.schema import CheckRequest, Result
from whosays.server.auth.access import beyond_session, comes_from_session
from whosays.server.job import Job, Priority
from whosays.server.refusals import Refused
from whosays.server.routes.declaring import MAX_STREAMS, Services, posted_object, route
from whosays.text.validation import validated

_HEARTBEAT_SECONDS = 5.0
_HANG_UP_POLL_SECONDS = 0.5
# Long enough that the answer to a cancel usually says "cancelled" already.
_CANCEL_WAIT_SECONDS = 1.0


@dataclass(frozen=True)
class NewCheck(CheckBody):
    priority: Priority = "normal"
    """`low` is for the many checks of a scan, which give way to a normal one."""


@dataclass(frozen=True)
class Queued:
    id: str


@route("POST", "/v1/checks", 202, access="session", takes=NewCheck, gives=Queued)
def start_check(services: Services) -> Response:
    """Start a check."""
    body = validated_body(NewCheck, posted_object('{"claim": "..."}'))
    check = _read_while_wanted(body) if body.files else body.to_request()
    if comes_from_session():
        # The page only tries the models on a text. That needs neither the network nor the disk.
        if check.source_urls or not check.as_source:
            raise beyond_session()
        check = replace(check, store=False)
    services.pipelines.refresh().validate(check)
    job = services.jobs.submit(check, body.priority, by_session=comes_from_session())
    reply = jsonify(Queued(job.id))
    reply.location = f"/v1/checks/{job.id}"
    return reply


@route("GET", "/v1/checks/<check_id>", access="session", gives=Result)
def read_check(services: Services, check_id: str) -> Result | dict[str, Any]:
    """The result so far, or as the history has it."""
    found = _find(services, check_id)
    return found.latest if isinstance(found, Job) else found


@route("POST", "/v1/checks/<check_id>/cancel", access="session", gives=Result)
def cancel_check(services: Services, check_id: str) -> Result | dict[str, Any]:
    """Stop a check. A finished one stays as it is."""
    if not isinstance(found := _find(services, check_id), Job):
        return found
    services.jobs.cancel(found)
    found.wait_until_finished(_CANCEL_WAIT_SECONDS)
    return found.latest


@route("GET", "/v1/checks/<check_id>/events", access="session", gives=Iterator[Result])
def follow_check(services: Services, check_id: str) -> Response:
    """The result as it grows.

    Server-sent events named `result`, each with a whole Result as its data. The last is finished.
    """
    found = _find(services, check_id)
    seen = max(0, validated(int, request.headers.get("Last-Event-ID") or 0, "Last-Event-ID", strict=False))
    if not isinstance(found, Job):
        # Only the end was kept, and a client that was cut off has yet to see it.
        return Response(_event(seen + 1, found), mimetype="text/event-stream")
    stream = _events(found, seen, request.environ["waitress.client_disconnected"])
    if not services.free_streams.acquire(blocking=False):
        raise Refused(429, "busy", f"{MAX_STREAMS} streams are open. Close some, or poll the check.")
    response = Response(stream, mimetype="text/event-stream")
    response.call_on_close(services.free_streams.release)
    return response


def _read_while_wanted(body: CheckBody) -> CheckRequest:
    """Files may take long to parse, which is wasted once the client has hung up."""
    client_has_gone = request.environ["waitress.client_disconnected"]
    with abandoning_the_rest():
        reading = tasks.start(body.to_request)
        wait_for(lambda seconds: wait([reading], seconds).done or client_has_gone())
        if not reading.done():
            raise Cancelled("The client hung up.")
        return reading.result()


def _find(services: Services, check_id: str) -> Job | dict[str, Any]:
    """The check in memory, or else its result from the history."""
    job = services.jobs.find(check_id)
    if comes_from_session():
        found: Job | dict[str, Any] | None = job if job and job.by_session else None
    else:
        found = job or services.history.get(check_id)
    if found is None:
        raise Refused(404, "not_found", "The daemon does not have this check. Start it again.")
    return found


def _events(job: Job, seen: int, client_has_gone: Callable[[], bool]) -> Iterator[str]:
    # The first heartbeat goes at once, since the headers leave with it.
    next_heartbeat = 0.0
    ended = False
    while not ended and not client_has_gone():
        if time.monotonic() >= next_heartbeat:
            yield ": heartbeat\n\n"
            next_heartbeat = time.monotonic() + _HEARTBEAT_SECONDS
        snapshots, ended = job.snapshots_after(seen, _HANG_UP_POLL_SECONDS)
        for snapshot in snapshots:
            seen += 1
            yield _event(seen, snapshot.to_json())


def _event(number: int, result: dict[str, Any]) -> str:
    return f"id: {number}\nevent: result\ndata: {json.dumps(result)}\n\n"
