"""The queue under strain. The server is real; the pipeline is scripted to stall or crash."""

import threading
from contextlib import ExitStack
from dataclasses import replace

import httpx
import pytest
from waitress import wasyncore

from tests.support.daemon import final_result, refusal, start_check, wait_for
from whosays.pipeline import Pipeline
from whosays.server import check_routes
from whosays.server import jobs as jobs_module
from whosays.server.app import create_app
from whosays.server.credentials import Credentials
from whosays.server.jobs import AT_ONCE, MAX_UNFINISHED, Jobs
from whosays.server.listening import create_http_server, listen
from whosays.types import Result


class StallingPipeline(Pipeline):
    """The claim "stall" waits before its verdict and "slow reason" after it, until `release` is set."""

    def __init__(self, settings):
        super().__init__(settings)
        self.release = threading.Event()

    def check(self, request, *, check_id, trace, on_update):
        result = Result(check_id, request.claim, request.claim, "running", "judge")
        on_update(result)
        if request.claim.startswith("crash"):
            raise ValueError(request.claim)
        if request.claim == "slow reason":
            on_update(replace(result, stage="reason", verdict="supported"))
        while request.claim in ("stall", "slow reason") and not self.release.wait(0.05):
            if trace.cancelled.is_set():
                return replace(result, status="cancelled")
        return replace(result, status="done", verdict="supported")


@pytest.fixture
def stalling(settings):
    return StallingPipeline(settings)


@pytest.fixture
def client(stalling, tmp_path, monkeypatch, request):
    monkeypatch.setattr(check_routes, "MAX_STREAMS", getattr(request, "param", check_routes.MAX_STREAMS))
    jobs = Jobs(stalling, "default")
    listener = listen(0)
    server = create_http_server(create_app(stalling, jobs, Credentials("secret"), tmp_path), listener)
    thread = threading.Thread(target=server.run)
    thread.start()
    with httpx.Client(
        base_url=f"http://127.0.0.1:{listener.getsockname()[1]}",
        headers={"Authorization": "Bearer secret"},
        limits=httpx.Limits(max_connections=None),
        timeout=60,
        trust_env=False,
    ) as client:
        yield client
    jobs.cancel_all()
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))
    thread.join()


def status(client, check):
    return client.get(f"/v1/checks/{check}").json()["status"]


def test_past_the_limit_the_answer_is_429_and_nothing_accepted_is_lost(client, stalling):
    accepted = [start_check(client, claim="stall") for _ in range(MAX_UNFINISHED)]
    reply = client.post("/v1/checks", json={"claim": "one more"})
    assert refusal(reply) == (429, "busy")
    assert int(reply.headers["Retry-After"]) > 0

    stalling.release.set()
    results = [final_result(client, check) for check in accepted]
    assert [(result["id"], result["status"]) for result in results] == [(check, "done") for check in accepted]
    assert results[-1]["timings"]["queue"] > results[0]["timings"]["queue"]
    start_check(client, claim="one more")


def test_a_check_does_not_wait_for_other_checks_reasons(client):
    slow = [start_check(client, claim="slow reason") for _ in range(3 * AT_ONCE)]
    slow += [start_check(client, claim="stall", profile="paper") for _ in range(AT_ONCE)]
    assert final_result(client, start_check(client, claim="quick"))["status"] == "done"
    assert {status(client, check) for check in slow} == {"running"}


def test_cancel_stops_a_waiting_or_running_check_and_a_retry_runs(client):
    running = [start_check(client, claim="stall") for _ in range(AT_ONCE)]
    waiting = start_check(client, claim="stall")
    assert status(client, waiting) == "queued"
    for check in (waiting, waiting, running[0]):
        assert client.post(f"/v1/checks/{check}/cancel").status_code == 200
        assert final_result(client, check)["status"] == "cancelled"
    assert final_result(client, start_check(client, claim="quick"))["status"] == "done"
    assert status(client, running[1]) == "running"


def test_open_streams_starve_nothing_and_a_check_outlives_them(client, stalling):
    check = start_check(client, claim="stall")
    with ExitStack() as streams:
        for _ in range(120):
            assert streams.enter_context(client.stream("GET", f"/v1/checks/{check}/events")).is_success
        assert final_result(client, start_check(client, claim="quick"))["status"] == "done"
    stalling.release.set()
    assert final_result(client, check)["status"] == "done"


@pytest.mark.parametrize("client", [1], indirect=True)
def test_a_client_that_goes_away_frees_its_stream(client):
    path = f"/v1/checks/{start_check(client, claim='stall')}/events"

    def opens():
        with client.stream("GET", path) as stream:
            return stream.is_success

    with client.stream("GET", path):
        assert refusal(client.get(path)) == (429, "busy")
    wait_for(opens, "the stream's place to be free", 30)


def test_a_crash_costs_one_check_and_logs_no_claim(client, caplog):
    for _ in range(AT_ONCE + 1):
        result = final_result(client, start_check(client, claim="crash on something private"))
        assert (result["status"], result["error"]["code"]) == ("error", "internal")
    assert final_result(client, start_check(client, claim="quick"))["status"] == "done"
    assert "ValueError" in caplog.text
    assert "something private" not in caplog.text


def test_only_the_oldest_finished_checks_are_forgotten(client, monkeypatch):
    monkeypatch.setattr(jobs_module, "MAX_FINISHED", 2)
    unfinished = start_check(client, claim="stall")
    finished = [final_result(client, start_check(client, claim="quick"))["id"] for _ in range(3)]
    codes = [client.get(f"/v1/checks/{check}").status_code for check in (unfinished, *finished)]
    assert codes == [200, 404, 200, 200]
