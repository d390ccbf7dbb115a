"""The parity gate for a GGUF file: the same tokens as transformers, and nearly the same logits.

python -m tools.convert.gguf_parity MODEL_DIR GGUF
"""

import argparse
import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

import llama_cpp
import numpy as np
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from whosays.errors import ModelError
from whosays.models.gguf.chat import ChatTokeniser
from whosays.models.interfaces import Message

TEXTS = (
    "The bridge, opened on 19 March 1932, carries 160,000 vehicles a day [1].",
    "Zoë's café in São Paulo doesn't charge €3.50 — it's “free”.",
    "東京は日本の首都です。 Привет! 🙂",
    "Two  spaces,\ta tab\n\nand blank lines.",
)
CHATS = (
    (Message("user", TEXTS[1]),),
    (
        Message("system", "Answer from the source alone."),
        Message("user", f"{TEXTS[0]}\nWhen did the bridge open?"),
        Message("assistant", "It opened in 1932, long after the harbour was first surveyed."),
        Message("user", "And how many vehicles cross it?"),
    ),
)

# The most that the mean KL divergence of the next-token distributions may be, in nats.
_KL_LIMITS = {
    llama_cpp.LLAMA_FTYPE_ALL_F32: 0.002,
    llama_cpp.LLAMA_FTYPE_MOSTLY_F16: 0.002,
    llama_cpp.LLAMA_FTYPE_MOSTLY_BF16: 0.002,
    llama_cpp.LLAMA_FTYPE_MOSTLY_Q8_0: 0.03,
}
_KL_LIMIT_FEWER_BITS = 0.6


def check_gguf(model_dir: Path, gguf_path: Path) -> list[str]:
    """Return the ways in which `gguf_path` differs from the model in `model_dir`. None is a pass."""
    tokenizer = AutoTokenizer.from_pretrained(model_dir)  # type: ignore[no-untyped-call]
    threads = torch.get_num_threads()
    try:
        llama = llama_cpp.Llama(
            str(gguf_path), logits_all=True, n_threads=threads, n_threads_batch=threads, verbose=False
        )
    except ValueError as error:
        return [f"load: {error}"]
    with closing(llama):
        failures = [
            f"tokens differ for {text!r}"
            for text in TEXTS
            if llama.tokenize(text.encode(), add_bos=False)
            != tokenizer.encode(text, add_special_tokens=False)
        ]
        failures += _chat_failures(llama, tokenizer)
        if llama.token_eos() != tokenizer.eos_token_id:
            failures.append(f"tokens: a reply ends with {llama.token_eos()}, not {tokenizer.eos_token_id}")
        divergence = _divergence(llama, model_dir, _chat_tokens(tokenizer, CHATS[-1]))
        limit = _KL_LIMITS.get(int(llama.metadata.get("general.file_type", -1)), _KL_LIMIT_FEWER_BITS)
    # Written this way round, NaN fails too.
    if not divergence <= limit:
        failures.append(f"logits differ: mean KL divergence {divergence:.4f}, limit {limit}")
    return failures


def _chat_tokens(tokenizer: Any, chat: tuple[Message, ...]) -> list[int]:
    return list(tokenizer.apply_chat_template(list(map(asdict, chat)), add_generation_prompt=True))


def _chat_failures(llama: llama_cpp.Llama, tokenizer: Any) -> list[str]:
    try:
        ours = ChatTokeniser(llama)
        return [
            f"chat tokens differ for turns {[message.role for message in chat]}"
            for chat in CHATS
            if ours.tokens(chat) != _chat_tokens(tokenizer, chat)
        ]
    except ModelError as error:
        return [f"chat: {error}"]


def _divergence(llama: llama_cpp.Llama, model_dir: Path, tokens: list[int]) -> float:
    original = AutoModelForCausalLM.from_pretrained(model_dir, dtype=torch.float32)
    with torch.inference_mode():
        expected = original(torch.tensor([tokens])).logits[0].log_softmax(-1).numpy()
    if expected.shape[1] != llama.n_vocab():
        return float("inf")
    llama.eval(tokens)
    found = llama.logits_to_logprobs(llama.scores[: len(tokens)])
    return float((np.exp(expected) * (expected - found)).sum(axis=1).mean())


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare a GGUF file with the model that it was made from.")
    parser.add_argument("model_dir", type=Path)
    parser.add_argument("gguf", type=Path)
    arguments = parser.parse_args()
    failures = check_gguf(arguments.model_dir, arguments.gguf)
    print("\n".join(failures) or "The GGUF agrees with its original.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
