"""The library's tables, changed so that the full-text index and its counts stay in step."""

import json
import os
import sqlite3
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from whosays.library import chunks
from whosays.library.library import WITHIN, within
from whosays.library.matching import COMMON
from whosays.schema import Document
from whosays.store.database import storable

Kind = Literal["document", "corpus", "archive"]

# Counting terms reads the whole index, and ranking needs only rough counts.
_RECOUNT_AFTER_SHARE = 0.1


@dataclass(frozen=True)
class IndexedFile:
    id: int
    # Differs once the file has changed.
    stamp: str
    # Where to go on in a corpus that was left unfinished.
    next_line: int | None


class Index:
    """The caller opens the transactions."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute

    def add_root(self, path: Path) -> None:
        self._run("INSERT OR IGNORE INTO roots VALUES (?)", (os.fsencode(path),))

    def drop_roots(self, path: Path) -> int:
        return self._run(f"DELETE FROM roots WHERE {WITHIN}", within(path)).rowcount

    def files(self, path: Path) -> dict[Path, IndexedFile]:
        """Return the files at or under `path`."""
        rows = self._run(f"SELECT path, id, stamp, next_line FROM files WHERE {WITHIN}", within(path))
        return {Path(os.fsdecode(name)): IndexedFile(*fields) for name, *fields in rows}

    def add_file(self, path: Path, kind: Kind, stamp: str, *, document_count: int = 0) -> IndexedFile:
        next_line = 1 if kind == "corpus" else None
        added = self._run(
            "INSERT INTO files (path, kind, stamp, next_line, document_count) VALUES (?, ?, ?, ?, ?)",
            (os.fsencode(path), kind, stamp, next_line, document_count),
        )
        return IndexedFile(added.lastrowid or 0, stamp, next_line)

    def set_next_line(self, file: IndexedFile, line: int | None) -> None:
        self._run("UPDATE files SET next_line = ? WHERE id = ?", (line, file.id))

    def document_count(self, file: IndexedFile) -> int:
        return int(self._run("SELECT document_count FROM files WHERE id = ?", (file.id,)).fetchone()[0])

    def add_documents(self, file: IndexedFile, documents: list[Document]) -> None:
        (last_chunk,) = self._run("SELECT coalesce(max(id), 0) FROM chunks").fetchone()
        for document in documents:
            published = document.published and document.published.isoformat()
            unread = json.dumps(document.unread_pages) if document.unread_pages else ""
            number = self._run(
                """INSERT INTO documents (file, url, title, published, paged, unread_pages)
                VALUES (?, ?, ?, ?, ?, ?)""",
                (file.id, document.url, storable(document.title), published, document.paged, unread),
            ).lastrowid
            for chunk in chunks.split(storable(document.text), document.places):
                places = chunks.write_places(chunk.places)
                self._run(
                    """INSERT INTO chunks (document, position, page, heading, text, places)
                    VALUES (?, ?, ?, ?, ?, ?)""",
                    (number, chunk.position, chunk.page, chunk.heading, chunk.text, places),
                )
        added = self._run(
            """INSERT INTO chunk_index (rowid, label, text)
            SELECT id, label, text FROM labelled_chunks WHERE id > ?""",
            (last_chunk,),
        )
        self._count_chunks(added.rowcount)
        self._run(
            "UPDATE files SET document_count = document_count + ? WHERE id = ?", (len(documents), file.id)
        )

    def drop_file(self, file: IndexedFile) -> None:
        dropped = self._run(
            """INSERT INTO chunk_index (chunk_index, rowid, label, text)
            SELECT 'delete', id, label, text FROM labelled_chunks WHERE file = ? ORDER BY id""",
            (file.id,),
        )
        self._count_chunks(-dropped.rowcount)
        self._run("DELETE FROM files WHERE id = ?", (file.id,))

    def refresh_if_stale(self) -> None:
        total, changed = self._run("SELECT chunks, changed_since_count FROM totals").fetchone()
        if changed > total * _RECOUNT_AFTER_SHARE:
            self.refresh()

    def refresh(self) -> None:
        """Merge the index, which sheds the words of dropped files, and count its common terms."""
        self._run("INSERT INTO chunk_index (chunk_index) VALUES ('optimize')")
        self._run("DELETE FROM common_terms")
        self._run("INSERT INTO common_terms SELECT term, doc FROM chunk_terms WHERE doc >= ?", (COMMON,))
        self._run("UPDATE totals SET changed_since_count = 0")

    def _count_chunks(self, change: int) -> None:
        self._run(
            "UPDATE totals SET chunks = chunks + ?, changed_since_count = changed_since_count + ?",
            (change, abs(change)),
        )
