"""Measure the reading of files and of figures, for docs/accuracy.md: `python -m tools.bench.documents`."""

import argparse
import mimetypes
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar, cast

from tqdm import tqdm

from tools.bench.markdown import fill, table
from tools.bench.outcomes import DECIDED
from tools.cases import Row, read_rows
from tools.model_cache import DEFAULT_CACHE, CachedModels
from tools.settings import default_settings
from whosays import BadInput, CheckRequest, Pipeline
from whosays.errors import Unreadable
from whosays.formats import read_file
from whosays.net.network import Network
from whosays.net.reply import Reply
from whosays.pipeline.request_json import request_from_json
from whosays.retrieve.pages import read_result

REPORTED = [Path(__file__).parent / "cases" / f"{group}.report.jsonl" for group in ("reading", "figures")]
_T = TypeVar("_T")


@dataclass(frozen=True)
class Answer:
    case: Row
    # A verdict, or the status of a check that gave none, or "error" for a source that was refused.
    shown: str

    @property
    def right(self) -> bool:
        return self.shown in self.case["accept"]

    @property
    def decided_wrongly(self) -> bool:
        return self.shown in DECIDED and not self.right


@dataclass(frozen=True)
class _SavedPage:
    """Stands in for the network, and answers with a file."""

    path: Path

    def get_page(self, address: str, parse: Callable[[Reply], _T], *_: object) -> _T:
        return parse(Reply(address, 200, self.path.read_bytes(), mimetypes.guess_type(self.path)[0] or ""))


def read_cases(path: Path) -> list[Row]:
    """A case that names no group has the first part of its file's name."""
    default: Row = {"group": path.name.partition(".")[0]}
    cases = [default | row for row in read_rows(path.parent, path.stem)]
    for case in cases:
        if "file" in case:
            case["file"] = path.parent / case["file"]
            # Or else it would count as refused, which is the right answer to some cases.
            if not case["file"].is_file():
                raise SystemExit(f"{case['file']} is missing. Case {case['id']} needs it.")
    return cases


def answer(pipeline: Pipeline, case: Row) -> Answer:
    try:
        result = pipeline.check(_request(case))
    except (BadInput, Unreadable):
        return Answer(case, "error")
    if result.status == "error":
        raise SystemExit(f"Case {case['id']} could not be checked: {result.error}")
    return Answer(case, result.verdict or result.status)


def totals(answers: Sequence[Answer]) -> str:
    groups: dict[str, list[Answer]] = {}
    for each in answers:
        groups.setdefault(each.case["group"], []).append(each)
    return table(
        ["group", "n", "right", "decided wrongly"],
        (
            [group, len(rows), sum(each.right for each in rows), sum(each.decided_wrongly for each in rows)]
            for group, rows in groups.items()
        ),
    )


def _request(case: Row) -> CheckRequest:
    options = {"reason": False, "force": True, "store": False}
    if "file" not in case:
        return request_from_json(case | options)
    path: Path = case["file"]
    if case["as_source"]:
        document = read_file(path)
    else:
        document = read_result(f"https://saved.example/{path.name}", "", cast(Network, _SavedPage(path)))
    return replace(request_from_json(case | options | {"documents": []}), documents=(document,))


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=Path, help="run this .jsonl file, print each miss, and write nothing")
    parser.add_argument("--group", action="append", help="with --cases, run only this group")
    parser.add_argument("--cache", type=Path, default=DEFAULT_CACHE)
    parser.add_argument("--doc", type=Path, default=Path("docs/accuracy.md"))
    args = parser.parse_args(arguments)
    if args.group and not args.cases:
        parser.error("--group needs --cases")
    cases = [case for path in ([args.cases] if args.cases else REPORTED) for case in read_cases(path)]
    cases = [case for case in cases if not args.group or case["group"] in args.group]
    settings = default_settings()
    pipeline = Pipeline(settings, CachedModels(settings, args.cache))
    answers = [answer(pipeline, case) for case in tqdm(cases, mininterval=10)]
    if args.cases:
        for miss in (each for each in answers if not each.right):
            case = miss.case
            print(f"{case['id']}: {miss.shown}, not {' or '.join(case['accept'])}: {case['claim']}")
    else:
        fill(args.doc, {"documents": totals(answers)})
    print(totals(answers))


if __name__ == "__main__":
    main()
