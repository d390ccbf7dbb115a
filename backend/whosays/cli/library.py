"""`whosays library`: add, list and remove the reader's own documents."""

import argparse
import os
import time
from pathlib import Path

from whosays.cli.common import Commands
from whosays.errors import BadInput
from whosays.library.folders import folder_suffixes
from whosays.library.indexer import add_paths, remove_paths
from whosays.models.status import format_size
from whosays.pipeline.store import Store
from whosays.runtime.paths import typed_path
from whosays.runtime.terminal import say, tell
from whosays.settings import load_settings

_SECONDS_BETWEEN_LOG_LINES = 5.0


def register(commands: Commands) -> None:
    parser = commands.add_parser("library", help="index your own documents, to check claims offline")
    parser.set_defaults(run=_list)
    actions = parser.add_subparsers(title="actions", metavar="ACTION")

    add = actions.add_parser("add", help="index folders, files, JSON Lines corpora and ZIM archives")
    add.add_argument("paths", nargs="+", metavar="PATH", help="adding a path again brings it up to date")
    add.set_defaults(run=_add)

    actions.add_parser("list", help="show what has been added")

    remove = actions.add_parser("remove", help="take paths out of the library, and leave the files alone")
    remove.add_argument("paths", nargs="+", metavar="PATH")
    remove.set_defaults(run=_remove)


def _add(args: argparse.Namespace) -> int:
    settings = load_settings()
    paths = _absolute(args.paths)
    for path in paths:
        if not path.exists():
            raise BadInput(f"Cannot add {path}: there is no such file or folder. Check the path.")
    library = Store(settings).library
    watcher = _Progress()
    try:
        outcomes = add_paths(library, paths, watcher)
    except KeyboardInterrupt:
        watcher.problem("Stopped. What was indexed is kept, and the same command goes on from there.")
        raise
    finally:
        watcher.close()
    print(f"Files: {', '.join(f'{count:,} {name}' for name, count in outcomes.items()) or 'none'}.")
    if outcomes["of other kinds"]:
        tell(f"In a folder, the library reads only these: {' '.join(folder_suffixes())}")
    if "library" not in settings.sources and not settings.offline and not library.is_empty():
        tell("Checks search the library with --offline, or once `library` is in the `sources` setting.")
    return 1 if watcher.problems else 0


def _list(_: argparse.Namespace) -> int:
    roots = Store(load_settings()).library.roots()
    if not roots:
        print("The library is empty. Add a folder with `whosays library add PATH`.")
        return 0
    print(f"{'FILES':>7}  {'DOCUMENTS':>10}  PATH")
    for root in roots:
        note = "" if os.access(root.path, os.F_OK) else " (missing)"
        say(f"{root.files:>7,}  {root.documents:>10,}  {root.path}{note}")
    return 0


def _remove(args: argparse.Namespace) -> int:
    library = Store(load_settings()).library
    paths = _absolute(args.paths)
    print(f"Files: {remove_paths(library, paths):,} taken out of the library.")
    for root in library.roots():
        if any(path.is_relative_to(root.path) for path in paths):
            tell(f"{root.path} is still in the library, and adding it again will bring these back.")
    return 0


def _absolute(names: list[str]) -> list[Path]:
    if not all(names):
        # An unset shell variable would otherwise stand for the current folder.
        raise BadInput("A path is empty. Name a folder or a file.")
    return list(dict.fromkeys(Path(os.path.realpath(typed_path(name))) for name in names))


class _Progress:
    """A bar in a terminal, and a line now and then anywhere else."""

    def __init__(self) -> None:
        from tqdm import tqdm

        self.problems = 0
        self._bar = tqdm(desc="Indexing", unit="B", unit_scale=True, leave=False, disable=None)
        self._next_line_at = 0.0

    def progress(self, done_bytes: int, total_bytes: int) -> None:
        if not self._bar.disable:
            self._bar.total = total_bytes
            self._bar.update(done_bytes - self._bar.n)
        elif total_bytes and time.monotonic() >= self._next_line_at:
            self._next_line_at = time.monotonic() + _SECONDS_BETWEEN_LOG_LINES
            tell(f"Indexing: {done_bytes / total_bytes:.0%} of {format_size(total_bytes)}")

    def problem(self, message: str) -> None:
        self.problems += 1
        self.notice(message)

    def notice(self, message: str) -> None:
        self._bar.clear()
        tell(message)

    def close(self) -> None:
        self._bar.close()
