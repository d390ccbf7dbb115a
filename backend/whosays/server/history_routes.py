"""`/v1/history`: search the saved checks, and delete one or all."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from whosays.errors import BadInput
from whosays.server.jobs import Jobs
from whosays.server.live_pipeline import LivePipeline
from whosays.server.refusals import Refused

_MAX_LIMIT = 1000


def history_routes(pipelines: LivePipeline, jobs: Jobs) -> Blueprint:
    routes = Blueprint("history", __name__, url_prefix="/v1/history")

    @routes.get("")
    def search() -> ResponseReturnValue:
        limit, offset = _number("limit", 50, _MAX_LIMIT), _number("offset", 0, 10**9)
        entries = pipelines.current.store.history.search(request.args.get("q", ""), limit, offset)
        return {"entries": [entry.to_json() for entry in entries]}

    @routes.delete("")
    def clear() -> ResponseReturnValue:
        jobs.forget(lambda _: True)
        pipelines.current.store.history.clear()
        return {"status": "deleted"}

    @routes.delete("/<check_id>")
    def delete(check_id: str) -> ResponseReturnValue:
        in_memory = jobs.forget(lambda job: job.id == check_id)
        if not (pipelines.current.store.history.delete(check_id) or in_memory):
            raise Refused(404, "not_found", "This check is not in the history. It may be deleted already.")
        return {"status": "deleted"}

    return routes


def _number(name: str, default: int, most: int) -> int:
    try:
        if 0 <= (number := int(request.args.get(name) or default)) <= most:
            return number
    except ValueError:
        pass
    raise BadInput(f'"{name}" must be a whole number from 0 to {most:,}.')
