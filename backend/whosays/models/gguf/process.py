"""Child processes for llama.cpp, which may crash, hang or print. They talk in lines of JSON."""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from typing import Any

from whosays.errors import ModelError

Event = dict[str, Any]

# POSIX signals come as negative exit codes; Windows has status codes of its own.
_ILLEGAL_INSTRUCTION = (-signal.SIGILL, 0xC000001D)
_KILLED, _BUS_ERROR = -9, -10 if sys.platform == "darwin" else -7
_MEMORY_SIGNS = ("memoryerror", "bad_alloc", "failed to allocate", "cannot allocate", "out of memory")
_DAMAGE_SIGNS = ("not within the file bounds", "failed to read", "invalid magic", "unexpectedly reached end")
_SMALLER_MODEL = "Close other programs, or choose a smaller model from `whosays models list`."


class Child:
    """The parent's end of `python -m MODULE ARGUMENTS`, where the module calls `connect_to_parent`."""

    def __init__(self, module: str, *arguments: str) -> None:
        try:
            self._process = subprocess.Popen(
                # -P: a `gguf.py` or `json.py` in the reader's working folder must not be imported.
                [sys.executable, "-P", "-m", module, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        except OSError as error:
            raise ModelError(
                f"Could not start a process for the reasoner: {error}. {_SMALLER_MODEL}"
            ) from error
        self.pid = self._process.pid
        self._events: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self._log: deque[str] = deque(maxlen=50)
        self._log_reader = threading.Thread(target=self._read_log, name="gguf-log", daemon=True)
        self._log_reader.start()
        threading.Thread(target=self._read_events, name="gguf-events", daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, event: Event) -> None:
        """A child that has died is not reported here, but by the `exited` event."""
        assert self._process.stdin
        with contextlib.suppress(OSError, ValueError):
            self._process.stdin.write(json.dumps(event).encode() + b"\n")
            self._process.stdin.flush()

    def receive(self, timeout: float | None = None) -> Event | None:
        """Return the next event, or None after `timeout`. The last one is `{"kind": "exited"}`."""
        try:
            return self._events.get(timeout=timeout)
        except queue.Empty:
            return None

    def stop(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._process.stdin.close()

    def cause_of_exit(self) -> str:
        """Say why the child ended and what to do about it. Call it after the `exited` event."""
        self._log_reader.join()
        return explain_exit(self._process.wait(), list(self._log))

    def _read_events(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                # A child that is killed while it writes leaves half a line.
                with contextlib.suppress(ValueError):
                    self._events.put(json.loads(line))
        self._process.wait()
        self._events.put({"kind": "exited"})

    def _read_log(self) -> None:
        assert self._process.stderr
        with self._process.stderr as lines:
            self._log.extend(text for line in lines if (text := line.decode(errors="replace").strip()))


def explain_exit(code: int, log: list[str]) -> str:
    said = "\n".join(log).lower()
    if code in _ILLEGAL_INSTRUCTION:
        return (
            "llama.cpp was built for another processor (illegal instruction). Build it for this one with "
            "`pip install --force-reinstall --no-cache-dir --no-binary llama-cpp-python llama-cpp-python`."
        )
    if any(sign in said for sign in _MEMORY_SIGNS):
        return f"there is not enough memory. {_SMALLER_MODEL}"
    if code == _KILLED:
        return f"its process was killed, most often for want of memory. {_SMALLER_MODEL}"
    if "no space left" in said:
        return "the disk is full. Free some space and try again."
    if code == _BUS_ERROR or any(sign in said for sign in _DAMAGE_SIGNS):
        return "the file is truncated or damaged. Delete it and fetch it again with `whosays models pull`."
    detail = next((line for line in log if "error loading model" in line), log[-1] if log else "no message")
    detail = "".join(filter(str.isprintable, detail))[:200]
    return f"{detail} (exit code {code}). Try again, or choose another model with `whosays models use`."


def connect_to_parent(on_event: Callable[[Event], None]) -> Callable[[Event], None]:
    """In the child: pass the parent's events to `on_event`, end when the parent does, and return `send`."""
    # Ctrl-C reaches the whole process group, and what happens then is the parent's decision.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Private copies, so that nothing that a library prints can land among the events.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def listen() -> None:
        try:
            for line in incoming:
                on_event(json.loads(line))
        finally:
            # The pipe closes however the parent ends, `kill -9` included.
            os._exit(1)

    def send(event: Event) -> None:
        outgoing.write(json.dumps(event).encode() + b"\n")
        outgoing.flush()

    threading.Thread(target=listen, daemon=True).start()
    return send
