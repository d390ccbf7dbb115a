"""BM25 with inverse document frequencies that stay positive in a handful of passages."""

import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from rank_bm25 import BM25Okapi

# From the number of passages, and the number that hold the term.
Idf = Callable[[int, int], float]

_K1, _B = 1.5, 0.75


def smoothed_idf(passages: int, holding: int) -> float:
    return math.log(1 + (passages - holding + 0.5) / (holding + 0.5))


def plain_idf(passages: int, holding: int) -> float:
    return math.log(passages / holding)


class _Bm25(BM25Okapi):  # type: ignore[misc]
    """Okapi's own idf goes negative for common terms, which ranks a match below a miss."""

    def __init__(self, corpus: Sequence[Sequence[str]], idf: Idf) -> None:
        self._idf_of = idf
        super().__init__(corpus, k1=_K1, b=_B)

    def _calc_idf(self, holding: dict[str, int]) -> None:
        self.idf = {term: self._idf_of(self.corpus_size, count) for term, count in holding.items()}


def bm25_scores(
    query: Sequence[str], corpus: Sequence[Sequence[str]], idf: Idf = smoothed_idf
) -> NDArray[np.float64]:
    if not any(corpus):
        return np.zeros(len(corpus))
    return np.asarray(_Bm25(corpus, idf).get_scores(query))


def bm25_of_counts(counts: Iterable[NDArray[np.int64]], lengths: NDArray[np.int64]) -> NDArray[np.float64]:
    """As `bm25_scores`, from each query term's count in each passage. The library would count them anew."""
    scores = np.zeros(len(lengths))
    if not lengths.any():
        return scores
    damping = _K1 * (1 - _B + _B * lengths / (lengths.sum() / len(lengths)))
    for count in counts:
        idf = smoothed_idf(len(lengths), int(np.count_nonzero(count)))
        scores += idf * (count * (_K1 + 1) / (count + damping))
    return scores
