"""Finished checks, to be searched, reopened and deleted."""

import datetime as dt
import json
import re
import sqlite3
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from whosays.schema import CheckRequest, Result, Status, Verdict
from whosays.settings import Settings
from whosays.store.cache import trim_cache
from whosays.store.database import Database, phrase, storable, transaction

_MAX_SEARCH_WORDS = 64
_LARGEST_INTEGER = 2**63 - 1
# Of a request, what says which check is meant. The rest is text, or holds for one run only.
_KEPT_KEYS = (
    "claim", "page_title", "page_url", "date", "as_of", "source_urls", "from_link", "force",
    "fingerprints", "without",
)  # fmt: skip
_LOGIN = re.compile(r"(?<=://)[^/?#]*@")


@dataclass(frozen=True)
class Entry:
    id: str
    created_at: dt.datetime
    claim: str
    status: Status
    verdict: Verdict | None
    page_title: str
    page_url: str

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"created_at": self.created_at.isoformat(timespec="seconds")}


@dataclass(frozen=True)
class Record:
    """A whole saved check, with its request and result as JSON."""

    created_at: dt.datetime
    request: dict[str, Any]
    result: dict[str, Any]

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"created_at": self.created_at.isoformat()}


class History:
    """Every method raises `StoreError` where the database cannot be used."""

    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._settings = settings

    def save(self, request: CheckRequest, result: Result) -> None:
        """Keep the result and what it takes to ask again, but not the request's context or source text."""
        if self._settings.history and request.store:
            now = dt.datetime.fromtimestamp(time.time(), dt.UTC)
            self.put(Record(now, _kept_of(request), result.to_json()), request.replaces)

    def put(self, record: Record, replaces: str = "") -> None:
        """Write a check as it is. The one that it `replaces` goes, unless that one was done."""
        request, result = record.request, record.result
        checked_as = "\n".join(part["checked_as"] for part in result.get("parts") or (result,))
        page = (request.get("page_title") or "", request.get("page_url") or "")
        texts = [storable(text) for text in (result["claim"], checked_as, *page)]
        head = (result["id"], record.created_at.timestamp(), result["status"], result.get("verdict"))
        with self._database.writing() as connection:
            gone = connection.execute("DELETE FROM checks WHERE id = ?", (result["id"],)).rowcount
            if connection.execute(
                "DELETE FROM checks WHERE id = ? AND status != 'done'", (replaces,)
            ).rowcount:
                gone += 1
                # So that deleting this check erases what the failed one cached, too.
                connection.execute(
                    "UPDATE OR REPLACE cache_uses SET check_id = ? WHERE check_id = ?",
                    (result["id"], replaces),
                )
            if gone:
                _rebuild_index(connection)
            number = connection.execute(
                """INSERT INTO checks
                (id, created_at, status, verdict, claim, checked_as, page_title, page_url, result)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                (*head, *texts, json.dumps(result | {"request": request}, default=str)),
            ).lastrowid
            connection.execute(
                """INSERT INTO check_index (rowid, claim, checked_as, page_title, page_url)
                VALUES (?, ?, ?, ?, ?)""",
                (number, *texts),
            )

    def search(self, text: str = "", limit: int = 50, offset: int = 0) -> list[Entry]:
        """Return the checks that have a word starting with each word of `text`, newest first."""
        words = [word for word in text.split() if any(character.isalnum() for character in word)]
        if (text.strip() and not words) or not self._database.exists():
            return []
        matching = "AND number IN (SELECT rowid FROM check_index(:query))" if words else ""
        with self._database.reading() as connection:
            rows = connection.execute(
                f"""SELECT id, created_at, claim, status, verdict, page_title, page_url FROM checks
                WHERE created_at >= :oldest {matching}
                ORDER BY created_at DESC, number DESC LIMIT :limit OFFSET :offset""",
                {
                    "oldest": self._oldest_kept(),
                    "query": " ".join(f"{phrase(word)}*" for word in words[:_MAX_SEARCH_WORDS]),
                    "limit": min(limit, _LARGEST_INTEGER),
                    "offset": min(offset, _LARGEST_INTEGER),
                },
            ).fetchall()
        return [Entry(row[0], dt.datetime.fromtimestamp(row[1], dt.UTC), *row[2:]) for row in rows]

    def get(self, check_id: str) -> dict[str, Any] | None:
        """Return the result's JSON as it was saved, with the keys that results have gained since."""
        record = self.record(check_id)
        return record.result if record else None

    def record(self, check_id: str) -> Record | None:
        if not self._database.exists():
            return None
        with self._database.reading() as connection:
            row = connection.execute(
                """SELECT created_at, page_title, page_url, result FROM checks
                WHERE id = ? AND created_at >= ?""",
                (storable(check_id), self._oldest_kept()),
            ).fetchone()
        if not row:
            return None
        result = json.loads(row[3])
        # The first release kept no request.
        request = result.pop("request", None) or {
            "claim": result["checked_as"],
            "page_title": row[1],
            "page_url": row[2],
            "as_source": result["as_source"],
            "force": result["verdict"] is not None and "parts" not in result,
        }
        return Record(dt.datetime.fromtimestamp(row[0], dt.UTC), request, _up_to_date(result))

    def delete(self, check_id: str) -> bool:
        """Erase a check and all that it used in the cache. Say whether it was in the history."""
        check_id = storable(check_id)
        return self._erase(checks="id = ?", uses="check_id = ?", values=(check_id,)) > 0

    def clear(self) -> None:
        """Erase every check, and the whole cache."""
        self._erase(checks="true", uses="true", values=())

    def expire(self) -> None:
        """Erase the checks that are past the retention period, and what has expired in the cache."""
        old = "created_at < ?"
        self._erase(
            checks=old, uses=f"check_id IN (SELECT id FROM checks WHERE {old})", values=(self._oldest_kept(),)
        )

    def _erase(self, *, checks: str, uses: str, values: tuple[object, ...]) -> int:
        """Delete the checks, and the cache entries with a use, that meet the two conditions."""
        if not self._database.exists():
            return 0
        with self._database.connect() as connection:
            # Or compacting would copy the whole history to a temporary file elsewhere.
            connection.execute("PRAGMA temp_store = MEMORY")
            with transaction(connection):
                connection.execute(
                    f"DELETE FROM cache WHERE number IN (SELECT entry FROM cache_uses WHERE {uses})", values
                )
                deleted = connection.execute(f"DELETE FROM checks WHERE {checks}", values).rowcount
                if deleted:
                    _rebuild_index(connection)
                erased = connection.total_changes > 0
                trim_cache(connection, self._settings)
            if erased:
                # secure_delete zeroes a row, but not the stale copies left when SQLite moved it between
                # pages. Compacting does. It needs free space, and the deletion stands without it.
                with suppress(sqlite3.OperationalError):
                    connection.execute("VACUUM")
        return deleted

    def _oldest_kept(self) -> float:
        days = self._settings.history_days
        return time.time() - days * 86_400 if days else 0.0


def _kept_of(request: CheckRequest) -> dict[str, Any]:
    kept = {key: getattr(request, key) for key in _KEPT_KEYS} | {
        "as_source": request.has_source,
        "source_urls": [_LOGIN.sub("", url) for url in request.source_urls],
    }
    return {key: value for key, value in kept.items() if value}


def _up_to_date(result: dict[str, Any]) -> dict[str, Any]:
    parts = {"parts": [_up_to_date(part) for part in result["parts"]]} if "parts" in result else {}
    return {"basis": [], "unknown_subject": "", "working": None} | result | parts


def _rebuild_index(connection: sqlite3.Connection) -> None:
    # FTS5's own deletion keeps the words, and adds a note that they are deleted.
    connection.execute("INSERT INTO check_index (check_index) VALUES ('rebuild')")
