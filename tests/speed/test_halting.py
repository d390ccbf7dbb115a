"""Reasons make way for verdicts, and a cancel reaches work that is under way."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from itertools import count

import pytest

from tests.support.documents import pdf_bytes
from whosays.errors import Cancelled
from whosays.models.catalogue import SMOLLM2_135M
from whosays.models.gguf import inbox
from whosays.models.gguf.client import GgufModel
from whosays.models.gguf.worker import Writer
from whosays.models.interfaces import Message
from whosays.models.shelf import GGUF_FILE
from whosays.rank.cross_encoder import shortlist
from whosays.retrieve import tasks
from whosays.retrieve.files import read_bytes
from whosays.right_of_way import RIGHT_OF_WAY
from whosays.stopping import stopping_with
from whosays.trace import Trace
from whosays.types import CheckRequest, Claim, Document

CAPITAL = [Message("user", "What is the capital of France?")]


@pytest.fixture(scope="module")
def gguf(models):
    return models.pull(SMOLLM2_135M, Trace()) / GGUF_FILE


@pytest.fixture(scope="module")
def language(gguf):
    with closing(GgufModel(gguf, threads=1)) as model:
        model.load(Trace())
        yield model


def ask(model):
    return "".join(model.generate(CAPITAL, max_tokens=7, trace=Trace()))


def test_a_reply_waits_for_a_verdict_and_then_is_the_same(language):
    usual = ask(language)
    with ThreadPoolExecutor(1) as pool:
        with RIGHT_OF_WAY.taken():
            reply = pool.submit(ask, language)
            assert not wait([reply], 1).done
        assert reply.result() == usual


def test_a_verdict_that_needs_the_language_model_does_not_pause_it(language):
    paused = []
    with RIGHT_OF_WAY.taken(), RIGHT_OF_WAY.yielded(paused.append):
        assert "Paris" in ask(language)
        assert paused == [True, False]


def test_a_check_has_the_right_of_way_until_its_verdict(pipeline):
    paused, when_shown = [], []
    request = CheckRequest("Holm has a pier.", documents=(Document("Holm has a pier."),), reason=False)
    with RIGHT_OF_WAY.yielded(paused.append):
        pipeline.check(request, on_update=lambda result: when_shown.append((result.stage, paused[-1])))
    assert [stage for stage, is_paused in when_shown if is_paused] == ["rank", "judge"]
    assert when_shown[-1] == (None, False)


def test_steps_that_are_halted_part_of_the_way_change_no_word(gguf):
    asked, halts = count(), []
    writer = Writer(str(gguf), 1, wants_a_halt=lambda: next(asked) in halts)
    usual = list(writer.reply(CAPITAL, "", 7))
    operators = next(asked)
    list(writer.reply([Message("system", "Forget that.")], "", 1))
    start = next(asked)
    halts += [start + operators * share // 10 for share in (1, 4, 8)]
    halted = list(writer.reply(CAPITAL, "", 7))
    assert "".join(halted) == "".join(usual)
    assert halted.count("") >= 1 + len(halts)


def test_a_pause_that_never_ends_holds_each_reply_only_for_a_while(monkeypatch):
    monkeypatch.setattr(inbox, "MAX_PAUSE_SECONDS", 0.01)
    box = inbox.Inbox()
    box.receive({"kind": "pause", "paused": True})
    for _ in range(2):
        box.receive({"kind": "generate"})
        box.next_request()
        assert box.wants_a_halt()
        box.wait_while_paused()
        assert not box.wants_a_halt()


def test_a_cancel_stops_an_encoder_within_its_one_batch(models, monkeypatch):
    trace = Trace()
    judge = models.entailment(trace)
    runtime = judge._session.runtime
    real = runtime.run

    def cancelled_once_begun(outputs, feed, options):
        trace.cancelled.set()
        while not options.terminate:
            threading.Event().wait(0.01)
        return real(outputs, feed, options)

    with monkeypatch.context() as patch, stopping_with(trace):
        patch.setattr(runtime, "run", cancelled_once_begun)
        with pytest.raises(Cancelled):
            judge.predict([("Holm has a pier.", "Holm has a pier.")])
    assert judge.predict([("Holm has a pier.", "Holm has a pier.")]).argmax() == 0


@pytest.mark.parametrize(
    "work",
    [
        lambda: shortlist(Claim("A pier."), [Document("Holm has a pier.")]),
        lambda: read_bytes(pdf_bytes("Holm has a pier."), "holm.pdf"),
        lambda: read_bytes(b"<html><body><p>Holm has a pier.</p></body></html>", "holm.html"),
    ],
    ids=["index", "pdf", "html"],
)
def test_a_cancel_reaches_work_on_other_threads(work):
    trace = Trace()
    trace.cancelled.set()
    with stopping_with(trace):
        assert isinstance(tasks.start(work).exception(), Cancelled)
    assert work()
