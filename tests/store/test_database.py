import os
import signal
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.stored import Indexing, on_disk, save_check, write_corpus
from whosays.pipeline.store import Store
from whosays.schema import Place
from whosays.store.database import Database, StoreError
from whosays.store.migrations import CHECKS, LIBRARY

FROZEN = Path(__file__).parent / "formats"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs file modes, signals or resource limits")


def run_sql(path, script):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def layout(path):
    with closing(sqlite3.connect(path)) as connection:
        rows = connection.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL")
        return {name: "".join(sql.split()) for name, sql in rows}


@pytest.fixture
def filled(store, folder):
    save_check(store, "a", "The mill closed.")
    store.cache_for("a", read=True, write=True).put("key", b"value")
    (folder / "mill.txt").write_text("The mill closed in 1921.")
    Indexing(store, folder)
    return store


def test_version_1_history_opens(settings):
    run_sql(settings.home / "whosays.sqlite", (FROZEN / "whosays-1.sql").read_text())
    store = Store(replace(settings, cache_hours=1e7))
    [entry] = store.history.search("lighthouse")
    assert (entry.id, entry.verdict, entry.created_at.year) == ("first", "supported", 2023)
    assert store.history.get("first")["evidence"][0]["quote"] == "It was first lit in 1874."
    assert store.cache_for("", read=True, write=False).get("key").value == b"page"
    save_check(store, "second", "Another lighthouse.")
    assert store.history.delete("first")
    assert store.cache_for("", read=True, write=False).get("key") is None
    assert [entry.id for entry in store.history.search("lighthouse")] == ["second"]


def test_a_result_of_version_1_gains_the_keys_added_since(store, settings):
    run_sql(settings.home / "whosays.sqlite", (FROZEN / "whosays-1.sql").read_text())
    old, new = store.history.get("first"), save_check(store, "second", "A claim.").to_json()
    assert (old["working"], old.keys()) == (None, new.keys())


def test_a_file_indexed_by_version_1_is_read_again_at_the_next_update(store, settings, folder):
    file = folder / "coast.txt"
    file.write_text("The lighthouse was first lit in 1875.")
    os.utime(file, ns=(0, 1_700_000_000_000_000_000))
    frozen = (FROZEN / "library-1.sql").read_text().replace("/papers", str(folder))
    run_sql(settings.home / "library.sqlite", frozen)
    assert Indexing(store, folder).outcomes == {"updated": 1}
    assert "1875" in store.library.search("lighthouse", 5)[0].text
    assert Indexing(store, folder).outcomes == {"unchanged": 1}


def test_version_1_library_opens(store, settings):
    run_sql(settings.home / "library.sqlite", (FROZEN / "library-1.sql").read_text())
    [document] = store.library.search("When was the lighthouse lit?", 5)
    assert (document.text, document.title) == ("The lighthouse was first lit in 1874.", "coast.txt")
    assert [(root.path, root.documents) for root in store.library.roots()] == [(Path("/papers"), 1)]


def test_version_2_library_opens(store, settings):
    run_sql(settings.home / "library.sqlite", (FROZEN / "library-2.sql").read_text())
    [document] = store.library.search("When was the lighthouse lit?", 5)
    assert (document.places, document.unread_pages) == (((0, Place(None, "Lights", "A2:B2")),), (2,))


@pytest.mark.parametrize("schema", [CHECKS, LIBRARY], ids=lambda schema: schema.file_name)
def test_an_upgraded_database_has_the_layout_of_a_new_one(tmp_path, schema):
    """Fails if a released migration is edited."""
    for version in range(1, len(schema.migrations) + 1):
        old, new = Database(tmp_path / f"old-{version}", schema), Database(tmp_path / "new", schema)
        run_sql(old.path, (FROZEN / f"{old.path.stem}-{version}.sql").read_text())
        with old.connect(), new.connect():
            assert layout(old.path) == layout(new.path)


def test_a_migration_is_applied_whole_or_not_at_all(filled, settings):
    def migrate(*statements):
        later = replace(CHECKS, migrations=(*CHECKS.migrations, statements))
        with Database(settings.home, later).reading() as connection:
            return connection.execute("SELECT id, starred FROM checks").fetchall()

    adding = "ALTER TABLE checks ADD COLUMN starred INTEGER DEFAULT 0"
    with pytest.raises(StoreError):
        migrate(adding, "DROP TABLE nothing")
    assert filled.history.get("a")
    assert migrate(adding) == migrate(adding) == [("a", 0)]


def assert_refused_untouched(store, home, folder, message):
    before = on_disk(home)
    history, library = store.history, store.library
    for use in (
        history.search,
        history.clear,
        history.expire,
        lambda: history.get("a"),
        lambda: save_check(store, "b", "A claim."),
        library.is_empty,
        lambda: library.search("mill", 5),
        lambda: Indexing(store, folder),
    ):
        with pytest.raises(StoreError, match=message):
            use()
    cache = store.cache_for("b", read=True, write=True)
    cache.put("key", b"other")
    assert cache.get("key") is None
    assert on_disk(home) == before


