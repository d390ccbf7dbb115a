import datetime as dt
import json
import os
import shutil
import sys

import pytest

from tests.support.stored import Indexing, bytes_on_disk, write_corpus
from whosays.errors import BadInput
from whosays.formats import read_file
from whosays.library import corpus, indexer
from whosays.library.indexer import remove_paths
from whosays.store.database import StoreError


def texts(store, query):
    return [document.text.strip() for document in store.library.search(query, 20)]


def assert_consistent(store):
    with store.library.database.writing() as connection:
        connection.execute("INSERT INTO chunk_index (chunk_index, rank) VALUES ('integrity-check', 1)")
        counts = connection.execute("SELECT chunks, (SELECT count(*) FROM chunks) FROM totals").fetchone()
    assert counts[0] == counts[1]


def test_only_what_changed_is_read_again(store, folder, monkeypatch):
    (folder / "deep").mkdir()
    for name in ("same.txt", "changed.md", "deep/gone.TXT", ".hidden.txt", "~$lock.docx", "photo.jpg"):
        (folder / name).write_text(f"The ferry is in {name[:4]}.")
    assert Indexing(store, folder).outcomes == {"added": 3, "of other kinds": 1}
    (folder / "changed.md").write_text("The ferry has sunk since.")
    (folder / "new.html").write_text("<p>A new ferry was built.</p>")
    shutil.rmtree(folder / "deep")
    (folder / "photo.jpg").unlink()
    read = []
    monkeypatch.setattr(indexer, "read_file", lambda path, _: read.append(path.name) or read_file(path))
    again = Indexing(store, folder)
    assert again.outcomes == {"added": 1, "updated": 1, "unchanged": 1, "dropped": 1}
    assert read == ["changed.md", "new.html"]
    assert sorted(texts(store, "ferry")) == [
        "A new ferry was built.",
        "The ferry has sunk since.",
        "The ferry is in same.",
    ]
    assert_consistent(store)


def test_an_unreadable_file_costs_only_itself(store, folder, monkeypatch):
    def reader(path, _):
        return {}["parser bug"] if path.name == "odd.txt" else read_file(path)

    for name in ("broken.pdf", "good.txt", "odd.txt", "spoilt.txt"):
        (folder / name).write_text(f"The ferry is in {name}")
    Indexing(store, folder / "spoilt.txt")
    (folder / "spoilt.txt").write_text("")
    monkeypatch.setattr(indexer, "read_file", reader)
    run = Indexing(store, folder)
    assert run.outcomes == {"added": 1, "unreadable": 3}
    for name, problem in zip(("broken.pdf", "odd.txt", "spoilt.txt"), run.problems, strict=True):
        assert name in problem
        assert str(folder) in problem
    assert texts(store, "ferry") == ["The ferry is in good.txt"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs pipes, and file names that are not Unicode")
def test_odd_entries_in_a_folder(store, folder):
    (folder / os.fsdecode(b"caf\xe9 #1.txt")).write_text("The ferry sailed.")
    os.mkfifo(folder / "pipe.txt")
    (folder / "loop").symlink_to(folder)
    (folder / "dangling.txt").symlink_to(folder / "nowhere")
    assert Indexing(store, folder).outcomes == {"added": 1, "unreadable": 2}
    assert store.library.search("ferry", 1)[0].url.endswith("/caf%E9%20%231.txt")
    assert Indexing(store, folder).outcomes == {"unchanged": 1, "unreadable": 2}


def test_a_row_can_be_told_from_its_evidence(store, folder):
    rows = [
        {"id": "a b/1", "title": "First", "text": "alpha", "date": "2021-03-04T10:00:00Z"},
        {"id": 0, "text": "bravo", "date": "03/04/2021"},
        {"Title": None, "TEXT": "\x1b[31mcharlie\x07\r\nhalf \ud83d"},
        {"url": "https://example.org/d", "title": "Fourth", "text": "delta"},
    ]
    url = write_corpus(folder / "rows.jsonl", rows).as_uri()
    [problem] = Indexing(store, folder).problems
    assert "without their date (1, from line 2)" in problem
    found = [store.library.search(word, 1)[0] for word in ("alpha", "bravo", "charlie", "delta")]
    assert [(document.url, document.title, document.published) for document in found] == [
        (f"{url}#a%20b/1", "First", dt.date(2021, 3, 4)),
        (f"{url}#0", "", None),
        (f"{url}#line-3", "", None),
        ("https://example.org/d", "Fourth", None),
    ]
    assert found[2].text == "charlie\nhalf ?"


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\n\n"), ("utf-8", "\r")]
)
def test_a_corpus_as_editors_save_it(store, folder, encoding, line_end):
    wanted = ["The café shut…", "The café’s roof fell."]
    lines = [json.dumps({"text": text}, ensure_ascii=False) for text in wanted]
    (folder / "rows.jsonl").write_bytes(line_end.join(lines).encode(encoding))
    assert Indexing(store, folder).problems == []
    assert sorted(texts(store, "cafe")) == wanted


