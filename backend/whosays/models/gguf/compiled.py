"""llama-cpp-python, behind the three routes of llama.cpp's server that whosays uses.

Its own server needs six more packages, takes no tokens for a prompt, and cannot stop while it reads one.
The daemon never imports this.
"""

import codecs
import ctypes
import json
import os
import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

import llama_cpp
import numpy as np

from whosays.models.gguf.runtimes import CONTEXT_TOKENS, HOST, STEP_TOKENS, Job
from whosays.models.interfaces import Floats

_GGML_LOG_ERROR = 4


def description() -> str:
    """It runs "CUDA : ARCHS = 890 | CPU : AVX2 = 1 | "."""
    return str(llama_cpp.llama_print_system_info().decode(errors="replace"))


def gpu_backend() -> str:
    if not llama_cpp.llama_supports_gpu_offload():
        return ""
    names = re.findall(r"(\w+) : ", description())
    return " and ".join(name for name in names if name not in ("CPU", "BLAS")) or "GPU backend"


@contextmanager
def serving(job: Job, on_gpu: bool) -> Iterator[str]:
    # While it loads quietly, llama-cpp-python sends stderr nowhere, and with it the reason why a load failed.
    stderr = os.dup(2)
    log_errors = llama_cpp.llama_log_callback(
        lambda level, text, _: os.write(stderr, text) if level == _GGML_LOG_ERROR else None
    )
    llama_cpp.llama_log_set(log_errors, ctypes.c_void_p())
    with _Server(job, on_gpu) as server:
        threading.Thread(target=server.serve_forever, args=(None,), daemon=True).start()
        yield f"http://{HOST}:{server.server_address[1]}"


class _Server(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, job: Job, on_gpu: bool) -> None:
        self.key = job.key
        self.turn = threading.Lock()
        self.llama = llama_cpp.Llama(
            str(job.path),
            n_ctx=CONTEXT_TOKENS,
            n_batch=STEP_TOKENS,
            n_threads=job.threads,
            n_threads_batch=job.threads,
            n_gpu_layers=-1 if on_gpu else 0,
            offload_kqv=on_gpu,
            op_offload=on_gpu,
            use_mmap=on_gpu,
            verbose=False,
        )
        if on_gpu:
            self.llama.eval([0])
        super().__init__((HOST, 0), _Handler)

    def complete(self, prompt: list[int], max_tokens: int) -> Iterator[str]:
        """Yield after every step: "" for a part of the prompt, and then the likeliest token's text."""
        llama = self.llama
        yield from self._read(prompt)
        vocab = llama_cpp.llama_model_get_vocab(llama.model)
        assert vocab
        # A character may be spread over several tokens.
        decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        for _ in range(max_tokens):
            token = int(self._logits().argmax())
            if llama_cpp.llama_vocab_is_eog(vocab, token):
                return
            yield decoder.decode(self._piece(token))
            llama.eval([token])

    def likeliest(self, prompt: list[int], count: int) -> list[dict[str, object]]:
        list(self._read(prompt))
        logs = self._logits() - np.logaddexp.reduce(self._logits())
        return [
            {"token": self._piece(int(token)).decode(errors="replace"), "logprob": float(logs[token])}
            for token in np.argsort(-logs)[:count]
        ]

    def _read(self, prompt: list[int]) -> Iterator[str]:
        for start in range(self._keep_shared_prefix(prompt), len(prompt), STEP_TOKENS):
            self.llama.eval(prompt[start : start + STEP_TOKENS])
            yield ""

    def _logits(self) -> Floats:
        logits = llama_cpp.llama_get_logits_ith(self.llama.ctx, -1)
        return np.ctypeslib.as_array(logits, (self.llama.n_vocab(),))

    def _piece(self, token: int) -> bytes:
        # Llama.detokenize fails on a token of more than 32 bytes.
        piece = ctypes.create_string_buffer(1024)
        vocab = llama_cpp.llama_model_get_vocab(self.llama.model)
        assert vocab
        length = llama_cpp.llama_token_to_piece(vocab, token, piece, len(piece), 0, False)
        return piece.raw[: max(length, 0)]

    def _keep_shared_prefix(self, prompt: list[int]) -> int:
        """Cut the cache back to what it shares with `prompt`. The last token is read anew, for its logits."""
        llama = self.llama
        shared = llama.longest_token_prefix(llama.input_ids[: llama.n_tokens].tolist(), prompt[:-1])
        memory = llama_cpp.llama_get_memory(llama.ctx)
        if memory and llama_cpp.llama_memory_seq_rm(memory, 0, shared, -1):
            llama.n_tokens = shared
        else:
            # Recurrent models cannot go back.
            llama.reset()  # type: ignore[no-untyped-call, unused-ignore]
        return int(llama.n_tokens)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        server, given = self.server, self.headers.get("Authorization", "")
        if not secrets.compare_digest(given.encode(), f"Bearer {server.key}".encode()):
            self.send_error(HTTPStatus.UNAUTHORIZED)
            return
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response_only(HTTPStatus.OK)
        self.end_headers()
        if self.path == "/tokenize":
            tokens = server.llama.tokenize(body["content"].encode(), body["add_special"], special=False)
            self.wfile.write(json.dumps({"tokens": tokens}).encode())
            return
        if self.path == "/completion":
            with server.turn:
                step = {"top_logprobs": server.likeliest(body["prompt"], body["n_probs"])}
            self.wfile.write(json.dumps({"completion_probabilities": [step]}).encode())
            return
        # A client that has hung up makes a write fail, which ends the work.
        with server.turn, suppress(ConnectionError):
            for text in server.complete(body["prompt"], body["max_tokens"]):
                self.wfile.write(f"data: {json.dumps({'choices': [{'text': text}]})}\n\n".encode())
            self.wfile.write(b"data: [DONE]\n\n")
