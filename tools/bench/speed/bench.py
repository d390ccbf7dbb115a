"""What the measures share: the claims, the stand-in web, and a warm daemon for each profile."""

import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from itertools import chain
from pathlib import Path

from tools.bench.speed.daemon import Daemon, Json, Timed, running_daemon
from tools.cases import Row, rows_of
from tools.standin import StandInWeb
from whosays.settings import Settings

SETS = ("fm2", "webclaims")
_MOST_WARM_UP_CLAIMS = 30
# Less than any model takes to load, and far more than finding one in memory.
_LOADING_SECONDS = 0.1


def body_of(row: Row, **options: object) -> Json:
    """A check of the row's claim against its documents, with nothing from a cache."""
    return {"claim": row["claim"], "documents": row["documents"], "force": True, "fresh": True, **options}


def tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


class Bench:
    """Each profile has its own daemon, or it would evict the other's cached prompt and add to its memory."""

    def __init__(self, settings: Settings, data: Path, claims: int, stack: ExitStack) -> None:
        self.settings = settings
        self.data = data
        self._stack = stack
        rows = list(chain.from_iterable(zip(*(rows_of(data, name, "report") for name in SETS), strict=False)))
        self.rows: Sequence[Row] = rows[:claims]
        # For work that is not timed.
        self.spare_rows: Sequence[Row] = rows[claims:][:_MOST_WARM_UP_CLAIMS]
        if not self.spare_rows:
            raise SystemExit(f"There are {len(rows)} claims, and some are needed to warm up. Ask for fewer.")
        self.web = stack.enter_context(StandInWeb())
        self.arbiter_is_loaded = False
        self.daemons: dict[str, Daemon] = {}

    @property
    def environment(self) -> dict[str, str]:
        """Every engine is the stand-in's, whatever the reader has set."""
        return {
            **{name: value for name, value in os.environ.items() if not name.startswith("WHOSAYS_")},
            **self.web.environment(),
            "WHOSAYS_SOURCES": "duckduckgo,searxng",
            "WHOSAYS_MODELS": str(self.settings.models),
            "WHOSAYS_REASONER": self.settings.reasoner,
            "WHOSAYS_THREADS": str(self.settings.threads),
        }

    @cached_property
    def default(self) -> Daemon:
        daemon = self._started("default")
        # With no passages there is no close call, so this loads the ranker and the judge alone.
        daemon.check(body_of(self.spare_rows[0], documents=[], reason=False))
        self.arbiter_is_loaded = any(_loads(daemon, body_of(row, reason=False)) for row in self.spare_rows)
        # The first reason that the model is asked for loads it, and reads the instruction.
        any(_loads(daemon, body_of(row)) for row in self.spare_rows)
        return daemon

    @cached_property
    def paper(self) -> Daemon:
        daemon = self._started("paper")
        daemon.check(body_of(self.spare_rows[0]))
        return daemon

    @cached_property
    def given(self) -> list[Timed]:
        """The default profile's verdicts with evidence given, on an idle daemon."""
        return [self.default.check(body_of(row, reason=False)) for row in self.rows]

    def _started(self, profile: str) -> Daemon:
        tell(f"  Warming up the {profile} profile.")
        environment = self.environment | {"WHOSAYS_PROFILE": profile}
        self.daemons[profile] = self._stack.enter_context(running_daemon(environment))
        return self.daemons[profile]


def _loads(daemon: Daemon, body: Json) -> bool:
    return daemon.check(body).stage("models") > _LOADING_SECONDS
