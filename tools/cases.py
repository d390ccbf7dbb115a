"""The public claim sets, and the one split that keeps fitting apart from reporting."""

import hashlib
import json
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

from whosays.pipeline.request_json import request_from_json
from whosays.schema import VERDICTS, CheckRequest, Profile, Verdict

Row = dict[str, Any]
# "fit" trains the judge's adapter. "tune" fits what sits on top of it, and is where errors are read and
# choices made. "report" is only ever scored.
Part = Literal["fit", "tune", "report"]

DEFAULT_DATA = Path("../shared/data")
SOURCE_SETS = frozenset({"vitaminc", "scifact", "wice", "sick", "pubhealthtab"})
VERDICT_OF_LABEL: dict[str, Verdict] = {verdict: verdict for verdict in VERDICTS} | {
    "partly_supported": "mixed",
    "not_supported": "inconclusive",
}


def read_rows(data: Path, file_stem: str) -> list[Row]:
    path = data / f"{file_stem}.jsonl"
    if not path.is_file():
        raise SystemExit(f"{path} is missing. Pass the folder that holds the claim sets with --data.")
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def rows_of(data: Path, name: str, part: Part) -> list[Row]:
    """Return one part of a set, in the file's (shuffled) order."""
    has_train = (data / f"{name}.train.jsonl").is_file()
    # AVeriTeC's training rows have no addresses, so a quarter of its others tune, and the rest report.
    if has_train and not (name == "averitec" and part != "fit"):
        if part == "report":
            return read_rows(data, f"{name}.dev")
        rows = read_rows(data, f"{name}.train")
        return [row for row in rows if (_percentile(_page_or_id(row)) < 85) == (part == "fit")]
    rows = read_rows(data, f"{name}.dev")
    return [row for row in rows if _part_of_dev_row(name, row) == part]


def written_cases(part: Part) -> list[Row]:
    """Model-labelled pages on who asserts a claim. Each lists the verdicts it accepts, best first."""
    return [
        row | {"label": row["accept"][0]}
        for row in read_rows(Path(__file__).parent / "bench", f"voice.{part}")
    ]


def liar2_rows(data: Path, part: Part) -> list[Row]:
    """Only these rows of `liar` are openly licensed. LIAR's own are for research alone."""
    return [row for row in rows_of(data, "liar", part) if row["id"].startswith("liar2-")]


def request_of(name: str, row: Row, profile: Profile = "default") -> CheckRequest:
    """Return the check that `whosays batch --no-reason` would run for the row."""
    options = {"as_source": row.get("as_source", name in SOURCE_SETS), "profile": profile, "reason": False}
    return request_from_json(row | options | {"force": True, "store": False})


def off_topic(rows: Sequence[Row]) -> list[Row]:
    """Give each claim the documents of the next row, where that is about something else."""
    return [
        {"id": f"{row['id']}-off-topic", "claim": row["claim"], "label": "out_of_context"}
        | {"documents": other["documents"]}
        for row, other in pairwise(rows)
        if row.get("group", _page_or_id(row)) != other.get("group", _page_or_id(other))
    ]


def holds_gold(row: Row, quote: str) -> bool:
    """Say whether `quote` is, holds, or is a good part of one of the row's gold sentences."""
    return any(gold in quote or (len(quote) > 25 and quote in gold) for gold in row.get("gold", ()))


def _part_of_dev_row(name: str, row: Row) -> Part:
    percentile = _percentile(str(row.get("group") or row["id"]))
    if 40 <= percentile < 65:
        return "tune"
    return "fit" if percentile < 40 and name != "averitec" else "report"


def _page_or_id(row: Row) -> str:
    documents = row["documents"]
    return str((documents and documents[0]["title"]) or row["id"])


def _percentile(key: str) -> int:
    return int.from_bytes(hashlib.sha256(key.encode()).digest()[:8]) % 100
