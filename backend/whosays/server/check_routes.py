"""`/v1/checks`: start a check, read it, follow it, cancel it."""

import json
import threading
import time
from collections.abc import Callable, Iterator

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from whosays.errors import BadInput
from whosays.pipeline import Pipeline
from whosays.request_json import parse_object, request_from_json
from whosays.server.job import Job
from whosays.server.jobs import Jobs
from whosays.server.refusals import Refused

# Each holds one of the server's threads, which has more than this.
MAX_STREAMS = 256
_HEARTBEAT_SECONDS = 5.0
_HANG_UP_POLL_SECONDS = 0.5
# Long enough that the answer to a cancel usually says "cancelled" already.
_CANCEL_WAIT_SECONDS = 1.0


def check_routes(pipeline: Pipeline, jobs: Jobs) -> Blueprint:
    routes = Blueprint("checks", __name__, url_prefix="/v1/checks")
    streams = threading.BoundedSemaphore(MAX_STREAMS)

    @routes.post("")
    def start() -> ResponseReturnValue:
        check = request_from_json(parse_object(request.get_data(cache=False)))
        pipeline.validate(check)
        job = jobs.submit(check)
        return {"id": job.id}, 202, {"Location": f"/v1/checks/{job.id}"}

    @routes.get("/<check_id>")
    def read(check_id: str) -> ResponseReturnValue:
        return jobs.get(check_id).latest.to_json()

    @routes.post("/<check_id>/cancel")
    def cancel(check_id: str) -> ResponseReturnValue:
        job = jobs.get(check_id)
        jobs.cancel(job)
        job.wait_until_finished(_CANCEL_WAIT_SECONDS)
        return job.latest.to_json()

    @routes.get("/<check_id>/events")
    def events(check_id: str) -> ResponseReturnValue:
        stream = _events(
            jobs.get(check_id), _last_event_id(), request.environ["waitress.client_disconnected"]
        )
        if not streams.acquire(blocking=False):
            raise Refused(429, "busy", f"{MAX_STREAMS} streams are open. Close some, or poll the check.")
        response = Response(stream, mimetype="text/event-stream")
        response.call_on_close(streams.release)
        return response

    return routes


def _last_event_id() -> int:
    try:
        return max(0, int(request.headers.get("Last-Event-ID") or 0))
    except ValueError:
        raise BadInput("Last-Event-ID must be the number of an event from this stream.") from None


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
            yield f"id: {seen}\nevent: result\ndata: {json.dumps(snapshot.to_json())}\n\n"
