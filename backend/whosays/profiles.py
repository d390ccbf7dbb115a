"""Which implementation of each stage a check gets. No stage asks which profile it runs in."""

from collections.abc import Callable
from dataclasses import dataclass

from whosays.judge import Judge
from whosays.judge.plain import PlainJudge
from whosays.judge.triple_r import TripleRJudge
from whosays.models.interfaces import LanguageModel
from whosays.models.store import ModelStore
from whosays.progress import Progress
from whosays.rank import Ranker
from whosays.rank.cross_encoder import KEPT, CrossEncoderRanker
from whosays.rank.hybrid import HybridRanker
from whosays.rank.passages import sentence_passages
from whosays.rank.rescored import RescoredRanker
from whosays.reason import Reasoner
from whosays.reason.checked import CheckedReasoner
from whosays.retrieve import Retriever
from whosays.retrieve.given import GivenRetriever
from whosays.retrieve.verbatim import VerbatimRetriever
from whosays.retrieve.web import WebRetriever
from whosays.settings import Settings
from whosays.trace import Trace
from whosays.types import CheckRequest, Profile


@dataclass(frozen=True)
class Stages:
    retriever: Retriever
    ranker: Ranker
    judge: Judge
    # None where no reason is wanted, or the judge writes its own.
    reasoner: Reasoner | None


def assemble(
    profile: Profile,
    request: CheckRequest,
    settings: Settings,
    models: ModelStore,
    trace: Trace,
    progress: Progress,
) -> Stages:
    """Load the models that the verdict needs. The language model waits until a reason is due."""
    if profile == "paper":
        return Stages(
            _retriever(request, settings, VerbatimRetriever),
            HybridRanker(models.embedding(trace)),
            TripleRJudge(models.language(trace)),
            None,
        )

    def language() -> LanguageModel:
        with progress.timed("models"):
            return models.language(trace)

    ranker = _default_ranker(settings, models, trace)
    entailment = models.entailment(trace)
    reasoner = CheckedReasoner(language, entailment) if request.reason else None
    return Stages(_retriever(request, settings, WebRetriever), ranker, PlainJudge(entailment), reasoner)


def _retriever(
    request: CheckRequest, settings: Settings, search: Callable[[Settings], Retriever]
) -> Retriever:
    if request.documents is None and not request.has_source:
        return search(settings)
    return GivenRetriever(settings, request.documents or (), request.source_urls)


def _default_ranker(settings: Settings, models: ModelStore, trace: Trace) -> Ranker:
    if settings.ranker == "distilbert":
        hybrid = HybridRanker(models.embedding(trace), sentence_passages, KEPT)
        return RescoredRanker(hybrid, models.relevance(trace))
    return CrossEncoderRanker(models.relevance(trace))
