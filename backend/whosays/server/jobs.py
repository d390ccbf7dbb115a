"""The queue of checks. A check runs on its own thread, whatever becomes of the connection that asked."""

import secrets
import threading
import time
from collections import deque
from dataclasses import dataclass, field, replace

from whosays.pipeline import Pipeline
from whosays.server.job import Job
from whosays.server.refusals import Refused, log_fault
from whosays.types import PROFILES, CheckRequest, Profile, Result

MAX_UNFINISHED = 200
MAX_FINISHED = 1000
# Enough to overlap waits on the web, few enough that each still meets its deadline on two cores.
AT_ONCE = 4


@dataclass
class _Lane:
    """A check holds a turn only until its verdict, so none waits for another's reason."""

    waiting: dict[Job, tuple[CheckRequest, float]] = field(default_factory=dict)
    holding_a_turn: set[Job] = field(default_factory=set)


class Jobs:
    def __init__(self, pipeline: Pipeline, default_profile: Profile) -> None:
        self._pipeline = pipeline
        self._default_profile = default_profile
        self._lock = threading.RLock()
        self._jobs: dict[str, Job] = {}
        self._finished: deque[str] = deque()
        # Triple-R writes its reason before its verdict, so each profile queues apart.
        self._lanes = {profile: _Lane() for profile in PROFILES}

    def submit(self, request: CheckRequest) -> Job:
        profile = request.profile or self._default_profile
        job = Job(Result(secrets.token_hex(8), request.claim, request.claim, profile=profile))
        with self._lock:
            if len(self._jobs) - len(self._finished) >= MAX_UNFINISHED:
                raise Refused(429, "busy", f"{MAX_UNFINISHED} checks are under way. Try again shortly.")
            self._jobs[job.id] = job
            self._lanes[profile].waiting[job] = (request, time.monotonic())
            self._start_waiting(self._lanes[profile])
        return job

    def get(self, check_id: str) -> Job:
        with self._lock:
            if check_id not in self._jobs:
                raise Refused(404, "not_found", "The daemon does not have this check. Start it again.")
            return self._jobs[check_id]

    def cancel(self, job: Job) -> None:
        job.trace.cancelled.set()
        with self._lock:
            if entry := self._lanes[job.latest.profile].waiting.pop(job, None):
                result = replace(job.latest, status="cancelled")
                self._finish(job, _with_queue_time(result, time.monotonic() - entry[1]))

    def cancel_all(self) -> None:
        with self._lock:
            for job in list(self._jobs.values()):
                self.cancel(job)

    def _start_waiting(self, lane: _Lane) -> None:
        while lane.waiting and len(lane.holding_a_turn) < AT_ONCE:
            job = next(iter(lane.waiting))
            request, queued_at = lane.waiting.pop(job)
            lane.holding_a_turn.add(job)
            arguments = (job, request, lane, time.monotonic() - queued_at)
            threading.Thread(target=self._run, args=arguments, name="check", daemon=True).start()

    def _run(self, job: Job, request: CheckRequest, lane: _Lane, waited: float) -> None:
        def on_update(result: Result) -> None:
            job.publish(_with_queue_time(result, waited))
            if result.verdict is not None:
                self._give_up_turn(job, lane)

        try:
            result = self._pipeline.check(request, check_id=job.id, trace=job.trace, on_update=on_update)
        except Exception as error:
            failure = log_fault(error)
            result = replace(job.latest, status="error", stage=None, receipt=job.trace.receipt, error=failure)
        self._finish(job, _with_queue_time(result, waited))
        self._give_up_turn(job, lane)

    def _give_up_turn(self, job: Job, lane: _Lane) -> None:
        with self._lock:
            lane.holding_a_turn.discard(job)
            self._start_waiting(lane)

    def _finish(self, job: Job, result: Result) -> None:
        with self._lock:
            job.publish(result)
            self._finished.append(job.id)
            if len(self._finished) > MAX_FINISHED:
                del self._jobs[self._finished.popleft()]


def _with_queue_time(result: Result, seconds: float) -> Result:
    return replace(result, timings={**result.timings, "queue": round(seconds, 3)})
