"""The way of a check: retrieve, rank, judge, reason. Daemon, command line and benchmark all call this."""

from collections.abc import Callable

from whosays.errors import BadInput, Cancelled, SearchFailed, WhosaysError
from whosays.models.store import ModelStore
from whosays.progress import Progress
from whosays.settings import Settings
from whosays.trace import Trace
from whosays.types import CheckRequest, Claim, Failure, Profile, Result, Status


class Pipeline:
    def __init__(self, settings: Settings, models: ModelStore | None = None) -> None:
        self._settings = settings
        self.models = models or ModelStore(settings)

    def validate(self, request: CheckRequest) -> None:
        """Raise `BadInput` for a request that no check could answer."""
        if not any(character.isalnum() for character in request.claim):
            raise BadInput("The claim has no words. Give the sentence that you want checked.")
        if request.as_source and request.documents is None and not request.source_urls:
            raise BadInput(
                "There is no source text to check against. Give documents, or leave as_source off."
            )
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

        Safe to call from several threads. A check that fails or is cancelled returns a result that says so.
        """
        self.validate(request)
        trace = trace or Trace()
        text = " ".join(request.claim.split())
        claim = Claim(text, request.page_title, request.page_url, request.date, request.as_of)
        result = Result(check_id, request.claim, claim.text, profile=self._profile(request))
        progress = Progress(result, trace, on_update)
        try:
            self._run(claim, request, trace, progress)
        except Cancelled:
            return progress.finish("cancelled")
        except WhosaysError as error:
            status: Status = "search_failed" if isinstance(error, SearchFailed) else "error"
            return progress.finish(status, error=Failure(error.code, str(error)))
        return progress.finish("done")

    def close(self) -> None:
        self.models.close()

    def _run(self, claim: Claim, request: CheckRequest, trace: Trace, progress: Progress) -> None:
        with progress.stage("models"):
            # Imported here because the stages bring in the model libraries, which take seconds.
            from whosays.profiles import assemble

            stages = assemble(self._profile(request), request, self._settings, self.models, trace, progress)
        with progress.stage("retrieve"):
            documents = stages.retriever.retrieve(claim, trace)
        with progress.stage("rank"):
            passages = stages.ranker.rank(claim, documents, trace)
        with progress.stage("judge"):
            judgement = stages.judge.judge(claim, passages, trace)
        trace.raise_if_cancelled()
        progress.show_verdict(judgement)
        if stages.reasoner:
            with progress.stage("reason"):
                for reason in stages.reasoner.explain(claim, judgement, trace):
                    progress.update(reason=reason)

    def _profile(self, request: CheckRequest) -> Profile:
        return request.profile or self._settings.profile
