"""`whosays check`."""

import argparse
import json
import sys
from pathlib import Path

from whosays.cli.common import Commands, add_check_options, exit_code, open_pipeline
from whosays.cli.report import Report
from whosays.errors import BadInput
from whosays.formats import MAX_SOURCE_BYTES, read_bytes, read_file
from whosays.pipeline.request_json import check_request
from whosays.retrieve.source_limit import within_limit
from whosays.runtime.terminal import read_stdin, tell
from whosays.schema import CheckRequest, Document, Result, Stage, is_web_address
from whosays.settings import load_settings
from whosays.text.validation import well_formed

_STAGE_WORDS: dict[Stage, str] = {
    "models": "Getting the models ready...",
    "retrieve": "Gathering the text to check against...",
    "rank": "Finding the passages that matter...",
    "judge": "Weighing the evidence...",
    "reason": "Writing the reason...",
}


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "check",
        help="check one claim",
        usage="%(prog)s CLAIM [--source FILE_OR_URL]... [OPTION]...",
    )
    parser.add_argument("claim", nargs="?", metavar="CLAIM", help="the sentence to check, in quotes")
    parser.add_argument(
        "--source",
        action="append",
        nargs="+",
        default=[],
        metavar="FILE_OR_URL",
        help="check against these in place of a search; - reads standard input",
    )
    parser.add_argument("--force", action="store_true", help="check what does not look like a claim")
    parser.add_argument("--fresh", action="store_true", help="search again, and use nothing from the cache")
    add_check_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    settings = load_settings(profile=args.profile, offline=args.offline)
    request = _request(args)
    report, untold_stages = Report(), dict(_STAGE_WORDS)

    def on_update(result: Result) -> None:
        # People get the verdict as soon as there is one, and the reason when it is written.
        if not args.json:
            report.print_news(result)
        if result.stage in untold_stages and sys.stderr.isatty():
            tell(untold_stages.pop(result.stage))

    with open_pipeline(settings) as pipeline:
        result = pipeline.check(request, on_update=on_update)
        if args.json:
            print(json.dumps(result.to_json()))
        else:
            report.print_news(result)
    if result.status == "not_checkable" and result.error:
        # The report has given the reason.
        reason = f"{result.error.message} " if args.json else ""
        tell(f"whosays: {reason}To check it anyway, add --force.")
    elif result.error:
        tell(f"whosays: {result.error.message}")
    return exit_code(result)


def _request(args: argparse.Namespace) -> CheckRequest:
    claim, groups = args.claim, args.source
    if claim is None:
        # In `--source FILE CLAIM`, the option has taken the claim too.
        claim = next((group.pop() for group in groups if len(group) > 1), "")
    if not claim.strip():
        raise BadInput('There is no claim. Give it in quotes: whosays check "The Moon orbits the Earth."')
    sources = list(dict.fromkeys(source for group in groups for source in group))
    files = within_limit(_read(name) for name in sources if not is_web_address(name))
    request = CheckRequest(
        claim=well_formed(claim),
        documents=files if sources else None,
        as_source=bool(sources),
        source_urls=tuple(filter(is_web_address, sources)),
        reason=not args.no_reason,
        force=args.force,
        fresh=args.fresh,
    )
    check_request(request)
    return request


def _read(name: str) -> Document:
    if name == "-":
        return read_bytes(read_stdin(MAX_SOURCE_BYTES + 1), "Pasted text")
    return read_file(Path(name))
