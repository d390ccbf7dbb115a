"""Compare reasoners on the same verdicts: `python -m tools.bench.reasoners`.

Rewrites the table in docs/performance.md, and keeps every reason for reading. An interrupted run resumes.
"""

import argparse
import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from tools.bench.markdown import fill, percent, table
from tools.bench.metrics import mean
from tools.cases import DEFAULT_DATA, Part, Row, request_of, rows_of
from tools.journal import Journal
from tools.model_cache import CachedModels
from tools.settings import default_settings
from whosays.models.store import ModelStore
from whosays.pipeline import Pipeline
from whosays.reason.checked import CheckedReasoner
from whosays.reason.citations import without_citations
from whosays.reason.prompt import deciding_evidence
from whosays.reason.wording import share_covered
from whosays.runtime.trace import Trace
from whosays.schema import Claim, Judgement
from whosays.settings import Settings
from whosays.settings.catalogue import CATALOGUE

SETS = ("fm2", "vitaminc", "scifact", "webclaims")
# A reason and a quote that share this much of each other's words are the same.
_COPY = 0.9


@dataclass(frozen=True)
class Judged:
    id: str
    claim: Claim
    judgement: Judgement


def judged_claims(pipeline: Pipeline, data: Path, name: str, part: Part) -> Iterator[Judged]:
    """Yield the set's claims for which the daemon would ask a reasoner."""
    for row in rows_of(data, name, part):
        result = pipeline.check(request_of(name, row))
        judgement = Judgement(result.verdict or "inconclusive", result.evidence, working=result.working)
        if deciding_evidence(judgement) and not result.parts:
            yield Judged(f"{name}/{row['id']}", Claim(result.checked_as), judgement)


def written_reasons(settings: Settings, claims: Sequence[Judged], journal: Journal) -> list[Row]:
    left = [each for each in claims if each.id not in journal.records]
    with closing(ModelStore(settings)) as models:
        for each in tqdm(left, Path(settings.reasoner).name, mininterval=10):
            # Loaded before the clock starts.
            models.language(trace := Trace())
            reasoner = CheckedReasoner(partial(models.language, trace), models.entailment(trace))
            start = time.perf_counter()
            *_, reason = reasoner.explain(each.claim, each.judgement, trace)
            timed = {"by": reason.by, "text": reason.text, "seconds": time.perf_counter() - start}
            quotes = [item.quote for item in deciding_evidence(each.judgement).values()]
            shown = {"claim": each.claim.text, "verdict": each.judgement.verdict, "quotes": quotes}
            journal.add({"id": each.id} | shown | timed)
    return [journal.records[each.id] for each in claims]


def _is_a_copy(reason: Row) -> bool:
    fact = without_citations(reason["text"])
    return any(
        min(share_covered(quote, by=fact), share_covered(fact, by=quote)) >= _COPY
        for quote in reason["quotes"]
    )


def _line(name: str, reasons: Sequence[Row]) -> list[object]:
    passed = [reason["by"] == "model" and not _is_a_copy(reason) for reason in reasons]
    by_verdict = (
        [ok for ok, reason in zip(passed, reasons, strict=True) if reason["verdict"] == verdict]
        for verdict in ("supported", "refuted")
    )
    return [
        f"`{name}`",
        percent(mean(passed, [reason["id"] for reason in reasons])),
        *(f"{sum(flags)} of {len(flags)}" for flags in by_verdict),
        f"{statistics.median(reason['seconds'] for reason in reasons):.1f}",
    ]


def main() -> None:
    known = [model.name for model in CATALOGUE.values() if model.role == "reasoner"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reasoners", nargs="*", default=known, help="as for `whosays models use`")
    parser.add_argument("--data", type=Path, default=DEFAULT_DATA)
    parser.add_argument("--rows", type=int, default=25, help="checks from each of the four sets")
    parser.add_argument("--part", choices=("tune", "report"), default="report", help="try changes on tune")
    parser.add_argument("--out", type=Path, default=Path("runs/reasons"), help="delete it to start afresh")
    parser.add_argument("--doc", type=Path, default=Path("docs/performance.md"))
    args = parser.parse_args()

    settings = default_settings()
    with closing(Pipeline(settings, CachedModels(settings))) as pipeline:
        per_set = (islice(judged_claims(pipeline, args.data, name, args.part), args.rows) for name in SETS)
        claims = [each for judged in per_set for each in judged]
    args.out.mkdir(parents=True, exist_ok=True)
    lines = []
    for name in args.reasoners:
        journal = Journal(args.out / f"{args.part}-{Path(name).name}.jsonl")
        lines.append(
            _line(Path(name).name, written_reasons(replace(settings, reasoner=name), claims, journal))
        )
    header = ["reasoner", f"reason passes, n = {len(claims)}", "supported", "refuted", "median seconds"]
    print(table(header, lines))
    if (args.part, args.rows, args.reasoners) == ("report", parser.get_default("rows"), known):
        fill(args.doc, {"reasoners": table(header, lines)})


if __name__ == "__main__":
    main()