def test_a_newer_release_is_refused_untouched(filled, settings, folder):
    for path in settings.home.glob("*.sqlite"):
        run_sql(path, "PRAGMA user_version = 99")
    assert_refused_untouched(filled, settings.home, folder, "newer release.*Upgrade")


@pytest.mark.parametrize("damage", [lambda data: b"not a database " * 99, lambda data: data[:9000]])
def test_a_damaged_file_is_named_and_left_for_recovery(filled, settings, folder, damage):
    for path in settings.home.glob("*.sqlite"):
        path.write_bytes(damage(path.read_bytes()))
    assert_refused_untouched(filled, settings.home, folder, r"\.sqlite is damaged\. (Move|Delete) it")


def test_a_home_that_is_a_file_is_explained(store, settings):
    settings.home.write_text("")
    with pytest.raises(StoreError, match="Check its folder"):
        save_check(store, "a", "A claim.")


@posix_only
def test_only_the_owner_can_read_any_file(filled, settings):
    with filled.library.database.writing() as library, Database(settings.home, CHECKS).writing() as checks:
        library.execute("DELETE FROM roots")
        checks.execute("DELETE FROM cache")
        modes = {path.name: path.stat().st_mode & 0o777 for path in settings.home.iterdir()}
    assert {"whosays.sqlite-journal", "library.sqlite-wal", "library.sqlite-shm"} < set(modes)
    assert set(modes.values()) == {0o600}


@contextmanager
def files_limited_to(size):
    """Writes fail past this size, as on a full disk."""
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@posix_only
def test_a_full_disk_costs_only_what_was_being_written(filled, folder):
    cache = filled.cache_for("b", read=True, write=True)
    write_corpus(folder / "rows.jsonl", [{"text": f"Barge {number} sank. " * 50} for number in range(1500)])
    with files_limited_to(1_000_000):
        cache.put("large", bytes(2_000_000))
        with pytest.raises(StoreError, match="disk is full"):
            save_check(filled, "b", "A claim.", "word " * 400_000)
        with pytest.raises(StoreError, match="disk is full"):
            Indexing(filled, folder)
    assert [entry.id for entry in filled.history.search()] == ["a"]
    assert (cache.get("large"), cache.get("key").value) == (None, b"value")
    assert filled.library.search("mill", 5)
    Indexing(filled, folder)
    assert filled.library.roots()[0].documents == 1501


@contextmanager
def read_only(folder):
    for path in (*folder.iterdir(), folder):
        path.chmod(0o555)
    # Root may write anywhere.
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


@posix_only
@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("room", [None, 0, 5000, 32768], ids=lambda room: f"room {room}")
def test_the_library_is_searched_on_a_read_only_or_full_disk(settings, version, room):
    # Others cannot enter pytest's folders.
    with tempfile.TemporaryDirectory() as name:
        library = Store(replace(settings, home=Path(name))).library
        run_sql(library.database.path, (FROZEN / f"library-{version}.sql").read_text())
        with read_only(Path(name)) if room is None else files_limited_to(room):
            assert not library.is_empty()
            assert library.roots()[0].documents == 1
            assert "1874" in library.search("When was the lighthouse lit?", 5)[0].text


@posix_only
def test_what_a_killed_indexer_committed_is_found_on_a_full_disk(filled, settings):
    script = """if True:
        import os, sqlite3, sys
        connection = sqlite3.connect(sys.argv[1], isolation_level=None)
        connection.execute("UPDATE documents SET title = 'Renamed'")
        os.kill(os.getpid(), 9)"""
    subprocess.run([sys.executable, "-c", script, filled.library.database.path])
    with files_limited_to(0):
        assert filled.library.search("mill", 5)[0].title == "Renamed"


def test_a_locked_database_does_not_fail_the_cache(filled, settings):
    with closing(sqlite3.connect(settings.home / "whosays.sqlite")) as rival:
        rival.execute("BEGIN EXCLUSIVE")
        filled.cache_for("b", read=True, write=True).put("other", b"value")
    assert filled.cache_for("b", read=True, write=True).get("other") is None


@posix_only
def test_history_is_whole_after_a_kill_in_mid_write(filled, settings):
    script = """if True:
        import os, pathlib, sys
        from whosays.store.database import Database
        from whosays.store.migrations import CHECKS
        with Database(pathlib.Path(sys.argv[1]), CHECKS).writing() as connection:
            connection.execute("DELETE FROM checks")
            connection.execute("UPDATE cache SET value = randomblob(5000000)")
            os.kill(os.getpid(), 9)"""
    assert subprocess.run([sys.executable, "-c", script, settings.home]).returncode == -signal.SIGKILL
    assert (settings.home / "whosays.sqlite-journal").exists()
    assert [entry.id for entry in filled.history.search("mill")] == ["a"]


def test_many_stores_start_and_write_at_once(settings):
    def work(number):
        store = Store(settings)
        save_check(store, str(number), f"Claim {number}.")
        if number % 4 == 0:
            assert store.history.delete(str(number))

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(work, range(24)))
    entries = Store(settings).history.search("claim")
    assert sorted(int(entry.id) for entry in entries) == [number for number in range(24) if number % 4]
