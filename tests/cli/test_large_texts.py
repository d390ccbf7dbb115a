"""A text far past the limit is refused before it is parsed, whichever way it comes."""

import json
import sys
import tracemalloc

import pytest

from whosays.cli import main

SENTENCE = "The Holm ferry takes 45 minutes, and the shop shuts at six.\n"
SIZE = 95_000_000


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder, text = tmp_path_factory.mktemp("large"), SENTENCE * (SIZE // len(SENTENCE))
    (folder / "large.txt").write_text(text)
    (folder / "large.html").write_text(text.replace("The", "<p>"))
    (folder / "large.jsonl").write_text(json.dumps({"claim": "It sank.", "documents": [{"text": text}]}))
    yield folder
    for path in folder.iterdir():
        path.unlink()


@pytest.mark.timeout(60)
@pytest.mark.parametrize(
    ("arguments", "copies"),
    [
        (["check", "It sank.", "--source", "large.txt"], 2),
        (["check", "It sank.", "--source", "-"], 2),
        (["check", "It sank.", "--source", "large.html"], 5),
        (["library", "add", "large.txt"], 2),
        (["batch", "large.txt"], 2),
        (["batch", "large.jsonl"], 5),
    ],
)
def test_a_text_of_95_megabytes(files, monkeypatch, capsys, arguments, copies):
    monkeypatch.chdir(files)
    with (files / "large.txt").open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        tracemalloc.start()
        try:
            code, (_, peak) = main(arguments), tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
    assert code != 0
    assert "the limit" in capsys.readouterr().err
    assert peak < copies * SIZE
