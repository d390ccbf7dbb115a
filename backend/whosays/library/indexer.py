"""Brings the library in step with the reader's files, in steps that each survive a kill."""

import sqlite3
import stat
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, Protocol

from filelock import FileLock, Timeout

from whosays.errors import BadInput
from whosays.formats import MAX_SOURCE_BYTES, cannot_read, read_file
from whosays.library.corpus import corpus_document, corpus_lines
from whosays.library.folders import has_vanished, kind_of, list_files
from whosays.library.index import Index, IndexedFile
from whosays.library.library import Library
from whosays.library.zim import count_articles
from whosays.runtime.faults import describe_fault
from whosays.schema import Document
from whosays.store.database import StoreError, transaction
from whosays.text.unread_pages import unread_pages_notice

Outcome = Literal["added", "updated", "unchanged", "dropped", "unreadable", "of other kinds"]

# A corpus is committed each time this much of it has been read.
BATCH_BYTES = 1_000_000
MAX_ROWS_REPORTED = 10
# More than a check takes, since a search gives only a few chunks of it.
MAX_DOCUMENT_CHARACTERS = 20_000_000


class Watcher(Protocol):
    def progress(self, done_bytes: int, total_bytes: int) -> None: ...

    def problem(self, message: str) -> None: ...

    def notice(self, message: str) -> None: ...


def add_paths(library: Library, paths: Sequence[Path], watcher: Watcher) -> Counter[Outcome]:
    """Index the folders and files at the absolute `paths`, and count the files by what became of them."""
    with _changing(library) as connection:
        return _Indexer(connection, watcher).run(paths)


def remove_paths(library: Library, paths: Sequence[Path]) -> int:
    """Forget all that is at or under `paths`, and return how many files that was."""
    if not library.database.exists():
        raise BadInput("The library is empty, so there is nothing to remove.")
    with _changing(library) as connection:
        index = Index(connection)
        roots = library.roots()
        with transaction(connection):
            files: dict[Path, IndexedFile] = {}
            for path in paths:
                files |= (found := index.files(path))
                if not found and not any(root.path.is_relative_to(path) for root in roots):
                    raise BadInput(f"{path} is not in the library. See `whosays library list`.")
                index.drop_roots(path)
            for file in files.values():
                index.drop_file(file)
            index.refresh()
        # Giving the space back needs some to spare, and the removal stands without it.
        with suppress(sqlite3.OperationalError):
            connection.execute("VACUUM")
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return len(files)


@contextmanager
def _changing(library: Library) -> Iterator[sqlite3.Connection]:
    with library.database.connect() as connection:
        # With WAL, a power cut can then lose the last steps, but cannot damage the file.
        connection.execute("PRAGMA synchronous = NORMAL")
        try:
            with FileLock(library.database.path.with_suffix(".lock"), timeout=0, mode=0o600):
                yield connection
        except Timeout:
            raise StoreError(
                "Another `whosays library` is changing the library. Let it finish first."
            ) from None


