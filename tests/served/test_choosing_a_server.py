import io
import sys

import pytest

from tests.conftest import CLOSED_PORT
from whosays.errors import BadInput
from whosays.models.served.consent import allowed_servers
from whosays.server.options import changes_from_json, describe_options
from whosays.settings import Settings, load_settings
from whosays.settings.server_address import is_on_this_machine, server_address

DEFAULT = Settings().reasoner


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def proxied(proxy, monkeypatch):
    monkeypatch.setenv("WHOSAYS_PROXY", proxy.url)
    return proxy


def test_a_local_server_is_tried_saved_and_listed(run, server):
    assert run("use", server.url.removesuffix("/v1"))[0] == 0
    assert load_settings().reasoner == server.url
    assert server.received[-1].body["model"] == "only"
    assert run("list")[1].splitlines()[-2].split()[:2] == ["*", server.url]


def test_among_several_models_one_is_named_and_the_name_stays_with_its_server(run, server):
    server.models = ["small", "big"]
    code, _, err = run("use", server.url)
    assert (code, "--model NAME" in err, "small, big" in err) == (1, True, True)
    assert load_settings().reasoner == DEFAULT

    assert run("use", server.url, "--model", "big")[0] == run("use", server.url)[0] == 0
    assert load_settings().reasoner_model == server.received[-1].body["model"] == "big"

    server.models = ["only"]
    assert run("use", f"{server.url}/other")[0] == 0
    assert load_settings().reasoner_model == ""


def test_a_server_that_is_down_is_not_chosen(run):
    code, _, err = run("use", CLOSED_PORT)
    assert (code, "no connection" in err, load_settings().reasoner) == (1, True, DEFAULT)


@pytest.mark.parametrize("stdin", [io.StringIO("y\n"), Terminal("\n"), Terminal("no\n"), Terminal("")])
def test_without_a_yes_another_machine_is_sent_nothing(run, server, proxied, stdin, monkeypatch):
    monkeypatch.setattr(sys, "stdin", stdin)
    code, _, err = run("use", server.remote_url)
    assert (code, "not on this machine" in err) == (2, True)
    settings = load_settings()
    assert (proxied.connections, settings.reasoner, allowed_servers(settings.home)) == ([], DEFAULT, [])


@pytest.mark.parametrize(("flags", "typed"), [(["--allow-remote"], ""), ([], "y\n")])
def test_consent_is_given_listed_and_withdrawn(run, server, proxied, flags, typed, monkeypatch):
    monkeypatch.setattr(sys, "stdin", Terminal(typed))
    home = load_settings().home
    assert run("use", server.remote_url, *flags)[0] == 0
    assert allowed_servers(home) == [server.remote_url]
    assert "allowed" in run("list")[1].splitlines()[-2]

    assert run("remove", f"{server.remote_url}/")[0] == 0
    assert allowed_servers(home) == []
    assert "refused" in run("list")[1].splitlines()[-2]


def test_no_consent_is_kept_after_a_failed_trial_or_offline(run, server, proxied, monkeypatch):
    server.refusals = [(401, {})]
    assert "WHOSAYS_REASONER_API_KEY" in run("use", server.remote_url, "--allow-remote")[2]
    monkeypatch.setenv("WHOSAYS_OFFLINE", "true")
    proxied.connections.clear()
    assert "offline" in run("use", server.remote_url, "--allow-remote")[2]
    assert (allowed_servers(load_settings().home), proxied.connections) == ([], [])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["http://me:hunter2@127.0.0.1:9/v1"], "no password"),
        (["http://127.0.0.1:9/v1?key=hunter2"], "no query"),
        (["ftp://127.0.0.1:9"], "must look like"),
        (["http://127.0.0.1:99999"], "must look like"),
        (["http://[::1::]:9"], "must look like"),
        (["localhost:9"], "starts with http://"),
        (["smollm2-360m", "--allow-remote"], "go with a server's URL"),
    ],
)
def test_bad_input_is_refused_without_quoting_a_secret(run, arguments, words):
    code, _, err = run("use", *arguments)
    assert (code, words in err, "hunter2" in err) == (2, True, False)


@pytest.mark.parametrize(
    ("name", "value"), [("REASONER_API_KEY", "hunter2\nX: y"), ("REASONER", "http://me:hunter2@127.0.0.1:9")]
)
def test_a_bad_variable_is_not_quoted(name, value, monkeypatch):
    monkeypatch.setenv(f"WHOSAYS_{name}", value)
    with pytest.raises(BadInput) as raised:
        load_settings()
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("given", "address", "is_local"),
    [
        ("HTTP://LocalHost:11434", "http://localhost:11434/v1", True),
        ("http://[::1]:8080/v1/chat/completions", "http://[::1]:8080/v1", True),
        ("https://llm.test:443/api/v1/", "https://llm.test/api/v1", False),
        ("http://127.0.0.1.test", "http://127.0.0.1.test/v1", False),
        ("http://localhost.test", "http://localhost.test/v1", False),
        ("http://192.168.1.5:8000", "http://192.168.1.5:8000/v1", False),
    ],
)
def test_an_address_has_one_spelling(given, address, is_local):
    assert (server_address(given), is_on_this_machine(address)) == (address, is_local)
    assert server_address(address) == address


def test_the_options_page_sees_the_address_and_cannot_choose_one(monkeypatch):
    monkeypatch.setenv("WHOSAYS_REASONER", CLOSED_PORT)
    monkeypatch.setenv("WHOSAYS_REASONER_API_KEY", "hunter2")
    settings = load_settings()
    options = describe_options(settings, ())
    assert (options["values"]["reasoner"], "hunter2" in str(options)) == (f"{CLOSED_PORT}/v1", False)
    with pytest.raises(BadInput, match="whosays models use"):
        changes_from_json(settings, {"reasoner": "http://llm.test/v1"})
