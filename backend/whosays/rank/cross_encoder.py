"""The default ranker: BM25 shortlists sentences, and a cross-encoder orders them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from whosays.models.interfaces import RelevanceModel
from whosays.rank.bm25 import bm25_scores
from whosays.rank.passages import sentence_passages
from whosays.text.words import terms
from whosays.trace import Trace
from whosays.types import Claim, Document, Passage

SHORTLIST = 32
_SELF_CONTAINED_CHARS = 60
# In the cross-encoder's logits, which span about -11 to 11.
REPEAT_PENALTY = 1.0


class CrossEncoderRanker:
    def __init__(self, model: RelevanceModel) -> None:
        self._model = model

    def rank(self, claim: Claim, documents: Sequence[Document], trace: Trace) -> tuple[Passage, ...]:
        passages = shortlist(claim, documents)
        trace.raise_if_cancelled()
        return score_passages(self._model, claim, passages)


def shortlist(claim: Claim, documents: Sequence[Document]) -> list[Passage]:
    """Return the sentences that share most with the claim, a repeated one only once."""
    unique: dict[tuple[object, ...], Passage] = {}
    for document in documents:
        for passage in sentence_passages(document):
            unique.setdefault(_identity(passage), passage)
    passages = list(unique.values())
    # Counting the title's words as every sentence's own stops a page's subject from deciding the order.
    corpus = [terms(_as_ranked(p)) for p in passages]
    scores = bm25_scores(sorted(set(terms(claim.text))), corpus)
    return [passages[index] for index in np.argsort(-scores, kind="stable")[:SHORTLIST]]


def _as_ranked(passage: Passage) -> str:
    return passage.titled(passage.quote, headlines=False)


def _identity(passage: Passage) -> tuple[object, ...]:
    """A long sentence is the same wherever it stands. "Country: Norway" depends on its page."""
    page = passage.document
    title = page.title if len(passage.quote) < _SELF_CONTAINED_CHARS else ""
    return title, page.kind == "satire", page.trusted, passage.heading, passage.lead_in, passage.quote


def score_passages(model: RelevanceModel, claim: Claim, passages: Sequence[Passage]) -> tuple[Passage, ...]:
    """Return `passages` best first, with the cross-encoder's logit as their relevance."""
    if not passages:
        return ()
    scores = model.score(claim.text, [_as_ranked(passage) for passage in passages])
    scored = (replace(p, relevance=float(score)) for p, score in zip(passages, scores, strict=True))
    return _taking_turns(sorted(scored, key=lambda passage: -passage.relevance))


def _taking_turns(passages: Sequence[Passage]) -> tuple[Passage, ...]:
    """Hold back a voice's later sentences, so that one long page cannot crowd out those that dispute it."""
    heard: Counter[str] = Counter()
    priorities = []
    for passage in passages:
        priorities.append(passage.relevance - REPEAT_PENALTY * heard[passage.voice])
        heard[passage.voice] += 1
    return tuple(passages[index] for index in np.argsort(np.negative(priorities), kind="stable"))