def test_a_bad_row_costs_only_itself(store, folder, monkeypatch):
    monkeypatch.setattr(corpus, "MAX_LINE_BYTES", 5000)
    bad = ["{", "[1]", '{"title": "ferry"}', '{"text": ["ferry"]}', "[" * 4000, "x" * 20_000, *["?"] * 20]
    (folder / "rows.jsonl").write_text("\n".join(['{"text": "ferry one"}', *bad, '{"text": "ferry two"}']))
    problems = Indexing(store, folder).problems
    assert sorted(texts(store, "ferry")) == ["ferry one", "ferry two"]
    assert problems[0].startswith(f"Skipped line 2 of {folder / 'rows.jsonl'}: it is not a JSON object")
    assert 'no "text"' in problems[2]
    assert "longer than" in problems[5]
    assert (len(problems), problems[-1][:22]) == (11, "Skipped 16 more lines ")


def test_a_corpus_with_no_usable_row_is_not_added(store, folder):
    path = write_corpus(folder / "rows.jsonl", [{"body": "ferry"}])
    assert Indexing(store, path).outcomes == {"unreadable": 1}
    assert (store.library.is_empty(), store.library.roots()) == (True, [])


@pytest.mark.parametrize("changed", [False, True])
def test_an_interrupted_corpus_goes_on_where_it_stopped(store, folder, monkeypatch, changed):
    def interrupt(done, total):
        if done:
            raise KeyboardInterrupt

    monkeypatch.setattr(indexer, "BATCH_BYTES", 100)
    wanted = [f"ferry {number:02}" for number in range(15)]
    path = write_corpus(folder / "rows.jsonl", [{"text": text} for text in wanted])
    with pytest.raises(KeyboardInterrupt):
        Indexing(store, path, on_progress=interrupt)
    assert sorted(texts(store, "ferry")) == wanted[:5]
    if changed:
        wanted = wanted[3:]
        write_corpus(path, [{"text": text} for text in wanted])
    Indexing(store, path)
    assert sorted(texts(store, "ferry")) == wanted
    assert_consistent(store)


def test_during_indexing_search_works_and_a_second_indexer_is_refused(store, folder):
    (folder / "a.txt").write_text("The ferry sailed.")
    (folder / "b.txt").write_text("The ferry sank.")
    seen = []

    def meanwhile(done, total):
        seen.append(len(texts(store, "ferry")))
        with pytest.raises(StoreError, match="Another"):
            Indexing(store, folder)

    Indexing(store, folder, on_progress=meanwhile)
    assert seen == [0, 1, 2]


def test_removal_takes_the_text_off_the_disk_and_spares_the_neighbours(store, settings, folder):
    neighbour = folder.with_name(f"{folder.name}-2")
    neighbour.mkdir()
    (folder / "a.txt").write_text("The ferry carried a quokka.")
    (neighbour / "b.txt").write_text("The ferry sank.")
    Indexing(store, folder, neighbour)
    with pytest.raises(BadInput, match="not in the library"):
        remove_paths(store.library, [folder, folder / "other"])
    assert len(texts(store, "ferry")) == 2
    assert remove_paths(store.library, [folder, folder / "a.txt"]) == 1
    assert texts(store, "ferry") == ["The ferry sank."]
    assert [root.path for root in store.library.roots()] == [neighbour]
    assert b"quokka" not in bytes_on_disk(settings.home)
    assert (folder / "a.txt").exists()
    assert_consistent(store)


def test_a_text_past_the_limit_is_refused_unless_the_library_held_it(store, folder, monkeypatch):
    (held := folder / "held.txt").write_text("The mill closed. " * 50)
    Indexing(store, folder)
    monkeypatch.setattr("whosays.library.indexer.MAX_DOCUMENT_CHARACTERS", 100)
    for path in (held, folder / "new.txt"):
        path.write_text("The mill opened. " * 60)
    run = Indexing(store, folder)
    assert run.outcomes == {"updated": 1, "unreadable": 1}
    assert "new.txt: it has more than 100 characters" in run.problems[0]
