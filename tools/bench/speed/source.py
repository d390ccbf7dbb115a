"""A source ten times as long, and a second claim on it."""

from collections.abc import Iterable, Sequence
from itertools import chain

from tools.bench.speed.bench import Bench, body_of
from tools.bench.speed.daemon import Timed
from tools.bench.speed.figures import Figures, Target, median
from tools.bench.speed.stages import stage_table
from tools.cases import Row, read_rows

SHORT_WORDS, LONG_WORDS = 20_000, 200_000
_MOST_CLAIMS = 5


def measure(bench: Bench) -> Figures:
    filler = [*read_rows(bench.data, "fm2.dev"), *read_rows(bench.data, "wice.dev")]
    short: list[Timed] = []
    long: list[Timed] = []
    second, unindexed = [], []
    for row, other in zip(bench.rows[:_MOST_CLAIMS], bench.spare_rows, strict=False):
        texts = [source_text([row, other, *filler], words) for words in (SHORT_WORDS, LONG_WORDS)]
        for text, checks in zip(texts, (short, long), strict=True):
            bench.default.forget()
            checks.append(_check(bench, row, text))
        second.append(_check(bench, other, texts[1]))
        unindexed.append(_check(bench, other, texts[1], fresh=True))

    brief, lengthy = (median([check.verdict for check in checks]) for checks in (short, long))
    ranks = [[check.stage("rank") for check in checks] for checks in (short, long, second, unindexed)]
    # What nine tenths of the long source cost to index, and what a second claim is spared.
    indexing, spared = _gap(ranks[1], ranks[0]), _gap(ranks[3], ranks[2])
    series = {
        "20,000 words": short,
        "200,000 words": long,
        "a second claim": second,
        "that, `fresh`": unindexed,
    }
    return Figures(
        [
            Target(
                "a source ten times as long",
                "under 4× the time",
                f"{lengthy / brief:.1f}×: {lengthy:.2f} s against {brief:.2f} s",
                lengthy < 4 * brief,
            ),
            Target(
                "a second claim on that source",
                "does not index it again",
                f"spared {spared:.2f} s of ranking; the longer text had added {indexing:.2f} s",
                spared > max(indexing, 0) / 2,
            ),
        ],
        stage_table(series),
    )


def source_text(rows: Iterable[Row], words: int) -> str:
    """Join the rows' paragraphs, none twice, up to `words` words."""
    documents = chain.from_iterable(row["documents"] for row in rows)
    lines, left = [], words
    for line in dict.fromkeys(line for document in documents for line in document["text"].splitlines()):
        lines.append(line)
        if (left := left - len(line.split())) <= 0:
            return "\n".join(lines)
    raise SystemExit(f"The claim sets hold fewer than {words:,} words. Pass the whole sets with --data.")


def _check(bench: Bench, row: Row, text: str, fresh: bool = False) -> Timed:
    body = body_of(row, documents=[{"text": text}], as_source=True, reason=False, fresh=fresh)
    return bench.default.check(body)


def _gap(slower: Sequence[float], faster: Sequence[float]) -> float:
    return median([one - other for one, other in zip(slower, faster, strict=True)])
