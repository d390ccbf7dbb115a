"""Completions of a prompt that is given as tokens, from the llama.cpp server that whosays itself starts."""

import json
import math
import time
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from typing import Any

from whosays.models.served.call import calling
from whosays.models.served.replies import streamed_steps

# Seconds of silence after which the server counts as hung. At work it reports every token or few dozen.
STALL_SECONDS = 60.0
# A reason should be the likeliest reading of its evidence, whatever sampling the file suggests.
_GREEDY = {"temperature": 0, "samplers": ["top_k"], "top_k": 1}
_LIKELIEST = 20


@dataclass(frozen=True)
class Completions:
    address: str
    key: str = field(repr=False)

    def tokenise(self, text: str, as_prompt: bool) -> list[int]:
        body = {"content": text, "add_special": as_prompt, "parse_special": False}
        return list(self._answer("/tokenize", body)["tokens"])

    def next_tokens(self, prompt: list[int]) -> dict[str, float]:
        body = {"prompt": prompt, "n_predict": 1, "n_probs": _LIKELIEST}
        steps = self._answer("/completion", body | _GREEDY).get("completion_probabilities", ())
        return {each["token"]: math.exp(each["logprob"]) for step in steps for each in step["top_logprobs"]}

    def _answer(self, route: str, body: Mapping[str, object]) -> Any:
        deadline = time.monotonic() + STALL_SECONDS
        with calling(self.address + route, body, self.key, lambda: deadline) as chunks:
            return json.loads(b"".join(chunks))

    def steps(self, prompt: list[int], max_tokens: int) -> Generator[str, None, None]:
        """Yield "" for each part of the prompt that is read, and then the reply. Closing hangs up."""
        # Only by sending progress does the server notice, within a prompt, that nobody listens.
        body = {"prompt": prompt, "max_tokens": max_tokens, "stream": True, "return_progress": True}
        deadline = time.monotonic() + STALL_SECONDS
        with calling(f"{self.address}/v1/completions", body | _GREEDY, self.key, lambda: deadline) as chunks:
            for text in streamed_steps(chunks, self.key, "text"):
                yield text
                deadline = time.monotonic() + STALL_SECONDS
