import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest.mock import Mock

import httpx
import pytest

from tests.support.daemon import wait_for
from tests.support.processes import before_each_child, family, has_ended
from tests.support.tiny_llama import write_tiny_llama
from whosays.errors import Cancelled, ModelError
from whosays.models.gguf import client, completions, runtimes
from whosays.models.gguf.client import GgufModel
from whosays.models.gguf.completions import Completions
from whosays.models.gguf.exits import explain_exit
from whosays.models.interfaces import Message
from whosays.runtime.cancelling import cancelled_by
from whosays.runtime.right_of_way import RIGHT_OF_WAY
from whosays.runtime.trace import Trace

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses signals")

CAPITAL = [Message("user", "What is the capital of France?")]
STORY = [Message("user", "Tell me a very long story.")]
CRASHING_GPU = """
import importlib, os
runtime = importlib.import_module({module!r})
real = runtime.serving
runtime.gpu_backend = lambda: "CUDA"
runtime.serving = lambda job, on_gpu: os._exit(134) if on_gpu else real(job, on_gpu)
"""


@pytest.fixture(scope="module")
def model(small_gguf, runtime):
    with closing(GgufModel(small_gguf, 1, runtime)) as model:
        yield model


@pytest.fixture
def tiny(tiny_gguf, runtime):
    with closing(GgufModel(tiny_gguf, 1, runtime)) as model:
        yield model


@pytest.fixture
def steps(monkeypatch):
    """For each request to the child, what it has sent so far."""
    requests, real = [], Completions.steps

    def recorded(*arguments):
        requests.append(sent := [])
        with closing(real(*arguments)) as pieces:
            for piece in pieces:
                sent.append(piece)
                yield piece

    monkeypatch.setattr(Completions, "steps", recorded)
    return requests


def ask(model, messages=CAPITAL, trace=None, max_tokens=10, **options):
    trace = trace or Trace()
    with cancelled_by(trace.cancelled):
        return "".join(model.generate(messages, max_tokens=max_tokens, trace=trace, **options))


def begin_story(model):
    pieces = model.generate(STORY, max_tokens=1500, trace=Trace())
    next(pieces)
    return pieces


def cpu_seconds(pid):
    return sum(sum(process.cpu_times()[:2]) for process in family(pid))


def test_answers_and_prints_nothing(model, capfd):
    assert "Paris" in ask(model)
    assert capfd.readouterr() == ("", "")


def test_continues_a_prefill(model):
    assert ask(model, prefill="The capital of France is").startswith(" Paris")


def test_the_likeliest_next_token_is_the_one_that_it_writes(model):
    start = "The capital of France is"
    tokens = model.next_tokens(CAPITAL, start)
    assert max(tokens, key=tokens.get) == ask(model, prefill=start, max_tokens=1) == " Paris"
    assert len(tokens) > 10
    assert 0.5 < sum(tokens.values()) <= 1.001


def test_a_character_may_take_several_tokens(model):
    assert "🙂" in ask(model, [Message("user", "Repeat: " + "🙂 " * 8)], prefill="🙂 🙂 🙂")


def test_a_llama_2_shaped_model_runs(tiny):
    assert ask(tiny, [Message("system", "Be brief"), *CAPITAL])


@pytest.mark.parametrize(("installed", "chosen"), [(True, "llama-cpp-python"), (False, "xllamacpp")])
def test_llama_cpp_python_is_used_where_it_is_installed(monkeypatch, tiny_gguf, installed, chosen):
    monkeypatch.setattr(runtimes, "find_spec", lambda name: installed and name == "llama_cpp")
    assert GgufModel(tiny_gguf).runtime == chosen


def test_only_whoever_has_the_key_is_answered_and_only_on_loopback(tiny):
    tiny.load()
    key, processes = tiny._server.key, family(tiny.pid)
    listening = [each for process in processes for each in process.net_connections() if not each.raddr]
    assert [each.laddr.ip for each in listening] == ["127.0.0.1"]
    assert not any(key in str((process.cmdline(), process.environ())) for process in processes)
    with httpx.Client(base_url=tiny._server.address, trust_env=False, verify=False) as web:
        for path in ("/tokenize", "/v1/completions"):
            assert web.post(path).status_code == 401
            assert web.post(path, headers={"Authorization": "Bearer guess"}).status_code == 401
        signed = {"Authorization": f"Bearer {key}"}
        assert not any(web.get(path, headers=signed).is_success for path in ("/", "/slots"))
        preflight = web.options("/tokenize", headers={"Origin": "https://page.example"})
        assert "Access-Control-Allow-Origin" not in preflight.headers


