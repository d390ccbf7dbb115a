"""Chat messages to tokens, through the model's own template, with content that stays text."""

import re
from collections.abc import Sequence
from typing import Any

import jinja2
import llama_cpp
from llama_cpp.llama_chat_format import Jinja2ChatFormatter

from whosays.errors import ModelError
from whosays.models.interfaces import Message

# The template is rendered around numbered slots, so it never sees the content itself.
_SLOT = re.compile("\ue000(\\d+)\ue001")
# Llama-2 and Zephyr mark turns with ordinary text, which no tokeniser option keeps out.
_TEXT_MARKERS = r"\[/?INST\]|<</?SYS>>|<\|\w{1,40}\|>"
_CONTROL = llama_cpp.LLAMA_TOKEN_ATTR_CONTROL | llama_cpp.LLAMA_TOKEN_ATTR_UNKNOWN
_OTHER_MODEL = "Choose an instruction-tuned model with `whosays models use`."


class ChatTokeniser:
    def __init__(self, llama: llama_cpp.Llama) -> None:
        self._llama = llama
        vocab = llama_cpp.llama_model_get_vocab(llama.model)
        assert vocab
        self._controls: dict[str, int] = {}
        markers = []
        for token in range(llama.n_vocab()):
            attributes = llama_cpp.llama_vocab_get_attr(vocab, token)
            if attributes & (_CONTROL | llama_cpp.LLAMA_TOKEN_ATTR_USER_DEFINED):
                text = llama_cpp.llama_vocab_get_text(vocab, token).decode(errors="replace")
                if text and attributes & _CONTROL:
                    self._controls[text] = token
                # llama.cpp matches user-defined tokens, such as <think>, even with special=False.
                if text.startswith(("<", "[")):
                    markers.append(text)
        self._control = re.compile(f"({_any_of(list(self._controls))})")
        self._marker = re.compile(f"{_TEXT_MARKERS}|{_any_of(markers)}", re.IGNORECASE)
        self._first = [llama.token_bos()] if llama_cpp.llama_vocab_get_add_bos(vocab) else []

        template = llama.metadata.get("tokenizer.chat_template")
        if not template:
            raise ModelError(f"the file has no chat template. {_OTHER_MODEL}")
        names = {token: text for text, token in self._controls.items()}
        try:
            # It renders in Jinja's sandbox: a template is code from whoever made the file.
            self._formatter = Jinja2ChatFormatter(
                template,
                eos_token=names.get(llama.token_eos(), ""),
                bos_token=names.get(llama.token_bos(), ""),
            )
        except jinja2.TemplateError as error:
            raise ModelError(f"its chat template is broken ({error}). {_OTHER_MODEL}") from error

    def tokens(self, messages: Sequence[Message], prefill: str = "") -> list[int]:
        """Return the prompt for a reply that starts with `prefill`."""
        turns = [*messages, Message("assistant", prefill)] if prefill else list(messages)
        contents = [self._marker.sub(" ", turn.content).strip() for turn in turns]
        frame = self._render([{"role": turn.role, "content": _slot(i)} for i, turn in enumerate(turns)])
        if prefill:
            # Left open, not appended: Llama-2 puts a space before a reply, and Qwen an empty thought.
            frame = "".join(frame.partition(_slot(len(messages)))[:2])
        tokens = []
        for index, part in enumerate(self._control.split(frame)):
            if index % 2:
                tokens.append(self._controls[part])
            elif part:
                # Template text and content go in together, as a token may span the two.
                text = _SLOT.sub(lambda slot: contents[int(slot[1])], part)
                tokens += self._llama.tokenize(text.encode(errors="replace"), add_bos=False, special=False)
        return tokens if tokens[:1] == self._first else self._first + tokens

    def _render(self, turns: list[Any]) -> str:
        try:
            return self._formatter(messages=turns, enable_thinking=False).prompt
        except (jinja2.TemplateError, TypeError, ValueError) as error:
            if turns[0]["role"] != "system" or len(turns) == 1:
                raise ModelError(f"its chat template failed ({error}). {_OTHER_MODEL}") from error
        # Gemma and Mistral refuse a system message.
        system, user, *rest = turns
        return self._render([{"role": "user", "content": f"{system['content']}\n\n{user['content']}"}, *rest])


def _slot(index: int) -> str:
    return f"\ue000{index}\ue001"


def _any_of(texts: list[str]) -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"
