"""The way of one claim: retrieve, weigh, rank, judge, and later reason."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from whosays.errors import Cancelled, SearchFailed, SearchIncomplete, WhosaysError
from whosays.pipeline.wording import UNDECIDED
from whosays.rank.excerpts import excerpts
from whosays.reason import Reasoner
from whosays.runtime.cancelling import cancelled_by, raise_if_cancelled
from whosays.runtime.progress import Progress
from whosays.runtime.right_of_way import RIGHT_OF_WAY
from whosays.runtime.trace import Trace
from whosays.schema import Claim, Document, Failure, Judgement, Passage, by_document
from whosays.text.unread_pages import picture_pages_notice

if TYPE_CHECKING:
    from whosays.pipeline.profiles import Stages

_INCOMPLETE = (
    "Not every source could be searched, and the rest had nothing on this. Try again in a few minutes."
)


class ClaimCheck:
    """Reports through `progress`. An expected failure ends this claim's check, and is not raised."""

    def __init__(self, claim: Claim, trace: Trace, progress: Progress) -> None:
        self.progress = progress
        self._claim = claim
        self._trace = trace
        self._to_explain: tuple[Reasoner, Judgement] | None = None

    def judge(self, assemble: Callable[[Trace, Progress], "Stages"]) -> None:
        with self._ending_on_failure():
            with self.progress.stage("models"):
                stages = assemble(self._trace, self.progress)
            with self.progress.stage("retrieve"):
                documents = stages.retriever.retrieve(self._claim, self._trace)
            passages, judgement = self._judged(stages, documents)
            if judgement.verdict in UNDECIDED and self._trace.searched:
                with self.progress.stage("retrieve"):
                    more = stages.retriever.retrieve_more()
                if more:
                    passages, judgement = self._judged(stages, (*documents, *more))
            raise_if_cancelled()
            searched = self._trace.searched
            if judgement.verdict == "out_of_context" and searched and searched.incomplete:
                raise SearchIncomplete(_INCOMPLETE)
            if searched:
                self._note_unread_pages(passages)
            self.progress.show_verdict(
                judgement, documents=excerpts([*passages, *judgement.cues]), stage=None
            )
            if stages.reasoner:
                self._to_explain = stages.reasoner, judgement
            else:
                self.progress.finish("done")

    def explain(self) -> None:
        if not self._to_explain:
            return
        reasoner, judgement = self._to_explain
        with self._ending_on_failure():
            with self.progress.stage("reason"):
                for reason in reasoner.explain(self._claim, judgement, self._trace):
                    self.progress.update(reason=reason)
            self.progress.finish("done")

    def _judged(self, stages: "Stages", documents: Sequence[Document]) -> tuple[Sequence[Passage], Judgement]:
        documents = [each for each in documents if (each.url or each.title) not in self._claim.without]
        with RIGHT_OF_WAY.taken():
            with self.progress.stage("rank"):
                weighed = stages.weigh(self._claim, documents, self._trace)
                passages = stages.ranker.rank(self._claim, weighed, self._trace)
            with self.progress.stage("judge"):
                return passages, stages.judge.judge(self._claim, passages, self._trace)

    def _note_unread_pages(self, passages: Sequence[Passage]) -> None:
        """Of all that a search found, only the documents that bear on the claim are worth a notice."""
        for group in by_document(passages):
            if notice := picture_pages_notice(group[0].document):
                self._trace.notice(notice)

    @contextmanager
    def _ending_on_failure(self) -> Iterator[None]:
        try:
            with cancelled_by(self._trace.cancelled):
                yield
        except Cancelled:
            self.progress.finish("cancelled")
        except WhosaysError as error:
            failure = Failure(error.code, str(error))
            self.progress.finish(
                "search_failed" if isinstance(error, SearchFailed) else "error", error=failure
            )
