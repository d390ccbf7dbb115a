"""A real `whosays serve` with a home of its own, timed from outside as the extension would see it."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

from tools.bench.speed.processes import Family

Json = dict[str, Any]

_START_SECONDS = 120


@dataclass(frozen=True)
class Timed:
    """Seconds from sending the request, less any loading of models."""

    verdict: float
    total: float
    result: Json

    def stage(self, name: str) -> float:
        return float(self.result["timings"].get(name, 0.0))


@dataclass(frozen=True)
class Daemon:
    home: Path
    output: Path
    family: Family
    client: httpx.Client

    def start(self, body: Json) -> str:
        return str(self.client.post("/v1/checks", json=body).raise_for_status().json()["id"])

    def snapshots(self, check_id: str) -> Iterator[Json]:
        with self.client.stream("GET", f"/v1/checks/{check_id}/events") as stream:
            for line in stream.iter_lines():
                if line.startswith("data: "):
                    yield json.loads(line.removeprefix("data: "))

    def check(self, body: Json) -> Timed:
        started, verdict = time.perf_counter(), None
        for result in self.snapshots(self.start(body)):
            seconds = time.perf_counter() - started - result["timings"].get("models", 0)
            if verdict is None and result["verdict"]:
                verdict = seconds
        # A model that is not tuned on Triple-R's prompt often writes no label, and that took its time too.
        if result["status"] != "done" and "no readable label" not in str(result["error"]):
            raise SystemExit(f"A check ended as {result['status']}: {result['error']}")
        return Timed(seconds if verdict is None else verdict, seconds, result)

    def reach_stage(self, check_id: str, stage: str, linger: float) -> bool:
        """Wait until the check is `linger` seconds into `stage`, and say whether it is still there."""
        if not any(result["stage"] == stage for result in self.snapshots(check_id)):
            return False
        time.sleep(linger)
        return bool(self.client.get(f"/v1/checks/{check_id}").json()["stage"] == stage)

    def cancel(self, check_id: str) -> Json:
        self.client.post(f"/v1/checks/{check_id}/cancel").raise_for_status()
        return list(self.snapshots(check_id))[-1]

    def forget(self) -> None:
        """Empty the history, and with it every cache."""
        self.client.delete("/v1/history").raise_for_status()


@contextmanager
def running_daemon(environment: Mapping[str, str], python_options: Sequence[str] = ()) -> Iterator[Daemon]:
    """Ready once it has answered `/v1/health`."""
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        home, output = scratch / "home", scratch / "output"
        command = [sys.executable, *python_options, "-m", "whosays", "serve", "--port", "0", "--no-open"]
        log = stack.enter_context(output.open("wb"))
        variables = {**environment, "WHOSAYS_HOME": str(home)}
        process = stack.enter_context(subprocess.Popen(command, env=variables, stdout=log, stderr=log))
        stack.callback(process.terminate)
        client = stack.enter_context(httpx.Client(timeout=600, trust_env=False))
        deadline = time.monotonic() + _START_SECONDS
        while b"whosays is running" not in output.read_bytes():
            if process.poll() is not None or time.monotonic() > deadline:
                raise SystemExit(f"The daemon did not start:\n{output.read_text()}")
            time.sleep(0.02)
        pairing = json.loads((home / "extension" / "pairing.json").read_bytes())
        client.base_url = httpx.URL(f"http://127.0.0.1:{pairing['port']}")
        client.headers["Authorization"] = f"Bearer {pairing['token']}"
        client.get("/v1/health").raise_for_status()
        yield Daemon(home, output, stack.enter_context(closing(Family(process.pid))), client)
