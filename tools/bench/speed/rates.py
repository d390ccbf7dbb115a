"""How near each model stage runs to its runtime's bare rate: the same tokens, with nothing around them."""

import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import llama_cpp

from tools.bench.markdown import table
from tools.bench.speed.bench import Bench, body_of
from tools.bench.speed.figures import Figures
from tools.bench.speed.recording import Reply, StageWork, record
from whosays.models.catalogue import CATALOGUE
from whosays.models.gguf.chat import ChatTokeniser
from whosays.models.gguf.client import GgufModel
from whosays.models.gguf.cores import physical_cores
from whosays.models.gguf.worker import CONTEXT_TOKENS
from whosays.models.shelf import GGUF_FILE, Shelf
from whosays.pipeline import Pipeline
from whosays.request_json import request_from_json
from whosays.trace import Trace
from whosays.types import PROFILES

_MOST_CLAIMS = 2


def measure(bench: Bench) -> Figures:
    rows = []
    for profile in PROFILES:
        requests = [request_from_json(body_of(row, profile=profile)) for row in bench.rows[:_MOST_CLAIMS]]
        with (
            tempfile.TemporaryDirectory() as home,
            closing(Pipeline(replace(bench.settings, home=Path(home)))) as pipeline,
        ):
            if profile == "default":
                # A model's first run also reads its weights from the disk.
                for request in requests:
                    pipeline.check(replace(request, reason=False))
            stages = record(pipeline, requests)
            language = pipeline.models.language(Trace())
            on_gpu = isinstance(language, GgufModel) and bool(language.gpu)
        rows += [_row(f"{profile}: {name}", work, bench, on_gpu) for name, work in stages.items()]
    header = ["stage", "tokens", "seconds in a check", "seconds bare", "share of the bare rate"]
    return Figures([], table(header, rows))


def _row(name: str, work: StageWork, bench: Bench, on_gpu: bool) -> list[str]:
    started = time.perf_counter()
    for session, inputs in work.batches:
        session.runtime.run(None, {each: inputs[each] for each in session.input_names})
    bare = time.perf_counter() - started
    encoded = sum(int(inputs["attention_mask"].sum()) for _, inputs in work.batches)
    tokens = [f"{encoded:,} encoded"] if encoded else []
    if work.replies:
        seconds, read, written = _bare_replies(work.replies, bench, on_gpu)
        bare += seconds
        tokens += [f"{read:,} read", f"{written:,} written"]
    return [name, ", ".join(tokens), f"{work.seconds:.2f}", f"{bare:.2f}", f"{bare / work.seconds:.0%}"]


def _bare_replies(replies: Sequence[Reply], bench: Bench, on_gpu: bool) -> tuple[float, int, int]:
    """Return the seconds, and the tokens read and written. It too keeps what prompts have in common."""
    settings = bench.settings
    model = CATALOGUE.get(settings.reasoner)
    path = Shelf(settings.models, model).ready / GGUF_FILE if model else Path(settings.reasoner)
    threads = settings.threads or physical_cores()
    llama = llama_cpp.Llama(
        str(path),
        n_ctx=CONTEXT_TOKENS,
        n_threads=threads,
        n_threads_batch=threads,
        n_gpu_layers=-1 if on_gpu else 0,
        use_mmap=False,
        verbose=False,
    )
    seconds, read, written = 0.0, 0, 0
    with closing(llama):
        chat = ChatTokeniser(llama)
        for reply in replies:
            prompt = chat.tokens(reply.messages, reply.prefill)
            answer = llama.tokenize(reply.text.encode(), add_bos=False)
            cached = llama.input_ids[: llama.n_tokens].tolist()
            llama.n_tokens = shared = llama.longest_token_prefix(cached, prompt[:-1])
            started = time.perf_counter()
            for step in (prompt[shared:], *([token] for token in answer)):
                llama.eval(step)
                # A GPU has not finished until its result is asked for.
                llama_cpp.llama_get_logits_ith(llama.ctx, -1)
            seconds += time.perf_counter() - started
            read, written = read + len(prompt) - shared, written + len(answer)
    return seconds, read, written
