import pytest

from tests.conftest import CLOSED_PORT
from whosays.cli import main
from whosays.models.store import ModelStore
from whosays.settings import load_settings


@pytest.fixture
def run(first_run, capsys, monkeypatch):
    monkeypatch.delenv("WHOSAYS_REASONER")

    def run(*arguments):
        code = main(["models", *map(str, arguments)])
        return code, *capsys.readouterr()

    return run


def listed(run, name):
    return next(line.split() for line in run("list")[1].splitlines() if name in line.split())


def test_pull_list_and_remove(run, first_run):
    assert listed(run, "cross-encoder")[:4] == ["*", "cross-encoder", "ranker", "missing"]

    code, out, err = run("pull", "cross-encoder")
    assert (code, out) == (0, "cross-encoder is ready.\n")
    assert "Downloading the ranker" in err
    assert "ready" in listed(run, "cross-encoder")

    assert "freeing" in run("remove", "cross-encoder")[1]
    assert not (first_run.models / "cross-encoder").exists()
    assert "not on disk" in run("remove", "cross-encoder")[1]


def test_pull_offline_is_one_line(run, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", CLOSED_PORT)
    code, out, err = run("pull")
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert "Connect to the internet" in err


@pytest.mark.parametrize("action", ["pull", "use", "remove"])
def test_an_unknown_name_lists_the_known_ones(run, action):
    code, _, err = run(action, "..")
    assert code == 2
    assert "smollm2-360m" in err


def test_use_saves_a_ranker_and_a_reasoner(run):
    assert run("use", "distilbert")[0] == run("use", "smollm2-360m")[0] == run("use", "deberta-nli")[0] == 0
    assert (load_settings().ranker, load_settings().reasoner) == ("distilbert", "smollm2-360m")


def test_use_saves_a_gguf_by_its_whole_path_and_refuses_other_files(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.gguf").write_bytes(b"GGUF\x03\0\0\0")
    (tmp_path / "page.gguf").write_text("<html>")

    assert run("use", "own.gguf")[0] == 0
    code, _, err = run("use", "page.gguf")

    assert (code, "not a GGUF file" in err) == (2, True)
    assert load_settings().reasoner == str(tmp_path / "own.gguf")
    assert listed(run, "own.gguf")[:4] == ["*", "own.gguf", "reasoner", "ready"]


def test_use_says_when_a_variable_overrides_it(run, monkeypatch):
    monkeypatch.setenv("WHOSAYS_REASONER", "smollm2-135m")
    assert "WHOSAYS_REASONER is set" in run("use", "smollm2-360m")[2]


def test_a_path_that_lacks_the_slash_after_its_tilde_is_a_missing_file(run, monkeypatch):
    code, _, err = run("use", "~gguf-files/mine.gguf")
    assert code == 2
    assert "neither a file" in err

    monkeypatch.setenv("WHOSAYS_REASONER", "~gguf-files/mine.gguf")
    assert listed(run, "mine.gguf")[:4] == ["*", "mine.gguf", "reasoner", "missing"]
    assert ModelStore(load_settings()).status()[-1].state == "failed"
