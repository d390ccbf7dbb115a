"""A resumable LoRA training loop for the DeBERTa judge, quick enough for one CPU core."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from peft.helpers import disable_input_dtype_casting
from safetensors.torch import load_file, save_file
from tqdm import tqdm
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from tools.convert.shipped_adapter import save_adapter
from tools.train.judge_pairs import Pair

RANK = 8
ALPHA = 16
# The lowest layers stay frozen, which spares a third of the backward pass.
TUNED_MODULES = r".*layer\.([4-9]|1[01])\..*(query_proj|value_proj|dense)"
BATCH_TOKENS = 1100
MAX_TOKENS = 384
STEPS_PER_CHECKPOINT = 25
LABEL_OF_STANCE = {"supports": "entailment", "refutes": "contradiction", "neutral": "neutral"}


class LoraTrainer:
    def __init__(self, source: Path, seed: int) -> None:
        torch.manual_seed(seed)
        self._seed = seed
        self._tokenizer: Any = AutoTokenizer.from_pretrained(source)  # type: ignore[no-untyped-call]
        # Without native bfloat16 a CPU emulates it, far slower than float32.
        dtype = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
        self._base = AutoModelForSequenceClassification.from_pretrained(source, dtype=dtype)
        encoder = self._base.deberta.encoder
        self._positions = encoder.get_rel_embedding().detach()
        config = LoraConfig(r=RANK, lora_alpha=ALPHA, target_modules=TUNED_MODULES)
        # Left in eval mode: on a CPU, drawing dropout masks costs more than it gives in so short a run.
        self._model = get_peft_model(self._base, config).eval()
        self._weights = {name: p for name, p in self._model.named_parameters() if p.requires_grad}

    def train(self, pairs: Sequence[Pair], learning_rate: float, checkpoint: Path) -> None:
        """Run once through `pairs`, carrying on from `checkpoint` where it exists."""
        batches = self._batches(pairs)
        optimiser = torch.optim.AdamW(self._weights.values(), lr=learning_rate, weight_decay=0.01)
        done = self._restore(checkpoint, optimiser) if checkpoint.exists() else 0
        mean_size = len(pairs) / len(batches)
        losses: list[float] = []
        progress = tqdm(
            range(done, len(batches)), checkpoint.stem, len(batches), initial=done, mininterval=10
        )
        for step in progress:
            share = min((step + 1) / 20, 1.0) * (1 - 0.95 * step / len(batches))
            optimiser.param_groups[0]["lr"] = learning_rate * share
            loss = self._summed_loss(batches[step])
            # Batches hold equal tokens, not equal pairs; dividing by a constant weighs all pairs alike.
            (loss / mean_size).backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(self._weights.values(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            losses = [*losses[-49:], loss.item() / len(batches[step])]
            progress.set_postfix(loss=sum(losses) / len(losses), refresh=False)
            if (step + 1) % STEPS_PER_CHECKPOINT == 0 or step + 1 == len(batches):
                self._save(checkpoint, optimiser, step + 1)

    def export(self, target: Path) -> None:
        save_adapter(self._weights, ALPHA / RANK, target)

    def _batches(self, pairs: Sequence[Pair]) -> list[list[tuple[list[int], int]]]:
        """Group pairs of like length, so that little is padding, and shuffle the groups."""
        shuffler = random.Random(self._seed)
        encoded = self._tokenizer(
            [pair.premise for pair in pairs],
            [pair.claim for pair in pairs],
            truncation=True,
            max_length=MAX_TOKENS,
        )["input_ids"]
        labels = [self._base.config.label2id[LABEL_OF_STANCE[pair.stance]] for pair in pairs]
        examples = sorted(zip(encoded, labels, strict=True), key=lambda e: (len(e[0]), shuffler.random()))
        batches: list[list[tuple[list[int], int]]] = [[]]
        for example in examples:
            if (len(batches[-1]) + 1) * len(example[0]) > BATCH_TOKENS:
                batches.append([])
            batches[-1].append(example)
        shuffler.shuffle(batches)
        return batches

    def _summed_loss(self, batch: list[tuple[list[int], int]]) -> torch.Tensor:
        # Few distinct shapes let oneDNN reuse its kernels.
        length = -(-max(len(ids) for ids, _ in batch) // 4) * 4
        pad = self._tokenizer.pad_token_id
        tokens = torch.tensor([ids + [pad] * (length - len(ids)) for ids, _ in batch])
        self._keep_reachable_positions(length)
        in_bfloat16 = torch.autocast("cpu", torch.bfloat16, enabled=self._base.dtype == torch.bfloat16)
        with in_bfloat16, disable_input_dtype_casting(self._model):
            logits = self._model(input_ids=tokens, attention_mask=(tokens != pad).long()).logits
        labels = torch.tensor([label for _, label in batch])
        return torch.nn.functional.cross_entropy(
            logits.float(), labels, reduction="sum", label_smoothing=0.03
        )

    def _keep_reachable_positions(self, length: int) -> None:
        """DeBERTa scores each token against all 512 relative positions; a short pair reaches few."""
        middle = len(self._positions) // 2
        span = min(length, middle)
        encoder = self._base.deberta.encoder
        encoder.get_rel_embedding = lambda: self._positions[middle - span : middle + span]
        for layer in encoder.layer:
            layer.attention.self.pos_ebd_size = span

    def _save(self, checkpoint: Path, optimiser: torch.optim.Optimizer, done: int) -> None:
        tensors = {"done": torch.tensor(done)}
        for name, weight in self._weights.items():
            tensors[name] = weight.detach()
            tensors |= {f"{name}/{key}": value for key, value in optimiser.state[weight].items()}
        partial = checkpoint.with_suffix(".partial")
        save_file(tensors, partial)
        partial.replace(checkpoint)

    def _restore(self, checkpoint: Path, optimiser: torch.optim.Optimizer) -> int:
        tensors = load_file(checkpoint)
        for name, weight in self._weights.items():
            weight.data.copy_(tensors[name])
            optimiser.state[weight] = {
                key: tensors[f"{name}/{key}"] for key in ("step", "exp_avg", "exp_avg_sq")
            }
        return int(tensors["done"])