def test_a_shared_prefix_is_read_once(model, steps):
    instruction = Message("system", "Answer briefly and truthfully. " * 50)
    first = ask(model, [instruction, *CAPITAL], max_tokens=6)
    ask(model, [instruction, *STORY], max_tokens=2)
    assert ask(model, [instruction, *CAPITAL], max_tokens=6) == first
    assert steps[0].count("") > 8
    assert steps[-1].count("") <= 3


def test_a_reply_makes_way_for_a_verdict_and_then_goes_on_where_it_was(model, steps, monkeypatch):
    usual = ask(model, max_tokens=7)
    pieces, waits = model.generate(CAPITAL, max_tokens=7, trace=Trace()), []
    begun = next(pieces) + next(pieces)
    wait = RIGHT_OF_WAY.wait
    monkeypatch.setattr(RIGHT_OF_WAY, "wait", lambda *arguments: waits.append(1) or wait(*arguments))
    with ThreadPoolExecutor(1) as pool:
        with RIGHT_OF_WAY.taken():
            rest = pool.submit("".join, pieces)
            wait_for(lambda: waits, "the reply to make way")
            assert (len(steps), "".join(steps[-1])) == (2, begun)
        assert begun + rest.result() == usual
    assert len(steps) == 3


def test_a_reply_that_makes_way_after_every_piece_loses_nothing(model, steps, monkeypatch):
    usual = ask(model, STORY, max_tokens=16)
    monkeypatch.setattr(client, "RIGHT_OF_WAY", busy := Mock(is_taken=False))
    busy.give_up.return_value = False
    # The way is free after each wait, and taken again with the next piece.
    busy.wait.side_effect = lambda _: setattr(busy, "is_taken", False) or 0
    written = ""
    for piece in model.generate(STORY, max_tokens=16, trace=Trace()):
        written, busy.is_taken = written + piece, True
    assert written == usual
    assert len(steps) > 10


def test_verdicts_that_never_end_hold_a_reply_only_for_a_while(model, steps, monkeypatch):
    monkeypatch.setattr(client, "MAX_WAIT_SECONDS", 0.05)
    with ThreadPoolExecutor(1) as pool, RIGHT_OF_WAY.taken():
        assert "Paris" in pool.submit(ask, model).result()
    assert len(steps) == 1


def test_a_verdict_that_needs_the_language_model_does_not_hold_it_up(model):
    with RIGHT_OF_WAY.taken():
        assert "Paris" in ask(model)
        assert not RIGHT_OF_WAY.is_taken


def test_a_reply_that_is_a_verdict_is_written_in_one_go_whoever_else_has_the_right_of_way(model, steps):
    """Resuming would tokenise its start anew, and the rest might then differ."""

    def verdict():
        with RIGHT_OF_WAY.taken():
            pieces = model.generate(CAPITAL, max_tokens=7, trace=Trace())
            begun = next(pieces)
        # As another check would, in the middle of the reply.
        with RIGHT_OF_WAY.taken():
            return begun + "".join(pieces)

    assert verdict() == ask(model, max_tokens=7)
    assert len(steps) == 2


def test_an_abandoned_reply_does_not_leak_into_the_next(model):
    begin_story(model).close()
    assert ask(model).startswith("The capital of France is Paris")


def test_callers_take_turns(model):
    countries = {"France": "Paris", "Japan": "Tokyo", "Italy": "Rome"}
    questions = [[Message("user", f"What is the capital of {country}?")] for country in countries]
    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(lambda question: ask(model, question), questions))
    assert all(capital in answer for capital, answer in zip(countries.values(), answers, strict=True))


@pytest.mark.parametrize("messages", [STORY, [Message("user", "word " * 1500)]], ids=["writing", "reading"])
def test_a_cancel_returns_at_once_and_stops_the_child_working(model, steps, messages):
    trace = Trace()
    with ThreadPoolExecutor(1) as pool:
        reply = pool.submit(ask, model, messages, trace, 400, prefill="Once upon")
        wait_for(lambda: steps and len(steps[0]) > 4, "the work to begin")
        pid, worked, cancelled = model.pid, cpu_seconds(model.pid), time.monotonic()
        trace.cancelled.set()
        assert isinstance(reply.exception(), Cancelled)
    assert time.monotonic() - cancelled < 1
    # The next reply starts only when the child has dropped the last, whose rest would take many seconds.
    assert ask(model, [Message("system", "Hi"), Message("user", "Hi")], max_tokens=1)
    assert cpu_seconds(pid) - worked < 2
    assert model.pid == pid


