"""Chat turns for a server whose template and tokeniser are unknown, and the start of what it writes."""

import re
from collections.abc import Iterator, Sequence

from whosays.models.interfaces import Message

# Servers look for control tokens in content too. The common ones are taken out.
_MARKER = re.compile(
    r"<[|｜][^<>\s]{1,60}>|<[^<>\s]{1,60}[|｜]>|<</?SYS>>|\[/?INST\]"
    r"|</?(?:s|bos|eos|think|(?:start|end)_of_\w+|tool_\w+)>",
    re.IGNORECASE,
)
# Whatever else could be one gets a space after its bracket, and so stays text. "[1]" and "<5" are left alone.
_BRACKET = re.compile(r"<(?=[^\s\d=])|\[(?=/|\w{0,40}[A-Z_]\w{0,40}\])")
_THOUGHT, _THOUGHT_END = "<think>", "</think>"
_CAPITALISED_BY_PLACE = re.compile(r"(?:The|A|An|It|Its|He|She|They|This|That|There|In|On|At) ")
_LONGEST_SUCH_WORD = len("There ")


def as_text(content: str) -> str:
    return _BRACKET.sub(r"\g<0> ", _MARKER.sub(" ", content)).strip()


def full_request(messages: Sequence[Message], prefill: str) -> dict[str, object]:
    """Uses what llama-server, Ollama and vLLM add to OpenAI's API. Each ignores the others' keys."""
    turns = [*messages, Message("assistant", prefill)] if prefill else messages
    continuing = {"continue_final_message": True, "add_generation_prompt": False} if prefill else {}
    return {"messages": _listed(turns), "chat_template_kwargs": {"enable_thinking": False}, **continuing}


def plain_request(messages: Sequence[Message], prefill: str) -> dict[str, object]:
    """For a server that refuses the full one: no added keys, no system turn, and `prefill` asked for."""
    turns = list(messages)
    if len(turns) > 1 and turns[0].role == "system":
        turns[:2] = [Message("user", f"{turns[0].content}\n\n{turns[1].content}")]
    if prefill:
        turns[-1] = Message(turns[-1].role, f'{turns[-1].content}\nBegin your reply with "{prefill}".')
    return {"messages": _listed(turns)}


def without_thought(pieces: Iterator[str]) -> Iterator[str]:
    """Drop the thought with which some models open, where the server leaves it in the text."""
    start = _read_past(_THOUGHT, pieces)
    if start.lstrip().startswith(_THOUGHT):
        while _THOUGHT_END not in start and (piece := next(pieces, None)) is not None:
            start += piece
        start = _read_past("", pieces, start.partition(_THOUGHT_END)[2]).lstrip()
    if start.strip():
        yield start
        yield from pieces


def following(prefill: str, pieces: Iterator[str]) -> Iterator[str]:
    """Yield what follows `prefill`, whether the server repeats it, continues it, or starts a new turn."""
    start = _read_past(prefill, pieces) if prefill else ""
    if start.lstrip().startswith(prefill):
        start = start.lstrip().removeprefix(prefill)
    elif start[:1].isalnum() or start.startswith(("[", '"', "“")):
        # A new turn, or a continuation that lost its space. Either is joined on as the sentence's rest.
        while len(start) < _LONGEST_SUCH_WORD and (piece := next(pieces, None)) is not None:
            start += piece
        if _CAPITALISED_BY_PLACE.match(start) and not prefill.rstrip().endswith((".", "!", "?")):
            start = start[0].lower() + start[1:]
        start = start if prefill[-1].isspace() else f" {start}"
    if start:
        yield start
    yield from pieces


def _read_past(opening: str, pieces: Iterator[str], start: str = "") -> str:
    """Read until it is clear whether the text starts with `opening`, and return what was read."""
    while opening.startswith(start.lstrip()) and (piece := next(pieces, None)) is not None:
        start += piece
    return start


def _listed(turns: Sequence[Message]) -> list[dict[str, str]]:
    return [{"role": turn.role, "content": as_text(turn.content)} for turn in turns]
