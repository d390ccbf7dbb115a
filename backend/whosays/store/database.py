"""One SQLite file: created private, migrated on use, and its failures put in words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from whosays.errors import WhosaysError
from whosays.runtime.private_files import make_private_folder
from whosays.store.migrations import Schema

PATIENCE_SECONDS = 30.0
_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_FORBIDDEN = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM)


class StoreError(WhosaysError):
    """A database that is damaged, locked, out of space, or from a newer release."""

    code = "store_error"


class Database:
    """Each use has a connection of its own, so threads and processes meet only at SQLite's locks."""

    def __init__(self, folder: Path, schema: Schema) -> None:
        self.path = folder / schema.file_name
        self._schema = schema

    def exists(self) -> bool:
        with self._explaining():
            return self.path.exists() and self.path.stat().st_size > 0

    @contextmanager
    def reading(self, patience: float = PATIENCE_SECONDS) -> Iterator[sqlite3.Connection]:
        """One consistent view. Ask `exists` first, or this creates the file.

        On a full or read-only disk, a WAL database is given as it is, and may lack the later migrations.
        """
        with self._explaining(), ExitStack() as stack:
            try:
                connection = stack.enter_context(self._migrated(patience))
            except sqlite3.OperationalError as error:
                if self._schema.journal_mode != "WAL" or _code(error) not in (*_FULL, *_FORBIDDEN):
                    raise
                connection = stack.enter_context(closing(self._open_without_writing(patience)))
                if not self._version(connection):
                    raise
            connection.execute("BEGIN")
            yield connection

    @contextmanager
    def writing(self, patience: float = PATIENCE_SECONDS) -> Iterator[sqlite3.Connection]:
        with self.connect(patience) as connection, transaction(connection):
            yield connection

    @contextmanager
    def connect(self, patience: float = PATIENCE_SECONDS) -> Iterator[sqlite3.Connection]:
        with self._explaining(), self._migrated(patience) as connection:
            yield connection

    @contextmanager
    def _migrated(self, patience: float) -> Iterator[sqlite3.Connection]:
        self._create()
        with closing(sqlite3.connect(self.path, patience, isolation_level=None)) as connection:
            self._migrate(connection)
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA secure_delete = ON")
            yield connection

    def _open_without_writing(self, patience: float) -> sqlite3.Connection:
        """Even to read, WAL writes an index of its log: https://sqlite.org/wal.html#read_only_databases"""
        log = Path(f"{self.path}-wal")
        # `immutable` ignores the log, which holds the last changes where a writer was cut short.
        option = "readonly_shm" if log.exists() and log.stat().st_size else "immutable"
        address = f"{self.path.absolute().as_uri()}?mode=ro&{option}=1"
        return sqlite3.connect(address, patience, isolation_level=None, uri=True)

    def _create(self) -> None:
        if not self.path.exists():
            make_private_folder(self.path.parent)
            # SQLite would make it readable by all. Its journal, WAL and shm files copy this mode.
            with suppress(FileExistsError):
                os.close(os.open(self.path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))

    def _migrate(self, connection: sqlite3.Connection) -> None:
        migrations = self._schema.migrations
        if self._version(connection) == len(migrations):
            return
        # Changing the journal mode does not wait for a rival that is doing the same.
        with suppress(sqlite3.OperationalError):
            connection.execute(f"PRAGMA journal_mode = {self._schema.journal_mode}")
        with transaction(connection):
            # Asked again, since another process may have migrated while this one waited.
            for migration in migrations[self._version(connection) :]:
                for statement in migration:
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(migrations)}")

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(self._schema.migrations):
            raise StoreError(
                f"{self.path} is from a newer release of whosays, and was left untouched. "
                "Upgrade whosays, or set WHOSAYS_HOME to another folder."
            )
        return version

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = str(error.strerror or error).lower()
            raise StoreError(f"Cannot use {self.path}: {cause}. Check its folder and the disk.") from error
        except sqlite3.DatabaseError as error:
            if not hasattr(error, "sqlite_errorcode"):
                raise
            raise StoreError(self._explain(error)) from error

    def _explain(self, error: sqlite3.DatabaseError) -> str:
        match _code(error):
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                return f"{self.path} is damaged. {self._schema.remedy}"
            case code if code in _FULL:
                return f"Cannot use {self.path}: the disk is full or failing. Free some space and try again."
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return f"{self.path} is locked by another program. Close that, or wait, and try again."
            case code if code in _FORBIDDEN:
                return f"Cannot use {self.path}: {error}. Check the permissions of the file and its folder."
        return f"Cannot use {self.path}: {error}. {self._schema.remedy}"


def _code(error: sqlite3.DatabaseError) -> int:
    return error.sqlite_errorcode & 0xFF


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    # The lock is taken at once: SQLite does not wait when a read turns into a write.
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def storable(text: str) -> str:
    """JSON and file names can hold half a surrogate pair, or NUL, which SQLite's text cannot."""
    return text.encode("utf-8", "replace").decode().replace("\0", " ")


def phrase(text: str) -> str:
    """Quote `text` so that FTS5 reads none of it as syntax."""
    return '"' + storable(text).replace('"', '""') + '"'
