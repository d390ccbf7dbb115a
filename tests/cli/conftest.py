import io
import subprocess
import sys

import pytest

from whosays.cli import main


@pytest.fixture
def command(models, monkeypatch, capsys):
    """As `tests.support.command.whosays`, but in this process, with the models that are loaded already."""
    monkeypatch.setattr("whosays.models.store.ModelStore", lambda *_: models)
    monkeypatch.setattr(models, "close", lambda: None)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        code = main([*map(str, arguments)])
        return subprocess.CompletedProcess(arguments, code, *capsys.readouterr())

    return run
