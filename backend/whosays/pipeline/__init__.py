"""The way of a check, from a selection to its result. Daemon, command line and benchmark all call this."""

import functools
import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from whosays.claims import understand
from whosays.errors import BadInput
from whosays.models.store import ModelStore
from whosays.pipeline.claim_check import ClaimCheck
from whosays.pipeline.store import Store
from whosays.pipeline.summary import summarise
from whosays.retrieve.cooldowns import Cooldowns
from whosays.retrieve.source_limit import within_limit
from whosays.runtime.memory import return_freed_memory
from whosays.runtime.progress import Progress
from whosays.runtime.recent import Recent
from whosays.runtime.trace import Trace
from whosays.schema import CheckRequest, Claim, Failure, Profile, Query, Result, Statement
from whosays.settings import Settings

# The stages bring in libraries that take seconds to load, so they are imported at the first check.
if TYPE_CHECKING:
    from whosays.pipeline.profiles import Stages
    from whosays.retrieve import Retriever


class Pipeline:
    def __init__(self, settings: Settings, models: ModelStore | None = None) -> None:
        self.settings = settings
        self.models = models or ModelStore(settings)
        self.store = Store(settings)
        self.cooldowns = Cooldowns()
        self.recent = Recent()

    def validate(self, request: CheckRequest) -> None:
        """Raise `BadInput` for a request that no check could answer."""
        if not request.claim.strip():
            raise BadInput("There is no claim. Give the sentence that you want checked.")
        if request.as_source and request.documents is None and not request.source_urls:
            raise BadInput(
                "There is no source text to check against. Give documents, or leave as_source off."
            )
        within_limit(request.documents or ())
        if self._profile(request) == "paper" and not request.has_source and not request.reason:
            raise BadInput(
                "Without a source text the paper profile is Triple-R, whose verdict comes from its reason. "
                "Leave out --no-reason, give a source, or use the default profile."
            )

    def check(
        self,
        request: CheckRequest,
        *,
        check_id: str = "",
        trace: Trace | None = None,
        on_update: Callable[[Result], None] | None = None,
    ) -> Result:
        """Run one check to its end, passing `on_update` the result each time it grows.

        Safe to call from several threads. Setting `trace.cancelled` stops it. A check that fails or is
        cancelled returns a result that says so.
        """
        self.validate(request)
        cancelled = (trace or Trace()).cancelled
        statements = self._statements(request)
        notices = tuple(notice for statement in statements for notice in statement.selection_notices)
        whole = replace(self._blank(check_id, request.claim, request.claim, request), notices=notices)
        is_cut_short = bool(statements[-1].selection_notices)
        checks: list[ClaimCheck] = []
        recent = Recent() if request.fresh else self.recent
        retriever = functools.cache(lambda: self._retriever(request, check_id or secrets.token_hex(8)))

        def so_far() -> Result:
            return summarise(whole, [check.progress.result for check in checks], is_cut_short)

        def publish() -> None:
            if on_update and not (result := so_far()).finished:
                on_update(result)

        def stages(trace: Trace, progress: Progress) -> "Stages":
            from whosays.pipeline.profiles import assemble

            return assemble(
                whole.profile, request, self.settings, retriever(), self.models, trace, progress, recent
            )

        for number, statement in enumerate(statements, 1):
            own_trace = Trace(cancelled, statement.notices)
            result = self._unjudged(f"{check_id}.{number}", statement, request)
            checks.append(ClaimCheck(statement.claim, own_trace, Progress(result, own_trace, publish)))
        # Every verdict comes before any reason, which takes far longer.
        for check in checks:
            if not check.progress.result.finished:
                check.judge(stages)
        for check in checks:
            check.explain()
        return so_far()

    def preview(self, request: CheckRequest) -> tuple[Query, ...]:
        """Return every query that the check might send. Nothing is sent."""
        self.validate(request)
        retriever = self._retriever(request, "")
        claims = (each.claim for each in self._statements(request) if request.force or not each.refusal)
        return tuple(dict.fromkeys(query for claim in claims for query in retriever.planned_queries(claim)))

    def without_context(self, request: CheckRequest) -> CheckRequest:
        """Return a request for the same check that holds none of the text around the claim."""
        from whosays.weigh.copies import fingerprints_of

        claims = [statement.claim for statement in self._statements(request)]
        prints = dict.fromkeys(each for claim in claims for each in fingerprints_of(claim))
        text = "\n\n".join(claim.text for claim in claims)
        return replace(request, claim=text, context="", edited_from="", fingerprints=tuple(prints))

    def unload(self) -> None:
        """Between checks, give back the memory that they took. The next one loads its models again."""
        self.recent.clear()
        self.models.unload()
        return_freed_memory()

    def close(self) -> None:
        self.recent.clear()
        self.models.close()
        self.store.close()

    def _profile(self, request: CheckRequest) -> Profile:
        return request.profile or self.settings.profile

    def _statements(self, request: CheckRequest) -> tuple[Statement, ...]:
        if request.edited_from:
            # The context would turn the new words back into the old claim.
            original = replace(request, claim=request.edited_from, edited_from="")
            request = replace(self.without_context(original), claim=request.claim)
        if self._profile(request) == "default":
            statements = understand(request)
        else:
            # Both papers take the claim as it stands.
            claim = Claim(" ".join(request.claim.split()), page_url=request.page_url)
            statements = (Statement(request.claim, claim),)
        return tuple(
            replace(
                each, claim=replace(each.claim, fingerprints=request.fingerprints, without=request.without)
            )
            for each in statements
        )

    def _retriever(self, request: CheckRequest, check_id: str) -> "Retriever":
        from whosays.pipeline.profiles import retriever_for

        cache = self.store.cache_for(check_id, read=not request.fresh, write=request.store)
        profile = self._profile(request)
        return retriever_for(profile, request, self.settings, cache, self.store.library, self.cooldowns)

    def _blank(self, check_id: str, claim: str, checked_as: str, request: CheckRequest) -> Result:
        return Result(
            check_id, claim, checked_as, profile=self._profile(request), as_source=request.has_source
        )

    def _unjudged(self, part_id: str, statement: Statement, request: CheckRequest) -> Result:
        result = self._blank(part_id, statement.given, statement.claim.text, request)
        result = replace(result, unknown_subject=statement.claim.unknown_subject)
        if statement.refusal and not request.force:
            failure = Failure("not_checkable", statement.refusal)
            return replace(result, status="not_checkable", error=failure, timings={"total": 0.0})
        return result
