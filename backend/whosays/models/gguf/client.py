"""A GGUF language model in a child process, so that its crash, hang or memory is not the daemon's."""

import secrets
import threading
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from whosays.errors import ModelError
from whosays.models.gguf import completions
from whosays.models.gguf.chat import ChatFormat
from whosays.models.gguf.cores import physical_cores
from whosays.models.gguf.exits import explain_exit
from whosays.models.gguf.header import Header
from whosays.models.gguf.runtimes import CONTEXT_TOKENS, Job, installed_runtimes
from whosays.models.interfaces import Message
from whosays.models.served.replies import Failed
from whosays.runtime.cancelling import holding, raise_if_cancelled
from whosays.runtime.child import Child
from whosays.runtime.right_of_way import RIGHT_OF_WAY
from whosays.runtime.trace import Trace

LOAD_SECONDS = 180.0
# The most that one reply waits for verdicts, so that a long scan cannot starve it.
MAX_WAIT_SECONDS = 10.0
# A dying process closes its sockets a moment before it has an exit code.
_DYING_SECONDS = 1.0
_SHUT_DOWN = "it was shut down. Try again."


@dataclass
class _Server:
    child: Child
    key: str = field(repr=False)
    trying_gpu: bool = False
    # Both are known once it has loaded.
    address: str = ""
    chat: ChatFormat | None = None


class GgufModel:
    """A `LanguageModel` and a `ScoringModel`. The child starts on first use, and again after it ends."""

    def __init__(self, path: Path, threads: int = 0, runtime: str = "") -> None:
        self.runtime = runtime or installed_runtimes()[0]
        self._path = path
        self._threads = threads or physical_cores()
        # Held for a whole load or reply. `_swap` guards only `_server`, so `close` never waits for those.
        self._turn = threading.Lock()
        self._swap = threading.Lock()
        self._server: _Server | None = None
        # Known once it has loaded.
        self.tuned = False
        # The name of llama.cpp's backend, where it runs on a GPU.
        self.gpu = ""
        self.gpu_failed = False

    @property
    def pid(self) -> int | None:
        """The child's process id, while there is one."""
        server = self._server
        return server.child.pid if server and server.child.alive else None

    def load(self) -> None:
        # A loaded model answers at once, even while it writes for someone else.
        if not ((server := self._server) and server.address and server.child.alive):
            with holding(self._turn):
                self._loaded()

    def generate(
        self, messages: Sequence[Message], *, max_tokens: int, trace: Trace, prefill: str = ""
    ) -> Generator[str, None, None]:
        # A reply that is itself a verdict makes way for no other: resumed, it might read differently.
        patience = 0.0 if RIGHT_OF_WAY.give_up() else MAX_WAIT_SECONDS
        with self._asking() as server:
            yield from self._reply(server, messages, prefill, max_tokens, patience)

    def next_tokens(self, messages: Sequence[Message], prefill: str) -> dict[str, float]:
        with self._asking() as server:
            assert server.chat
            client = completions.Completions(server.address, server.key)
            return client.next_tokens(server.chat.tokens(client.tokenise, messages, prefill))

    @contextmanager
    def _asking(self) -> Iterator[_Server]:
        with holding(self._turn):
            server = self._loaded()
            try:
                yield server
            except TimeoutError:
                self.close()
                raise self._error("could not answer", _silent_for(completions.STALL_SECONDS)) from None
            except ModelError as error:
                raise self._error("could not answer", str(error)) from None
            except Failed as failure:
                raise self._error("stopped", self._cause(server, failure)) from None

    def close(self) -> None:
        with self._swap:
            server, self._server = self._server, None
        if server:
            server.child.stop()

    def _reply(
        self, server: _Server, messages: Sequence[Message], start: str, max_tokens: int, patience: float
    ) -> Iterator[str]:
        """To make way for a verdict it hangs up, and later asks for the rest. The server keeps its place."""
        assert server.chat
        client = completions.Completions(server.address, server.key)
        while max_tokens > 0:
            patience -= RIGHT_OF_WAY.wait(patience)
            prompt = server.chat.tokens(client.tokenise, messages, start)
            if len(prompt) + max_tokens > CONTEXT_TOKENS:
                raise ModelError(
                    f"the claim and its evidence take {len(prompt)} tokens, and there is room for "
                    f"{CONTEXT_TOKENS - max_tokens}. Check a shorter claim."
                )
            with closing(client.steps(prompt, max_tokens)) as steps:
                for piece in steps:
                    if piece:
                        start, max_tokens = start + piece, max_tokens - 1
                        raise_if_cancelled()
                        yield piece
                    # A prompt cannot end in a space, so that is no place to stop.
                    if patience > 0 and RIGHT_OF_WAY.is_taken and not start[-1:].isspace():
                        break
                else:
                    return

    def _cause(self, server: _Server, failure: Failed) -> str:
        if server is not self._server:
            return _SHUT_DOWN
        if server.child.ends_within(_DYING_SECONDS):
            return explain_exit(*server.child.outcome())
        self.close()
        return f"{failure.cause}. It restarts with the next check."

    def _loaded(self) -> _Server:
        """A cancelled load carries on in the child, for the next caller."""
        server = self._started()
        try:
            while not server.address:
                match server.child.receive(LOAD_SECONDS):
                    case {"kind": "silent"}:
                        raise ModelError(_silent_for(LOAD_SECONDS))
                    case {"kind": "trying_gpu"}:
                        server.trying_gpu = True
                    case {"kind": "ready", "address": address, "gpu": gpu, "header": fields}:
                        header = Header(**fields)
                        self.tuned, self.gpu = header.tuned, gpu
                        server.chat, server.address = ChatFormat(header), address
                    case {"kind": "error", "message": message}:
                        raise ModelError(message)
                    case {"kind": "exited"}:
                        if server is not self._server:
                            raise ModelError(_SHUT_DOWN)
                        if not server.trying_gpu:
                            raise ModelError(explain_exit(*server.child.outcome()))
                        self.gpu_failed = True
                        server = self._started()
        except ModelError as error:
            self.close()
            raise self._error("could not load", str(error)) from None
        return server

    def _started(self) -> _Server:
        with self._swap:
            if not (self._server and self._server.child.alive):
                if not self._path.is_file():
                    cause = f"there is no file {self._path}. Run `whosays models pull`, or correct the path."
                    raise self._error("could not load", cause)
                job = Job(self.runtime, self._path, self._threads, not self.gpu_failed, secrets.token_hex())
                self._server = _Server(Child("whosays.models.gguf.server", job), job.key)
            return self._server

    def _error(self, failure: str, cause: str) -> ModelError:
        return ModelError(f"The reasoner {self._path.name} {failure}: {cause}")


def _silent_for(seconds: float) -> str:
    return (
        f"it did not respond for {seconds:g} seconds. It restarts with the next check; "
        "if this recurs, choose a smaller model with `whosays models use`."
    )
