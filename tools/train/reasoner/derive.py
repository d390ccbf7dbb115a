"""Step 1: examples that need no teacher, derived from the "fit" rows of openly licensed sets.

In Triple-R's prompt the reason points to the deciding words, and so does not give the label away. In the
default prompt, a reason is kept only if it passes the product's sentence check.
"""

import random
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import chain, groupby, islice
from pathlib import Path

from tqdm import tqdm

from tools.cases import DEFAULT_DATA, Row, liar2_rows, rows_of
from tools.model_cache import CachedModels
from tools.settings import default_settings
from tools.train.reasoner.chats import CITED_EXAMPLES, read_cited, sources_of
from tools.train.reasoner.steps import begin, step_parser, write_json
from whosays.models.interfaces import EntailmentModel
from whosays.reason.draft import Draft
from whosays.runtime.trace import Trace
from whosays.text.english.quantities import quantities
from whosays.text.sentences import sentences
from whosays.text.words import terms

DERIVED = Path("derive/examples.json")
# How many examples each source gives, at a scale of 1.
COUNTS = {"vitaminc": 720, "fm2": 360, "scifact": 120, "liar2": 420, "finfact": 90}
EDITS, FIGURES = 120, 160
_RATING = {"supported": "true", "refuted": "false"}
_KEY_WORDS, _MOST_WORDS, _MOST_DENIED_WORDS = 12, 90, 5
_LOOSE_MARK = re.compile(r" (?=[,.;:%)]|'s\b|n't\b)|(?<=[($£]) ")


def key_words(claim: str, paragraphs: Sequence[str]) -> str:
    """Return a reason that quotes the run of words which shares most with the claim."""
    claimed = set(terms(claim))
    runs = (
        (number, words[start : start + _KEY_WORDS])
        for number, paragraph in enumerate(paragraphs, 1)
        for words in map(str.split, sentences(paragraph))
        for start in range(max(len(words) - _KEY_WORDS, 0) + 1)
    )
    # Of equal runs the last, since what decides tends to follow what is shared.
    number, words = max(reversed(list(runs)), key=lambda run: len(claimed & set(terms(" ".join(run[1])))))
    return f"[{number}] says “{' '.join(words).rstrip(' .,;:')}”."


def labelled(row: Row, paragraphs: Sequence[str], source: str) -> Row:
    label = row.get("rating") or _RATING.get(row["label"], row["label"])
    example = {"id": row["id"], "claim": row["claim"], "label": label, "paragraphs": list(paragraphs)}
    return example | {"reason": key_words(row["claim"], paragraphs), "route": source}


def label_examples(data: Path, scale: float, rng: random.Random) -> list[list[Row]]:
    """Return groups of examples that should stay together."""

    def take(source: str, rows: Iterable[Row], paragraphs: Callable[[Row], list[str]]) -> list[list[Row]]:
        found = (labelled(row, shown, source) for row in rows if (shown := paragraphs(row)))
        short = [each for each in found if len(" ".join(each["paragraphs"]).split()) <= _MOST_WORDS]
        return [[each] for each in islice(_balanced(short, rng), round(COUNTS[source] * scale))]

    def with_gold(row: Row) -> list[str]:
        shown = [*row.get("gold", ()), *_closest(row, sentences(_text(row)), 3)]
        kept = list(dict.fromkeys(shown))[: rng.choice((2, 2, 3))]
        return rng.sample(kept, len(kept)) if row["label"] in _RATING and len(row["gold"]) == 1 else []

    edits = [case[:2] for case in _edits(data, rng)][: round(COUNTS["vitaminc"] * scale / 2)]
    return [
        *([labelled(row, [_text(row)], "vitaminc") for row in pair] for pair in edits),
        *take("fm2", rows_of(data, "fm2", "fit"), with_gold),
        *take("scifact", rows_of(data, "scifact", "fit"), with_gold),
        *take("liar2", liar2_rows(data, "fit"), lambda row: [_text(row)]),
        *take(
            "finfact", rows_of(data, "finfact", "fit"), lambda row: _closest(row, _text(row).split("\n"), 2)
        ),
    ]


def edit_reasons(cases: Iterable[Sequence[Row]]) -> Iterator[Row]:
    """Of two claims that one sentence decides, the true one says what is wrong with the other."""
    for case in cases:
        false = next(row for row in case if row["label"] == "refuted")
        true = next((r for r in case if r["label"] == "supported" and _text(r) == _text(false)), false)
        words, other = (_tidy(row["claim"]).split() for row in (false, true))
        edits = [each for each in SequenceMatcher(None, words, other).get_opcodes() if each[0] != "equal"]
        if len(edits) == 1 and edits[0][0] == "replace" and not quantities(false["claim"]):
            denied = words[edits[0][1] : edits[0][2]]
            if len(denied) <= _MOST_DENIED_WORDS:
                yield _cited(false, f"{' '.join(other)}, not {' '.join(denied)}")


