"""Text to token ids, laid out as BERT, DistilBERT and DeBERTa all expect: [CLS] first [SEP] second [SEP]."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tokenizers import Tokenizer

MAX_TOKENS = 512
# What the claim may keep of a pair when both sides are long.
_MAX_CLAIM_TOKENS = 384
# Far more than the model can read, and it bounds the time spent on a huge text.
_MAX_CHARACTERS = 20_000


@dataclass(frozen=True)
class Tokens:
    ids: list[int]
    # Where the second text begins, or the length if there is none.
    second_start: int


class TextTokenizer:
    def __init__(self, path: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(path))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._start: int = self._tokenizer.token_to_id("[CLS]")
        self._separator: int = self._tokenizer.token_to_id("[SEP]")
        # Markers in a text are spelt out after tokenising. The library's own switch is not enough:
        # DeBERTa's vocabulary holds them as ordinary pieces too.
        self._spelt_out = {
            self._tokenizer.token_to_id(f"[{name}]"): self._raw_ids(f"[ {name} ]")
            for name in ("CLS", "SEP", "PAD", "MASK")
        }

    def single(self, text: str) -> Tokens:
        ids = [self._start, *self._ids(text)[: MAX_TOKENS - 2], self._separator]
        return Tokens(ids, len(ids))

    def pair(self, first: str, second: str, *, claim: Literal["first", "second"]) -> Tokens:
        """Where the two do not fit, the side that is not the claim gives way."""
        left, right = self._ids(first), self._ids(second)
        kept, other = (left, right) if claim == "first" else (right, left)
        room = MAX_TOKENS - 3
        del kept[max(room - len(other), _MAX_CLAIM_TOKENS) :]
        del other[room - len(kept) :]
        return Tokens([self._start, *left, self._separator, *right, self._separator], len(left) + 2)

    def _ids(self, text: str) -> list[int]:
        # JSON and file names can carry lone surrogates, which the tokenizer refuses.
        ids = self._raw_ids(text[:_MAX_CHARACTERS].encode(errors="replace").decode())
        return [piece for token in ids for piece in self._spelt_out.get(token, (token,))]

    def _raw_ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)
