"""Rewrites of a torch model, made before export, that give the same logits for less work."""

import math
from types import MethodType
from typing import Any

import torch
from torch import Tensor
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position


def finish_first_token_only(encoder: Any) -> None:
    """A classifier reads only [CLS], so after the last attention the other tokens can be dropped."""
    encoder.layer[-1].attention.output.register_forward_pre_hook(
        lambda _, inputs: tuple(states[:, :1] for states in inputs)
    )


def score_nearby_distances_only(encoder: Any) -> None:
    """DeBERTa scores each token against all 512 distances and gathers. A text of n tokens has only 2n."""
    encoder.get_rel_pos = MethodType(_rows_by_distance, encoder)
    encoder.get_attention_mask = lambda mask: (1.0 - mask[:, None, None, :].float()) * torch.finfo().min
    for layer in encoder.layer:
        layer.attention.self.forward = MethodType(_attend, layer.attention.self)


def _rows_by_distance(encoder: Any, states: Tensor, *_: object) -> tuple[Tensor, Tensor]:
    """The position table's rows for the distances n-1, n-2 ... -n, and for their negatives."""
    length, span = states.size(1), encoder.position_buckets
    distances = length - 1 - torch.arange(2 * length)
    buckets = make_log_bucket_position(distances, span, encoder.max_relative_positions).long()
    return (span + buckets).clamp(0, 2 * span - 1), (span - buckets).clamp(0, 2 * span - 1)


def _attend(
    attention: Any,
    states: Tensor,
    mask: Tensor,
    *_: object,
    relative_pos: Any,
    rel_embeddings: Tensor,
    **__: object,
) -> tuple[Tensor, None]:
    heads, size = attention.num_attention_heads, attention.attention_head_size
    batch, length = states.size(0), states.size(1)
    scale = 1 / math.sqrt(3 * size)
    query, key, value = (
        project(states).view(batch, length, heads, size).transpose(1, 2)
        for project in (attention.query_proj, attention.key_proj, attention.value_proj)
    )
    # No input reaches these two, so preparation folds them into constants.
    position_query, position_key = (
        project(rel_embeddings).view(-1, heads, size).transpose(0, 1) * scale
        for project in (attention.query_proj, attention.key_proj)
    )

    def against_positions(content: Tensor, table: Tensor, rows: Tensor) -> Tensor:
        scores = content @ table.index_select(1, rows).transpose(1, 2)
        # Rereading rows of 2n as rows of 2n-1 shifts each by one more, from distances to tokens.
        flat = scores.view(batch, heads, -1)[:, :, length - 1 : -1]
        return flat.reshape(batch, heads, length, -1)[..., :length]

    scores = (
        (query * scale) @ key.transpose(2, 3)
        + against_positions(query, position_key, relative_pos[0])
        + against_positions(key, position_query, relative_pos[1]).transpose(2, 3)
    )
    context = (scores + mask).softmax(-1) @ value
    return context.transpose(1, 2).reshape(batch, length, heads * size), None
