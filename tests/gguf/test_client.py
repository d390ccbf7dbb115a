import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.tiny_llama import write_tiny_llama
from whosays.errors import Cancelled, ModelError
from whosays.models.gguf import client
from whosays.models.gguf.client import GgufModel
from whosays.models.gguf.process import explain_exit
from whosays.models.gguf.worker import Writer
from whosays.models.interfaces import Message
from whosays.trace import Trace

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses signals and /proc")

CAPITAL = [Message("user", "What is the capital of France?")]
STORY = [Message("user", "Tell me a very long story.")]


@pytest.fixture(scope="module")
def model(small_gguf):
    with closing(GgufModel(small_gguf, threads=1)) as model:
        yield model


def ask(model, messages=CAPITAL, trace=None, max_tokens=10, **options):
    return "".join(model.generate(messages, max_tokens=max_tokens, trace=trace or Trace(), **options))


def begin_story(model, trace=None):
    pieces = model.generate(STORY, max_tokens=1500, trace=trace or Trace())
    next(pieces)
    return pieces


def process_state(pid):
    """R while it computes, S while it waits, Z once it has ended."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0]
    except (FileNotFoundError, ProcessLookupError):
        return "Z"


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_answers_and_prints_nothing(model, capfd):
    assert "Paris" in ask(model)
    assert capfd.readouterr() == ("", "")


def test_continues_a_prefill(model):
    assert ask(model, prefill="The capital of France is").startswith(" Paris")


def test_a_llama_2_shaped_model_runs(tiny_gguf):
    with closing(GgufModel(tiny_gguf, threads=1)) as model:
        assert ask(model, [Message("system", "Be brief"), *CAPITAL])


def test_a_shared_prefix_is_read_once(small_gguf):
    writer = Writer(str(small_gguf), threads=1)
    instruction = Message("system", "Answer briefly and truthfully. " * 20)
    first = list(writer.reply([instruction, *CAPITAL], "", 6))
    list(writer.reply([instruction, *STORY], "", 2))
    again = list(writer.reply([instruction, *CAPITAL], "", 6))
    assert first.count("") > 4
    assert again.count("") == 1
    assert "".join(again) == "".join(first)


def test_an_abandoned_reply_does_not_leak_into_the_next(model):
    begin_story(model).close()
    assert ask(model).startswith("The capital of France is Paris")


def test_callers_take_turns(model):
    countries = {"France": "Paris", "Japan": "Tokyo", "Italy": "Rome"}
    questions = [[Message("user", f"What is the capital of {country}?")] for country in countries]
    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(lambda question: ask(model, question), questions))
    assert all(capital in answer for capital, answer in zip(countries.values(), answers, strict=True))


@linux_only
def test_cancel_stops_the_child_working(model):
    trace = Trace()
    pieces = begin_story(model, trace)
    pid = model.pid
    trace.cancelled.set()
    with pytest.raises(Cancelled):
        list(pieces)
    wait_until(lambda: process_state(pid) == "S")
    assert "Paris" in ask(model)
    assert model.pid == pid


def test_a_waiting_caller_can_be_cancelled(model):
    trace = Trace()
    with ThreadPoolExecutor(1) as pool, closing(begin_story(model)):
        waiting = pool.submit(ask, model, CAPITAL, trace)
        wait_until(waiting.running)
        trace.cancelled.set()
        assert isinstance(waiting.exception(timeout=20), Cancelled)


def test_too_long_a_prompt_is_refused(model):
    with pytest.raises(ModelError, match="shorter claim"):
        ask(model, [Message("user", "word " * 3000)])
    assert "Paris" in ask(model)


@linux_only
@pytest.mark.parametrize(("name", "cause"), [("SIGKILL", "memory"), ("SIGILL", "illegal instruction")])
def test_a_death_is_explained_and_the_next_call_works(model, name, cause):
    pieces = begin_story(model)
    os.kill(model.pid, getattr(signal, name))
    with pytest.raises(ModelError, match=cause):
        list(pieces)
    assert "Paris" in ask(model)


@linux_only
def test_a_death_while_idle_goes_unnoticed(model):
    model.load(Trace())
    os.kill(model.pid, signal.SIGKILL)
    wait_until(lambda: model.pid is None)
    assert "Paris" in ask(model)


@linux_only
def test_a_hung_child_is_replaced(model, monkeypatch):
    model.load(Trace())
    hung = model.pid
    os.kill(hung, signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setattr(client, "STALL_SECONDS", 0.3)
        with pytest.raises(ModelError, match="did not respond"):
            ask(model)
    assert process_state(hung) == "Z"
    assert "Paris" in ask(model)


def test_closing_ends_a_reply(model):
    pieces = begin_story(model)
    model.close()
    with pytest.raises(ModelError, match="shut down"):
        list(pieces)
    assert model.pid is None


@linux_only
def test_the_child_dies_with_its_parent(tiny_gguf):
    program = (
        "import pathlib, sys; from whosays.models.gguf.client import GgufModel, Trace;"
        "model = GgufModel(pathlib.Path(sys.argv[1]), 1); model.load(Trace());"
        "print(model.pid, 'llama_cpp' in sys.modules, flush=True); input()"
    )
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", program, tiny_gguf], stdin=pipe, stdout=pipe) as parent:
        child, parent_imported_llama = parent.stdout.readline().split()
        assert process_state(int(child)) != "Z"
        parent.kill()
    wait_until(lambda: process_state(int(child)) == "Z")
    assert parent_imported_llama == b"False"


@pytest.mark.parametrize("kept", [0, 200, -5000])
def test_a_truncated_file_is_named_and_a_mended_one_loads(tiny_gguf, kept):
    whole = tiny_gguf.read_bytes()
    tiny_gguf.write_bytes(whole[:kept])
    with closing(GgufModel(tiny_gguf, threads=1)) as model:
        with pytest.raises(ModelError, match=r"truncated or damaged.*whosays models"):
            model.load(Trace())
        tiny_gguf.write_bytes(whole)
        assert ask(model)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ModelError, match="there is no file"):
        GgufModel(tmp_path / "gone.gguf").load(Trace())


def test_a_model_without_a_chat_template_is_refused(tmp_path):
    with pytest.raises(ModelError, match="no chat template"):
        GgufModel(write_tiny_llama(tmp_path / "base.gguf", template=None)).load(Trace())


def test_a_failed_allocation_is_named():
    log = ["ggml_backend_cpu_buffer_type_alloc_buffer: failed to allocate buffer of size 402653184"]
    assert "not enough memory" in explain_exit(1, log)
