"""Chats as tokens. A batch is one row: the opening that its prompts share, then each example apart."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import takewhile
from typing import Any

import torch

from tools.train.reasoner.chats import Chat
from whosays.models.interfaces import Message

# The label's first token is the only one that the verdict depends on.
LABEL_WEIGHT = 12.0


@dataclass(frozen=True)
class Encoded:
    prompt: list[int]
    reply: list[int]
    # Where in the reply the label starts.
    label_at: int | None = None
    route: str = ""


def encode(tokeniser: Any, chat: Chat) -> Encoded:
    """The reply ends with the token that ends a turn, so that the model learns to stop."""
    turns = [asdict(message) for message in chat.prompt]

    def answered(reply: str) -> list[int]:
        return list(tokeniser.apply_chat_template([*turns, asdict(Message("assistant", reply))]))

    asked, whole = tokeniser.apply_chat_template(turns, add_generation_prompt=True), answered(chat.reply)
    reply = whole[len(asked) :]
    if whole[: len(asked)] != asked or tokeniser.eos_token_id not in reply:
        raise SystemExit(
            "The base's chat template does not keep prompt and reply apart. Choose another base."
        )
    unlabelled = chat.reply.removesuffix(f" {chat.label}")
    label_at = _shared_length([whole, answered(unlabelled)]) - len(asked) if chat.label else None
    return Encoded(asked, reply[: reply.index(tokeniser.eos_token_id) + 1], label_at, chat.route)


def batches(examples: Sequence[Encoded], size: int) -> list[list[Encoded]]:
    """Keep the order, but put only examples of one prompt together."""
    kinds = ([each for each in examples if (each.label_at is None) == is_cited] for is_cited in (False, True))
    return [kind[start : start + size] for kind in kinds for start in range(0, len(kind), size)]


def pack(examples: Sequence[Encoded]) -> dict[str, Any]:
    """Each example sees the shared opening and itself, so that is read once and nothing is padded."""
    shared = _shared_length([each.prompt[:-1] for each in examples])
    tokens, positions, owners = examples[0].prompt[:shared], list(range(shared)), [0] * shared
    scored: list[int] = []
    weights: list[float] = []
    for number, each in enumerate(examples, 1):
        own = [*each.prompt[shared:], *each.reply[:-1]]
        tokens += own
        positions += range(shared, shared + len(own))
        owners += [number] * len(own)
        # The position before a token predicts it.
        scored += range(len(tokens) - len(each.reply), len(tokens))
        weights += (LABEL_WEIGHT if at == each.label_at else 1.0 for at in range(len(each.reply)))
    owner = torch.tensor(owners)
    sees = ((owner[:, None] == owner) | (owner == 0)).tril()
    return {
        "input_ids": torch.tensor([tokens]),
        "position_ids": torch.tensor([positions]),
        "attention_mask": sees[None, None],
        "logits_to_keep": torch.tensor(scored),
        "targets": torch.tensor([token for each in examples for token in each.reply]),
        "weights": torch.tensor(weights),
        "routes": [each.route for each in examples if each.label_at is not None],
    }


def loss_of(model: Any, packed: dict[str, Any]) -> tuple[torch.Tensor, list[tuple[str, bool]]]:
    """Also return, for each label, its example's route and whether the model would have written it."""
    targets, weights = packed["targets"], packed["weights"]
    inputs = {key: value for key, value in packed.items() if key not in ("targets", "weights", "routes")}
    logits = model(**inputs).logits[0].float()
    losses = torch.nn.functional.cross_entropy(logits, targets, reduction="none")
    right = (logits.argmax(1) == targets)[weights == LABEL_WEIGHT].tolist()
    return (losses * weights).sum() / weights.sum(), list(zip(packed["routes"], right, strict=True))


def _shared_length(rows: Sequence[list[int]]) -> int:
    return sum(1 for _ in takewhile(lambda tokens: len(set(tokens)) == 1, zip(*rows, strict=False)))
