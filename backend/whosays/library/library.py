"""The reader's own documents and Kiwix archives, searched with no outside connection."""

import datetime as dt
import json
import os
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from whosays.errors import BadInput
from whosays.library import chunks
from whosays.library.matching import best_chunks, key_words
from whosays.library.zim import Archives
from whosays.schema import Document
from whosays.store.database import Database

# What a search returns of one long document.
CHUNKS_PER_DOCUMENT = 3

# A condition on `path`, with the values of `within`.
WITHIN = "(path = :path OR (path > :first AND path < :last))"


def within(path: Path) -> dict[str, bytes]:
    """Return the values that make `WITHIN` hold for `path` and all that is under it."""
    name, separator = os.fsencode(path), os.fsencode(os.sep)
    stem = name.removesuffix(separator)
    return {"path": name, "first": stem + separator, "last": stem + bytes([separator[0] + 1])}


@dataclass(frozen=True)
class Root:
    """A folder or file that the reader added, and what the library holds of it."""

    path: Path
    files: int
    documents: int


class Library:
    """Every method raises `StoreError` where the database cannot be used."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._archives = Archives()

    def is_empty(self) -> bool:
        if not self.database.exists():
            return True
        with self.database.reading() as connection:
            return not connection.execute("SELECT 1 FROM files WHERE document_count > 0").fetchone()

    def roots(self) -> list[Root]:
        if not self.database.exists():
            return []
        counting = f"SELECT count(*), coalesce(sum(document_count), 0) FROM files WHERE {WITHIN}"
        with self.database.reading() as connection:
            paths = _paths(connection, "SELECT path FROM roots ORDER BY path")
            return [Root(path, *connection.execute(counting, within(path)).fetchone()) for path in paths]

    def search(
        self, query: str, limit: int, notify: Callable[[str], None] = lambda _: None
    ) -> tuple[Document, ...]:
        """Return the documents that match the plain text `query`, best first, long ones cut to the match.

        `notify` hears of any archive that could not be searched.
        """
        if not self.database.exists():
            return ()
        with self.database.reading() as connection:
            rankings = [_documents(connection, best_chunks(connection, query), limit)]
            archives = _paths(connection, "SELECT path FROM files WHERE kind = 'archive' ORDER BY id")
        if archives:
            words = list(key_words(query).values())
            for path in archives:
                try:
                    rankings.append(self._archives.search(path, words, limit))
                except BadInput as problem:
                    notify(str(problem))
        # Scores from different indexes cannot be compared, so they take turns.
        found = filter(None, chain.from_iterable(zip_longest(*rankings)))
        return tuple(replace(document, from_library=True) for document in found)[:limit]

    def close(self) -> None:
        self._archives.close()


def _paths(connection: sqlite3.Connection, statement: str) -> list[Path]:
    return [Path(os.fsdecode(name)) for (name,) in connection.execute(statement)]


def _documents(connection: sqlite3.Connection, chunk_ids: list[int], limit: int) -> list[Document]:
    positions: dict[int, list[int]] = {}
    for chunk_id in chunk_ids:
        place = connection.execute("SELECT document, position FROM chunks WHERE id = ?", (chunk_id,))
        document, position = place.fetchone()
        positions.setdefault(document, []).append(position)
    return [_excerpt(connection, document, positions[document]) for document in list(positions)[:limit]]


def _excerpt(connection: sqlite3.Connection, document: int, matches: list[int]) -> Document:
    def chunk_at(position: int) -> chunks.Chunk:
        row = _row(connection, "chunks WHERE document = ? AND position = ?", document, position)
        places = chunks.read_places(row.get("places", ""))
        return chunks.Chunk(position, row["page"], row["heading"], row["text"], places)

    about = _row(connection, "documents WHERE id = ?", document)
    [(last,)] = connection.execute("SELECT max(position) FROM chunks WHERE document = ?", (document,))
    kept = range(last + 1) if last < CHUNKS_PER_DOCUMENT else matches[:CHUNKS_PER_DOCUMENT]
    lead_ins = [chunks.last_sentence(chunk_at(at - 1)) for at in kept if at > 0 and at - 1 not in kept]
    text, places = chunks.join([*map(chunk_at, kept), *lead_ins], about["title"])
    return Document(
        text,
        about["url"],
        about["title"],
        about["published"] and dt.date.fromisoformat(about["published"]),
        bool(about["paged"]),
        places=places,
        unread_pages=tuple(json.loads(about.get("unread_pages") or "[]")),
    )


def _row(connection: sqlite3.Connection, where: str, *values: int) -> dict[str, Any]:
    """By name, since a library that could not be migrated lacks the later columns."""
    found = connection.execute(f"SELECT * FROM {where}", values)
    return dict(sqlite3.Row(found, found.fetchone()))
