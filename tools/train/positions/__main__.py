"""Rebuild `line-roles.json` and the two `page-*.json` in `fitted/`: `python -m tools.train.positions`.

Words are learnt only from the model-labelled text, and from real pages that plainly state a true claim, in
the "fit" part of openly licensed sets.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from tools.cases import DEFAULT_DATA
from tools.model_cache import CachedModels
from tools.settings import default_settings
from tools.train.positions.pages import (
    LabelledLine,
    Page,
    composed_pages,
    fact_checks,
    real_pages,
    written_lines,
    written_pages,
)
from tools.train.regression import fit_sparse
from whosays.judge.linear import LinearModel
from whosays.judge.position import (
    DISOWNING,
    IN_DOUBT,
    POSITION_MODEL,
    SECOND_LOOK_MODEL,
    STANDS,
    Line,
    PageReader,
    Position,
    Stand,
    position_features,
    second_look_features,
    with_its_denial,
)
from whosays.judge.roles import ROLE_MODEL, ROLES, RoleModel, masked, role_features
from whosays.models.interfaces import EntailmentModel
from whosays.runtime.trace import Trace
from whosays.text.english.spelling import spelled_alike
from whosays.text.words import STOP_WORDS, stem, terms

FOLDS = 5
COMPOSED_IN_A_FOLD = 600
ROLE_REGULARISATION, POSITION_REGULARISATION = 6.0, 3.0
SECOND_LOOKS = 700

Read = tuple[Page, list[Line]]


def vocabulary_of(lines: Sequence[LabelledLine]) -> set[str]:
    """Only words that were written in lower case, so never a name."""
    words = [(word, line.role) for line in lines for word in re.findall(r"\b[a-z]+(?:'t)?\b", line.text)]
    counts = Counter(stem(word) for word, _ in words)
    telling = {word for word, role in words if role != "plain"}
    kept = {word for word, _ in words if word in telling or counts[stem(word)] >= 3}
    return kept | {stem(word) for word in kept} | STOP_WORDS


def fit_roles(lines: Sequence[LabelledLine], vocabulary: set[str]) -> RoleModel:
    found = [role_features(masked(line.text, terms(line.claim), vocabulary)) for line in lines]
    model = fit_sparse(found, [line.role for line in lines], ROLES, ROLE_REGULARISATION, smallest=0.1)
    # The product knows its vocabulary from the weights, so no word may be dropped as too slight.
    plain = dict.fromkeys(sorted(vocabulary), 0.0) | dict(model.weights["plain"])
    return RoleModel(LinearModel(model.bias, {**model.weights, "plain": plain}))


def read_held_out(
    pages: Sequence[Page], lines: Sequence[LabelledLine], vocabulary: set[str]
) -> Iterator[Read]:
    """Read each page with a role model that never saw it, as the product's will not have seen its pages."""
    claims = [page.claim for page in pages if len(page.claim) < 80]
    prose = [
        line.text for page in pages for line in page.lines if line.role == "plain" and len(line.text) < 300
    ]
    for fold in range(FOLDS):
        seen = [line for place, page in enumerate(pages) if place % FOLDS != fold for line in page.lines]
        seen += [line for place, line in enumerate(lines) if place % FOLDS != fold]
        roles = fit_roles(seen, vocabulary)
        composed = composed_pages(lines[fold::FOLDS], claims, prose, COMPOSED_IN_A_FOLD, seed=fold)
        for page in (*pages[fold::FOLDS], *composed):
            read = PageReader(page.claim, roles).lines(page.match)
            # An article is no example of a denial where none is left in it.
            if page.lines or page.stand != "denies" or any(line.roles["denies"] > 0.3 for line in read):
                yield page, read


def fit_positions(read: Sequence[Read]) -> LinearModel[Stand]:
    found = [position_features(lines) for _, lines in read]
    return fit_sparse(found, [page.stand for page, _ in read], STANDS, POSITION_REGULARISATION)


def fit_second_look(
    read: Sequence[Read], first: LinearModel[Stand], judge: EntailmentModel
) -> LinearModel[str]:
    placed = ((page, lines, Position(first.probabilities(position_features(lines)))) for page, lines in read)
    doubtful = [each for each in placed if each[2].disowned >= IN_DOUBT]
    # Written pages first, since composed ones seldom read as prose.
    doubtful = sorted(doubtful, key=lambda each: not each[0].lines)[:SECOND_LOOKS]
    rows = judge.predict([spelled_alike(with_its_denial(lines), page.claim) for page, lines, _ in doubtful])
    found = [second_look_features(position, row) for (*_, position), row in zip(doubtful, rows, strict=True)]
    labels = ["disowned" if page.stand in DISOWNING else "not" for page, *_ in doubtful]
    return fit_sparse(found, labels, ("not", "disowned"), 1.0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DEFAULT_DATA)
    args = parser.parse_args()

    lines, pages = written_lines(), list(written_pages())
    vocabulary = vocabulary_of([*lines, *(line for page in pages for line in page.lines)])
    pages += [*real_pages(args.data), *fact_checks(args.data)]
    read = list(read_held_out(pages, lines, vocabulary))
    positions = fit_positions(read)
    positions.save(POSITION_MODEL)
    fit_second_look(read, positions, CachedModels(default_settings()).entailment(Trace())).save(
        SECOND_LOOK_MODEL
    )
    fit_roles([*lines, *(line for page in pages for line in page.lines)], vocabulary).model.save(ROLE_MODEL)


if __name__ == "__main__":
    main()
