"""transformers' tokeniser for a language model, set up to read a chat as llama.cpp does."""

from pathlib import Path
from typing import Any

from transformers import AddedToken, AutoTokenizer, LlamaTokenizerFast


def load_tokeniser(model: Path | str) -> Any:
    """Train with this one too, or the daemon's prompts may not be those that the model learnt.

    SentencePiece, and so llama.cpp, puts a space before the text that follows <s>. Whether transformers
    does depends on how a copy of Llama-2 was saved: with `legacy` off it may leave the space out, and with
    `normalized` special tokens it spells out the <s> of a later turn.
    """
    tokeniser = AutoTokenizer.from_pretrained(model)  # type: ignore[no-untyped-call]
    if not (isinstance(tokeniser, LlamaTokenizerFast) and tokeniser.can_save_slow_tokenizer):
        return tokeniser
    tokeniser = LlamaTokenizerFast.from_pretrained(model, from_slow=True, legacy=True, add_prefix_space=True)
    exact = [AddedToken(text, normalized=False, special=True) for text in tokeniser.all_special_tokens]
    tokeniser.add_tokens(exact, special_tokens=True)
    return tokeniser
