"""The child process behind `GgufModel`: it holds the model and writes one reply at a time."""

import codecs
import ctypes
import os
import re
import sys
from collections.abc import Callable, Iterator

import llama_cpp
import numpy as np

from whosays.errors import ModelError
from whosays.models.gguf import TUNED_MARK
from whosays.models.gguf.chat import ChatTokeniser
from whosays.models.gguf.cores import physical_cores
from whosays.models.gguf.inbox import Inbox
from whosays.models.gguf.process import connect_to_parent
from whosays.models.interfaces import Message

# The cache of a 1.7B model takes 0.2 MB a token.
CONTEXT_TOKENS = 2048
# The most work that a pause throws away, or that a cancel waits for where a step cannot be interrupted.
_CHUNK_TOKENS = 32
_GGML_LOG_ERROR = 4


class Writer:
    """Decodes greedily: a reason should be the likeliest reading of its evidence, not a creative one."""

    def __init__(
        self, path: str, threads: int, on_gpu: bool = False, wants_a_halt: Callable[[], bool] = lambda: False
    ) -> None:
        self._llama = llama_cpp.Llama(
            path,
            n_ctx=CONTEXT_TOKENS,
            n_batch=_CHUNK_TOKENS,
            n_threads=threads or physical_cores(),
            n_threads_batch=threads or physical_cores(),
            n_gpu_layers=-1 if on_gpu else 0,
            offload_kqv=on_gpu,
            op_offload=on_gpu,
            # For the CPU the weights are copied into another layout, and mapped they would be held twice.
            use_mmap=on_gpu,
            verbose=False,
        )
        self._wants_a_halt = wants_a_halt
        self._halted = False
        self._halt_callback = llama_cpp.ggml_abort_callback(self._halt_if_wanted)
        model = self._llama.model
        # A recurrent model cannot undo half a step.
        if not (
            on_gpu or llama_cpp.llama_model_is_recurrent(model) or llama_cpp.llama_model_is_hybrid(model)
        ):
            llama_cpp.llama_set_abort_callback(self._llama.ctx, self._halt_callback, ctypes.c_void_p())
        if on_gpu:
            # A driver or a card that is not up to it often shows only at the first step.
            self._llama.eval([0])
        self._chat = ChatTokeniser(self._llama)
        self.tuned = self._llama.metadata.get("general.finetune") == TUNED_MARK

    def reply(self, messages: list[Message], prefill: str, max_tokens: int) -> Iterator[str]:
        """Yield after every step of work: a piece of the reply, or "" for a prompt's chunk or a halt."""
        prompt = self._chat.tokens(messages, prefill)
        if len(prompt) + max_tokens > CONTEXT_TOKENS:
            raise ModelError(
                f"the claim and its evidence take {len(prompt)} tokens, and there is room for "
                f"{CONTEXT_TOKENS - max_tokens}. Check a shorter claim."
            )
        for start in range(self._keep_shared_prefix(prompt), len(prompt), _CHUNK_TOKENS):
            yield from self._read(prompt[start : start + _CHUNK_TOKENS])
            yield ""

        vocab = llama_cpp.llama_model_get_vocab(self._llama.model)
        assert vocab
        # A character may be spread over several tokens.
        decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        # Llama.detokenize fails on a token of more than 32 bytes.
        piece = ctypes.create_string_buffer(1024)
        for _ in range(max_tokens):
            logits = llama_cpp.llama_get_logits_ith(self._llama.ctx, -1)
            token = int(np.ctypeslib.as_array(logits, (self._llama.n_vocab(),)).argmax())
            if llama_cpp.llama_vocab_is_eog(vocab, token):
                return
            length = llama_cpp.llama_token_to_piece(vocab, token, piece, len(piece), 0, False)
            yield decoder.decode(piece.raw[: max(length, 0)])
            yield from self._read([token])

    def _read(self, tokens: list[int]) -> Iterator[str]:
        """Take one step. If it is halted part of the way, yield "", and then take it again."""
        while True:
            self._halted = False
            try:
                self._llama.eval(tokens)
                return
            except RuntimeError:
                if not self._halted:
                    raise
            yield ""

    def _halt_if_wanted(self, _: object) -> bool:
        self._halted = self._halted or self._wants_a_halt()
        return self._halted

    def _keep_shared_prefix(self, prompt: list[int]) -> int:
        """Cut the cache back to what it shares with `prompt`. The last token is read anew, for its logits."""
        cached = self._llama.input_ids[: self._llama.n_tokens].tolist()
        shared = self._llama.longest_token_prefix(cached, prompt[:-1])
        memory = llama_cpp.llama_get_memory(self._llama.ctx)
        if memory and llama_cpp.llama_memory_seq_rm(memory, 0, shared, -1):
            self._llama.n_tokens = shared
        else:
            # Recurrent models cannot go back.
            self._llama.reset()  # type: ignore[no-untyped-call]
        return self._llama.n_tokens


def _gpu_backend() -> str:
    """Its description runs "CUDA : ARCHS = 890 | CPU : AVX2 = 1 | "."""
    names = re.findall(r"(\w+) : ", llama_cpp.llama_print_system_info().decode(errors="replace"))
    return " and ".join(name for name in names if name not in ("CPU", "BLAS")) or "GPU backend"


def main(path: str, threads: str, device: str = "any") -> None:
    inbox = Inbox()
    send = connect_to_parent(inbox.receive)

    # While it loads quietly, llama-cpp-python sends stderr nowhere, and with it the reason why a load failed.
    stderr = os.dup(2)
    log_errors = llama_cpp.llama_log_callback(
        lambda level, text, _: os.write(stderr, text) if level == _GGML_LOG_ERROR else None
    )
    llama_cpp.llama_log_set(log_errors, ctypes.c_void_p())
    on_gpu = device == "any" and llama_cpp.llama_supports_gpu_offload()
    if on_gpu:
        send({"kind": "trying_gpu"})
    try:
        writer = Writer(path, int(threads), on_gpu, inbox.wants_a_halt)
    except ModelError as error:
        send({"kind": "error", "message": str(error)})
        return
    send({"kind": "ready", "tuned": writer.tuned, "gpu": _gpu_backend() if on_gpu else ""})

    while True:
        request = inbox.next_request()
        if request["kind"] == "stop":
            continue
        job = request["job"]
        messages = [Message(**message) for message in request["messages"]]
        try:
            for text in writer.reply(messages, request["prefill"], request["max_tokens"]):
                send({"kind": "piece", "job": job, "text": text})
                inbox.wait_while_paused()
                if inbox.is_superseded():
                    break
            send({"kind": "done", "job": job})
        except ModelError as error:
            send({"kind": "error", "job": job, "message": str(error)})


if __name__ == "__main__":
    main(*sys.argv[1:])