def figure_reasons(rows: Iterable[Row]) -> Iterator[Row]:
    """The claim, with the source's own figure in place of its "more than"."""
    for row in rows:
        claim, quote = _tidy(row["claim"]), _tidy(_text(row))
        if len(claimed := [each for each in quantities(claim) if each.is_open]) != 1:
            continue
        (bound,) = claimed
        rivals = [each for each in quantities(quote) if each.kind == bound.kind and not each.is_open]
        if len(rivals := [each for each in rivals if not bound.of or each.of & bound.of]) == 1:
            (rival,) = rivals
            preposition = "" if rival.kind != "date" else "on " if rival.low == rival.high else "in "
            exact = preposition + quote[rival.start : rival.end]
            denied = f", not {claim[bound.start : bound.end]}" * (row["label"] == "refuted")
            yield _cited(row, claim[: bound.start] + exact + claim[bound.end :] + denied)


def passes(example: Row, entailment: EntailmentModel) -> bool:
    draft = Draft(example["claim"], sources_of(example), entailment)
    return not any(draft.add(sentence) for sentence in sentences(example["reason"])) and bool(draft.text)


def _cited(row: Row, fact: str) -> Row:
    source = {"title": row["documents"][0]["title"], "quote": _text(row)}
    return {"claim": row["claim"], "verdict": row["label"], "sources": [source], "reason": f"{fact} [1]."}


def _edits(data: Path, rng: random.Random) -> list[list[Row]]:
    """VitaminC's cases in which an edit of the source turns a true claim false. The pair comes first."""
    rows = sorted(rows_of(data, "vitaminc", "fit"), key=lambda row: row["id"])
    cases = [list(case) for _, case in groupby(rows, lambda row: row["id"].partition("_")[0])]
    kept = [case for case in cases if {row["label"] for row in case[:2]} == _RATING.keys()]
    rng.shuffle(kept)
    return [case for case in kept if len(_text(case[0]).split()) <= _MOST_WORDS / 2]


def _balanced(examples: list[Row], rng: random.Random) -> Iterator[Row]:
    """Take the labels in turns, until one runs out."""
    rng.shuffle(examples)
    labels = sorted({each["label"] for each in examples})
    turns = zip(*([each for each in examples if each["label"] == label] for label in labels), strict=False)
    return chain.from_iterable(turns)


def _closest(row: Row, texts: Sequence[str], count: int) -> list[str]:
    claimed = set(terms(row["claim"]))
    return sorted(filter(str.strip, texts), key=lambda text: -len(claimed & set(terms(text))))[:count]


def _text(row: Row) -> str:
    return str(row["documents"][0]["text"]) if row["documents"] else ""


def _tidy(text: str) -> str:
    return _LOOSE_MARK.sub("", text).rstrip(". ")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = step_parser(__doc__)
    parser.add_argument("--data", type=Path, default=DEFAULT_DATA)
    parser.add_argument("--scale", type=float, default=1.0, help="take this many times as many examples")
    parser.add_argument("--cited", type=Path, default=CITED_EXAMPLES, help="written reasons, to be checked")
    args = parser.parse_args(arguments)
    begin(args.run / DERIVED.parent, vars(args))
    rng = random.Random(args.seed)
    judge = CachedModels(default_settings(), args.run / DERIVED.with_name("judge.sqlite")).entailment(Trace())

    cases = _edits(args.data, rng)
    written = read_cited(args.cited)
    groups = label_examples(args.data, args.scale, rng)
    for name, found, count in (
        ("written", written, len(written)),
        ("edits", edit_reasons(cases), EDITS),
        ("figures", figure_reasons(rng.choice(case[:2]) for case in cases), FIGURES),
    ):
        checked = (
            each | {"route": name} for each in tqdm(found, name, mininterval=10) if passes(each, judge)
        )
        groups += ([each] for each in islice(checked, round(count * args.scale)))
    rng.shuffle(groups)
    write_json(args.run / DERIVED, examples := list(chain.from_iterable(groups)))
    print(f"{len(examples)} examples are in {args.run / DERIVED}.")


if __name__ == "__main__":
    main()
