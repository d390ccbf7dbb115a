"""The child process behind `GgufModel`: it holds the model and writes one reply at a time."""

import codecs
import ctypes
import os
import queue
import sys
from collections.abc import Iterator

import llama_cpp
import numpy as np

from whosays.errors import ModelError
from whosays.models.gguf.chat import ChatTokeniser
from whosays.models.gguf.process import Event, connect_to_parent
from whosays.models.interfaces import Message

# The default model's cache takes 0.2 MB a token.
CONTEXT_TOKENS = 2048
# llama.cpp cannot be interrupted within a call, so this is how much work a cancel may have to wait for.
_CHUNK_TOKENS = 32
_GGML_LOG_ERROR = 4


class Writer:
    """Decodes greedily: a reason should be the likeliest reading of its evidence, not a creative one."""

    def __init__(self, path: str, threads: int) -> None:
        self._llama = llama_cpp.Llama(
            path,
            n_ctx=CONTEXT_TOKENS,
            n_batch=_CHUNK_TOKENS,
            n_threads=threads or None,
            n_threads_batch=threads or None,
            verbose=False,
        )
        self._chat = ChatTokeniser(self._llama)

    def reply(self, messages: list[Message], prefill: str, max_tokens: int) -> Iterator[str]:
        """Yield after every step of work: a piece of the reply, or "" while the prompt is read."""
        prompt = self._chat.tokens(messages, prefill)
        if len(prompt) + max_tokens > CONTEXT_TOKENS:
            raise ModelError(
                f"the claim and its evidence take {len(prompt)} tokens, and there is room for "
                f"{CONTEXT_TOKENS - max_tokens}. Check a shorter claim."
            )
        for start in range(self._keep_shared_prefix(prompt), len(prompt), _CHUNK_TOKENS):
            self._llama.eval(prompt[start : start + _CHUNK_TOKENS])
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
            self._llama.eval([token])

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


def main(path: str, threads: str) -> None:
    requests: queue.SimpleQueue[Event] = queue.SimpleQueue()
    send = connect_to_parent(requests.put)

    # While it loads quietly, llama-cpp-python sends stderr nowhere, and with it the reason why a load failed.
    stderr = os.dup(2)
    log_errors = llama_cpp.llama_log_callback(
        lambda level, text, _: os.write(stderr, text) if level == _GGML_LOG_ERROR else None
    )
    llama_cpp.llama_log_set(log_errors, ctypes.c_void_p())
    try:
        writer = Writer(path, int(threads))
    except ModelError as error:
        send({"kind": "error", "message": str(error)})
        return
    send({"kind": "ready"})

    while True:
        request = requests.get()
        if request["kind"] == "stop":
            continue
        job = request["job"]
        messages = [Message(**message) for message in request["messages"]]
        try:
            for text in writer.reply(messages, request["prefill"], request["max_tokens"]):
                send({"kind": "piece", "job": job, "text": text})
                # Whatever the parent sends next, it has lost interest in this reply.
                if not requests.empty():
                    break
            send({"kind": "done", "job": job})
        except ModelError as error:
            send({"kind": "error", "job": job, "message": str(error)})


if __name__ == "__main__":
    main(*sys.argv[1:])
