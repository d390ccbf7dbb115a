from dataclasses import replace

import pytest

from tests.support.chat_server import ChatServer
from tools.standin.proxy import RecordingProxy
from whosays.cli import main


@pytest.fixture
def server():
    with ChatServer() as server:
        yield server


@pytest.fixture
def proxy(server):
    with RecordingProxy("http", [server.server_port]) as proxy:
        yield proxy


@pytest.fixture
def local(settings, server):
    return replace(settings, reasoner=server.url)


@pytest.fixture
def remote(settings, server, proxy):
    """Settings for a server on another machine, which has no consent yet."""
    return replace(settings, reasoner=server.remote_url, proxy=proxy.url)


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.delenv("WHOSAYS_REASONER")

    def run(*arguments):
        return main(["models", *arguments]), *capsys.readouterr()

    return run
