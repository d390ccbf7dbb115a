"""Records that survive a kill, so that a long run resumes."""

import json
from pathlib import Path
from typing import Any


class Journal:
    """JSON Lines, a record to an `id`, that only ever grows. A line that a kill cut short is dropped."""

    def __init__(self, path: Path) -> None:
        self._path = path
        whole, line_end, torn = (path.read_bytes() if path.exists() else b"").rpartition(b"\n")
        if torn:
            with path.open("r+b") as stream:
                stream.truncate(len(whole + line_end))
        self.records: dict[str, dict[str, Any]] = {
            record["id"]: record for record in map(json.loads, whole.splitlines())
        }

    def add(self, record: dict[str, Any]) -> None:
        with self._path.open("a", encoding="utf-8") as stream:
            stream.write(json.dumps(record) + "\n")
        self.records[record["id"]] = record
