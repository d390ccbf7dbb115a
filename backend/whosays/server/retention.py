"""Erases the checks that are past the retention period, from disk and from memory."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from whosays.errors import WhosaysError
from whosays.server.jobs import Jobs
from whosays.server.live_pipeline import LivePipeline
from whosays.server.refusals import Refused

_INTERVAL_SECONDS = 3600


def apply_retention(pipelines: LivePipeline, jobs: Jobs) -> None:
    try:
        # Or a period that the reader has just lengthened in the file would still erase.
        pipeline = pipelines.refresh()
        if days := pipeline.settings.history_days:
            jobs.forget(lambda job: job.created_at < time.time() - days * 86_400)
        pipeline.store.history.expire()
    except (Refused, WhosaysError) as error:
        logging.getLogger("whosays").error("Old checks could not be erased. %s", error)


@contextmanager
def applying_retention(pipelines: LivePipeline, jobs: Jobs) -> Iterator[None]:
    stop = threading.Event()

    def repeat() -> None:
        while not stop.wait(_INTERVAL_SECONDS):
            apply_retention(pipelines, jobs)

    apply_retention(pipelines, jobs)
    threading.Thread(target=repeat, name="retention", daemon=True).start()
    try:
        yield
    finally:
        stop.set()
