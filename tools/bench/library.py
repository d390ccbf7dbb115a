"""The library on SciFact, for docs/performance.md: `python -m tools.bench.library [search | evidence]`."""

import argparse
import json
import random
import statistics
import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args
from urllib.parse import urlsplit

import numpy as np

from tools.bench import markdown
from tools.bench.metrics import mean
from tools.bench.outcomes import DECIDED
from tools.cases import DEFAULT_DATA, Part, Row, read_rows, rows_of
from tools.model_cache import CachedModels
from tools.settings import default_settings
from whosays.library.indexer import add_paths
from whosays.library.library import Library
from whosays.pipeline import Pipeline
from whosays.pipeline.store import Store
from whosays.schema import CheckRequest
from whosays.settings import Settings
from whosays.text.sentences import sentences

DOCUMENT = Path("docs/performance.md")
SCALE = 10
FOUND = 8
ROUNDS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", choices=("search", "evidence"), help="by default, both")
    parser.add_argument("--data", type=Path, default=DEFAULT_DATA)
    parser.add_argument("--part", choices=get_args(Part), default="report")
    parser.add_argument("--rows", type=int, help="try only so many claims")
    args = parser.parse_args()
    rows = [row for row in rows_of(args.data, "scifact", args.part) if row["label"] in DECIDED][: args.rows]
    corpus = read_rows(args.data, "scifact.corpus")
    sections = {}
    with TemporaryDirectory() as folder:
        settings = replace(
            default_settings(), home=Path(folder, "plain"), sources=("library",), offline=False
        )
        seconds = index(settings, corpus)
        if args.only != "evidence":
            larger = replace(settings, home=Path(folder, "larger"))
            sizes = [(settings, seconds), (larger, index(larger, enlarged(corpus)))]
            sections["library-search"] = search_table(sizes, rows)
        if args.only != "search":
            sections["library-evidence"] = evidence_table(settings, rows)
    print(*sections.values(), sep="\n\n")
    if args.part == "report" and args.rows is None:
        markdown.fill(DOCUMENT, sections)


def index(settings: Settings, corpus: Iterable[Row]) -> float:
    """Return the CPU seconds that it took."""
    path = settings.home.with_suffix(".jsonl")
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in corpus)
    start = time.process_time()
    add_paths(Store(settings).library, [path], _Strict())
    return time.process_time() - start


def enlarged(corpus: Sequence[Row]) -> list[Row]:
    """Add made-up abstracts of shuffled real titles and sentences, so every word is SCALE times as common."""
    chance = random.Random(0)
    abstracts = [sentences(row["text"]) for row in corpus]
    rows = list(corpus)
    for copy in range(1, SCALE):
        pool = [sentence for abstract in abstracts for sentence in abstract]
        chance.shuffle(pool)
        for row, abstract in zip(chance.sample(corpus, len(corpus)), abstracts, strict=True):
            text = " ".join(pool.pop() for _ in abstract)
            rows.append({"id": f"made-up-{copy}-{row['id']}", "title": row["title"], "text": text})
    chance.shuffle(rows)
    return rows


def search_table(sizes: Sequence[tuple[Settings, float]], rows: Sequence[Row]) -> str:
    libraries = [Store(settings).library for settings, _ in sizes]
    # The sizes take turns on each claim, so that other work on the machine weighs on both alike.
    times = np.array(
        [[[_seconds(library, row) for library in libraries] for row in rows] for _ in range(ROUNDS)]
    )
    per_claim = np.median(times, axis=0).T * 1000
    lines = []
    for library, (_, indexing), milliseconds in zip(libraries, sizes, per_claim, strict=True):
        found = [_is_right(row, (page.url for page in library.search(row["claim"], FOUND))) for row in rows]
        average = statistics.fmean(milliseconds)
        lines.append(
            (
                f"{library.roots()[0].documents:,}",
                f"{indexing:.0f} s",
                f"{library.database.path.stat().st_size / 1e6:.0f} MB",
                f"{average:.1f} ms ({average / per_claim[0].mean():.2f}×)",
                f"{np.percentile(milliseconds, 95):.1f} ms",
                _share(rows, found),
            )
        )
    recall = f"Right abstract in the first {FOUND} ({len(rows)} claims)"
    return markdown.table(
        ("Abstracts", "Indexing", "On disk", "Mean search", "95th percentile", recall), lines
    )


def evidence_table(settings: Settings, rows: Sequence[Row]) -> str:
    right, decided = [], []
    with closing(Pipeline(settings, CachedModels(settings))) as pipeline:
        for number, row in enumerate(rows):
            result = pipeline.check(CheckRequest(row["claim"], reason=False, force=True, store=False))
            if result.status != "done":
                raise SystemExit(f"Claim {row['id']} ended as {result.status}: {result.error}")
            right.append(_is_right(row, (item.url for item in result.evidence)))
            if result.verdict in DECIDED:
                decided.append(number)
            print(f"\r{number + 1} of {len(rows)}", end="", file=sys.stderr)
    print(file=sys.stderr)
    of_decided = _share([rows[number] for number in decided], [right[number] for number in decided])
    return markdown.table(
        ("Claims", "Count", "A right abstract is among the evidence"),
        [
            ("Labelled supported or refuted", len(rows), _share(rows, right)),
            ("Of those, the ones that whosays called supported or refuted", len(decided), of_decided),
        ],
    )


def _seconds(library: Library, row: Row) -> float:
    start = time.process_time()
    library.search(row["claim"], FOUND)
    return time.process_time() - start


def _is_right(row: Row, urls: Iterable[str]) -> bool:
    return any(urlsplit(url).fragment in row["corpus_ids"] for url in urls)


def _share(rows: Sequence[Row], hits: Sequence[bool]) -> str:
    if not rows:
        return "-"
    groups = [str(row.get("group") or row["id"]) for row in rows]
    return markdown.percent(mean(hits, groups))


class _Strict:
    def progress(self, done_bytes: int, total_bytes: int) -> None:
        pass

    def problem(self, message: str) -> None:
        raise SystemExit(message)

    notice = problem


if __name__ == "__main__":
    main()
