"""The two databases, as numbered migrations. A released migration is never edited: append another."""

from dataclasses import dataclass
from typing import Literal

Migration = tuple[str, ...]


@dataclass(frozen=True)
class Schema:
    file_name: str
    journal_mode: Literal["DELETE", "WAL"]
    # What the reader can do if the file is damaged.
    remedy: str
    # The file's `user_version` is the number of these that it has had.
    migrations: tuple[Migration, ...]


# Times are seconds since 1970. Large columns come last, so that reading the others skips them.
_CHECKS_1 = (
    """CREATE TABLE checks (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        created_at REAL NOT NULL,
        status TEXT NOT NULL,
        verdict TEXT,
        claim TEXT NOT NULL,
        checked_as TEXT NOT NULL,
        page_title TEXT NOT NULL,
        page_url TEXT NOT NULL,
        result TEXT NOT NULL
    )""",
    "CREATE INDEX checks_by_age ON checks (created_at)",
    """CREATE VIRTUAL TABLE check_index USING fts5 (
        claim, checked_as, page_title, page_url,
        content = checks, content_rowid = number, tokenize = 'unicode61 remove_diacritics 2'
    )""",
    """CREATE TABLE cache (
        number INTEGER PRIMARY KEY,
        key_hash BLOB NOT NULL UNIQUE,
        fetched_at REAL NOT NULL,
        size INTEGER NOT NULL,
        value BLOB NOT NULL
    )""",
    "CREATE INDEX cache_by_age ON cache (fetched_at, size)",
    # No reference to `checks`: a check uses the cache before it is saved, and may never be.
    """CREATE TABLE cache_uses (
        entry INTEGER NOT NULL REFERENCES cache ON DELETE CASCADE,
        check_id TEXT NOT NULL,
        PRIMARY KEY (entry, check_id)
    ) WITHOUT ROWID""",
    "CREATE INDEX cache_uses_by_check ON cache_uses (check_id)",
)

# A rollback journal, because with WAL a mere read creates files, and deleted text lingers in the log.
CHECKS = Schema(
    "whosays.sqlite", "DELETE", "Move it elsewhere, and whosays will start a new history.", (_CHECKS_1,)
)

# Paths are bytes, since a file's name need not be valid Unicode.
_LIBRARY_1 = (
    "CREATE TABLE roots (path BLOB PRIMARY KEY) WITHOUT ROWID",
    """CREATE TABLE files (
        id INTEGER PRIMARY KEY,
        path BLOB NOT NULL UNIQUE,
        kind TEXT NOT NULL,
        stamp TEXT NOT NULL,
        next_line INTEGER,
        document_count INTEGER NOT NULL
    )""",
    """CREATE TABLE documents (
        id INTEGER PRIMARY KEY,
        file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
        url TEXT NOT NULL,
        title TEXT NOT NULL,
        published TEXT,
        paged INTEGER NOT NULL
    )""",
    "CREATE INDEX documents_by_file ON documents (file)",
    """CREATE TABLE chunks (
        id INTEGER PRIMARY KEY,
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        position INTEGER NOT NULL,
        page INTEGER NOT NULL,
        heading TEXT NOT NULL,
        text TEXT NOT NULL,
        UNIQUE (document, position)
    )""",
    """CREATE VIEW labelled_chunks AS
        SELECT chunks.id, file, document, title || ' ' || heading AS label, text
        FROM chunks JOIN documents ON documents.id = document""",
    """CREATE VIRTUAL TABLE chunk_index USING fts5 (
        label, text,
        content = labelled_chunks, content_rowid = id, tokenize = 'porter unicode61 remove_diacritics 2'
    )""",
    "CREATE VIRTUAL TABLE chunk_terms USING fts5vocab (chunk_index, row)",
    "CREATE TABLE common_terms (term TEXT PRIMARY KEY, chunks INTEGER NOT NULL) WITHOUT ROWID",
    "CREATE TABLE totals (chunks INTEGER NOT NULL, changed_since_count INTEGER NOT NULL)",
    "INSERT INTO totals VALUES (0, 0)",
)

_LIBRARY_2 = (
    # Both are JSON, or empty. On a disk that cannot be written, a library is still searched without them.
    "ALTER TABLE documents ADD COLUMN unread_pages TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE chunks ADD COLUMN places TEXT NOT NULL DEFAULT ''",
    # So that adding a file again reads it again, and finds its places.
    "UPDATE files SET stamp = '' WHERE kind = 'document'",
)

# WAL, so that checks search the library while it is being indexed.
LIBRARY = Schema(
    "library.sqlite",
    "WAL",
    "Delete it, then run `whosays library add` on your folders again.",
    (_LIBRARY_1, _LIBRARY_2),
)
