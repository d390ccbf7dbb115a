"""Puts things into a store, and looks at what is on disk."""

import json
import time

from whosays.library.indexer import add_paths
from whosays.schema import CheckRequest, Evidence, Result


def save_check(store, check_id, claim, /, quote="A sentence.", **request):
    evidence = (Evidence(quote, "https://example.org/", "Example", "supports"),)
    result = Result(check_id, claim, claim, status="done", verdict="supported", evidence=evidence)
    store.history.save(CheckRequest(claim, **request), result)
    return result


def on_disk(home):
    """Every file's bytes, by name."""
    return {path.name: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def bytes_on_disk(home):
    return b"".join(on_disk(home).values())


def move_clock(monkeypatch, *, hours):
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + hours * 3600)


def write_corpus(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


class Indexing:
    """One run of the indexer, with what it reported."""

    def __init__(self, store, *paths, on_progress=lambda done, total: None):
        self.problems = []
        self.problem = self.problems.append
        self.notices = []
        self.notice = self.notices.append
        self.progress = on_progress
        self.outcomes = add_paths(store.library, paths, self)