def test_a_waiting_caller_can_be_cancelled(model):
    trace = Trace()
    with ThreadPoolExecutor(1) as pool, closing(begin_story(model)):
        waiting = pool.submit(ask, model, CAPITAL, trace)
        wait_for(waiting.running, "the caller")
        trace.cancelled.set()
        assert isinstance(waiting.exception(timeout=20), Cancelled)


def test_too_long_a_prompt_is_refused(tiny):
    with pytest.raises(ModelError, match="shorter claim"):
        ask(tiny, [Message("user", "word " * 3000)])
    assert ask(tiny)


@posix_only
@pytest.mark.parametrize(("name", "cause"), [("SIGKILL", "memory"), ("SIGILL", "illegal instruction")])
def test_a_death_is_explained_and_the_next_call_works(model, name, cause):
    pieces = begin_story(model)
    os.kill(model.pid, getattr(signal, name))
    with pytest.raises(ModelError, match=cause):
        list(pieces)
    assert "Paris" in ask(model)


def test_a_death_while_idle_goes_unnoticed(tiny):
    tiny.load()
    family(tiny.pid)[-1].terminate()
    wait_for(lambda: tiny.pid is None, "the child to end")
    assert ask(tiny)


@posix_only
def test_ctrl_c_is_left_to_the_parent(tiny):
    tiny.load()
    os.kill(pid := tiny.pid, signal.SIGINT)
    assert ask(tiny)
    assert tiny.pid == pid


def test_a_hung_child_is_replaced(tiny, monkeypatch):
    tiny.load()
    hung = family(tiny.pid)[-1]
    hung.suspend()
    with monkeypatch.context() as patch:
        patch.setattr(completions, "STALL_SECONDS", 0.3)
        with pytest.raises(ModelError, match="did not respond"):
            ask(tiny)
    wait_for(lambda: has_ended(hung), "the child to end")
    assert ask(tiny)


def test_closing_ends_a_reply(model):
    pieces = begin_story(model)
    model.close()
    with pytest.raises(ModelError, match="shut down"):
        list(pieces)
    assert model.pid is None


def test_the_child_ends_with_its_parent(tiny_gguf, runtime):
    program = (
        "import os, pathlib, sys; from whosays.models.gguf.client import GgufModel;"
        "model = GgufModel(pathlib.Path(sys.argv[1]), 1, sys.argv[2]); model.load();"
        "print(model.pid, bool({'llama_cpp', 'xllamacpp'} & set(sys.modules)), flush=True); input()"
    )
    command, pipe = [sys.executable, "-c", program, tiny_gguf, runtime], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as parent:
        pid, parent_imported_llama = parent.stdout.readline().split()
        child = family(int(pid))[-1]
        assert not has_ended(child)
        parent.kill()
    wait_for(lambda: has_ended(child), "the child to end")
    assert parent_imported_llama == b"False"


def test_a_crash_on_the_gpu_is_followed_by_the_cpu(tiny, monkeypatch, tmp_path):
    before_each_child(CRASHING_GPU.format(module=runtimes.MODULES[tiny.runtime]), tmp_path, monkeypatch)
    assert ask(tiny)
    assert (tiny.gpu, tiny.gpu_failed) == ("", True)


@pytest.mark.parametrize("kept", [0, 200, -5000])
def test_a_truncated_file_is_named_and_a_mended_one_loads(tiny, tiny_gguf, kept):
    whole = tiny_gguf.read_bytes()
    tiny_gguf.write_bytes(whole[:kept])
    with pytest.raises(ModelError, match=r"truncated or damaged.*whosays models"):
        tiny.load()
    tiny_gguf.write_bytes(whole)
    assert ask(tiny)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ModelError, match="there is no file"):
        GgufModel(tmp_path / "gone.gguf").load()


@pytest.mark.parametrize(
    ("template", "cause"), [(None, "no chat template"), ("{% if %}", "is broken"), ("{{ 1 / 0 }}", "failed")]
)
def test_a_model_without_a_working_chat_template_is_refused(tmp_path, template, cause):
    with pytest.raises(ModelError, match=f"could not load: .*{cause}"):
        GgufModel(write_tiny_llama(tmp_path / "base.gguf", template)).load()


@pytest.mark.parametrize(
    ("code", "line", "advice"),
    [
        (1, "alloc_buffer: failed to allocate buffer of size 402653184", "not enough memory"),
        (1, "ImportError: libgomp.so.1: cannot open shared object file", "libgomp1"),
        (1, "ImportError: DLL load failed while importing xllamacpp", "llama-cpp-python"),
        (0xC000001D, "", "AVX2"),
    ],
)
def test_an_exit_is_explained(code, line, advice):
    assert advice in explain_exit(code, [line])