class _Indexer:
    def __init__(self, connection: sqlite3.Connection, watcher: Watcher) -> None:
        self._connection = connection
        self._index = Index(connection)
        self._watcher = watcher
        self._outcomes: Counter[Outcome] = Counter()
        self._done_bytes = self._total_bytes = 0

    def run(self, roots: Sequence[Path]) -> Counter[Outcome]:
        known: dict[Path, IndexedFile | None] = {}
        for root in roots:
            known |= self._survey(root)
        sizes = {path: _size(path) for path in known}
        self._total_bytes = sum(sizes.values())
        for path, old in known.items():
            self._watcher.progress(self._done_bytes, self._total_bytes)
            self._outcomes[self._update(path, old)] += 1
            self._done_bytes += sizes[path]
        self._watcher.progress(self._done_bytes, self._total_bytes)
        with transaction(self._connection):
            for root in roots:
                if root in known and not self._index.files(root):
                    self._index.drop_roots(root)
            self._index.refresh_if_stale()
        return +self._outcomes

    def _survey(self, root: Path) -> dict[Path, IndexedFile | None]:
        """Drop the files under `root` that have vanished. Return the rest, with what is held of each."""
        if has_vanished(root):
            # Nothing is dropped: it may be on a drive that is not plugged in.
            self._watcher.problem(f"{root} is missing. Put it back, or use `whosays library remove`.")
            return {}
        files, others = list_files(
            root, lambda error: self._watcher.problem(cannot_read(error.filename, error))
        )
        self._outcomes["of other kinds"] += others
        with transaction(self._connection):
            self._index.add_root(root)
            held = self._index.files(root)
            for path in [path for path in held if has_vanished(path)]:
                self._index.drop_file(held.pop(path))
                self._outcomes["dropped"] += 1
        return dict.fromkeys(files) | held

    def _update(self, path: Path, old: IndexedFile | None) -> Outcome:
        try:
            # Taken before reading, so that a change made meanwhile shows next time.
            stamp = _stamp(path)
            if old and old.stamp == stamp:
                if old.next_line is None:
                    return "unchanged"
                self._add_rows(path, old)
                return "added"
            self._replace(path, stamp, old)
            return "updated" if old else "added"
        except BadInput as problem:
            self._watcher.problem(str(problem))
        except OSError as error:
            self._watcher.problem(cannot_read(path, error))
        # What was held of it is out of date, and must not be quoted as what the file says.
        with transaction(self._connection):
            if held := self._index.files(path).get(path):
                self._index.drop_file(held)
        return "unreadable"

    def _replace(self, path: Path, stamp: str, old: IndexedFile | None) -> None:
        kind = kind_of(path)
        documents = [_read(path, is_held=bool(old))] if kind == "document" else []
        articles = count_articles(path) if kind == "archive" else 0
        with transaction(self._connection):
            if old:
                self._index.drop_file(old)
            file = self._index.add_file(path, kind, stamp, document_count=articles)
            self._index.add_documents(file, documents)
        for document in documents:
            if notice := unread_pages_notice(document, str(path)):
                self._watcher.notice(notice)
        if kind == "corpus":
            self._add_rows(path, file)

    def _add_rows(self, path: Path, file: IndexedFile) -> None:
        url = path.as_uri()
        batch: list[Document] = []
        odd_dates: list[int] = []
        read_bytes = committed_bytes = bad_rows = 0
        for number, line in corpus_lines(path):
            read_bytes += len(line)
            if number < (file.next_line or 0):
                continue
            try:
                batch.append(corpus_document(line, number, url, odd_dates.append))
            except BadInput as problem:
                bad_rows += 1
                if bad_rows <= MAX_ROWS_REPORTED:
                    self._watcher.problem(f"Skipped line {number} of {path}: {problem}")
            if read_bytes - committed_bytes >= BATCH_BYTES:
                self._commit_rows(file, batch, number + 1)
                batch, committed_bytes = [], read_bytes
                self._watcher.progress(self._done_bytes + read_bytes, self._total_bytes)
        if bad_rows > MAX_ROWS_REPORTED:
            self._watcher.problem(f"Skipped {bad_rows - MAX_ROWS_REPORTED:,} more lines of {path}.")
        if odd_dates:
            self._watcher.problem(
                f"Rows of {path} went in without their date ({len(odd_dates):,}, from line {odd_dates[0]}). "
                "Write dates as 2021-03-04."
            )
        if not batch and not self._index.document_count(file):
            raise BadInput(f'Cannot read {path}: no line is a JSON object with a "text". Check its format.')
        self._commit_rows(file, batch, None)

    def _commit_rows(self, file: IndexedFile, documents: list[Document], next_line: int | None) -> None:
        with transaction(self._connection):
            self._index.add_documents(file, documents)
            self._index.set_next_line(file, next_line)


def _read(path: Path, is_held: bool) -> Document:
    try:
        # The first release took any text that fitted in a file, and an update must not throw it out.
        return read_file(path, MAX_SOURCE_BYTES if is_held else MAX_DOCUMENT_CHARACTERS)
    except BadInput as problem:
        # Its message may give only the file's name, which many folders can share.
        if str(path) in str(problem):
            raise
        raise BadInput(f"In {path.parent}: {problem}") from None
    except Exception as error:
        # A parser that trips over one odd file must not cost the thousands after it.
        raise BadInput(f"Cannot read {path}: {describe_fault(error).message}") from error


def _stamp(path: Path) -> str:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        # Opening a named pipe would wait for ever.
        raise BadInput(f"Cannot read {path}: it is not a regular file. Save its text to one, and add that.")
    return f"{status.st_size} {status.st_mtime_ns}"


def _size(path: Path) -> int:
    """An archive is registered, not read, so it counts for nothing in the progress."""
    with suppress(OSError):
        return 0 if kind_of(path) == "archive" else path.stat().st_size
    return 0
