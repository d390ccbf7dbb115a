"""The paper's two baselines: an encoder fine-tuned on the claim alone, or on claim and evidence."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import (
    AutoModelForSequenceClassification,
    AutoTokenizer,
    DataCollatorWithPadding,
    Trainer,
    set_seed,
)

from tools.cases import Row
from tools.train.reasoner.training import base_model, remove_checkpoints, train, training_arguments
from whosays.schema import RATINGS, Rating

_MAX_TOKENS = 256


def encoder_ratings(
    train_rows: Sequence[Row],
    test_rows: Sequence[Row],
    with_evidence: bool,
    epochs: int,
    seed: int,
    checkpoints: Path,
) -> list[Rating]:
    set_seed(seed)
    base = base_model("distilbert")
    tokeniser = AutoTokenizer.from_pretrained(base)  # type: ignore[no-untyped-call]

    def encoded(rows: Sequence[Row]) -> Any:
        return [
            dict(tokeniser(row["claim"], _evidence(row) if with_evidence else None, **limit))
            | {"label": RATINGS.index(row["label"])}
            for row in rows
        ]

    limit = {"truncation": True, "max_length": _MAX_TOKENS}
    arguments = training_arguments(
        checkpoints,
        "cuda" if torch.cuda.is_available() else "cpu",
        seed,
        num_train_epochs=epochs,
        per_device_train_batch_size=16,
        learning_rate=5e-5,
        warmup_ratio=0.1,
        group_by_length=True,
        save_steps=200,
        logging_strategy="no",
    )
    # On a CPU, drawing dropout masks costs more than it gives in so short a run.
    model = AutoModelForSequenceClassification.from_pretrained(
        base, num_labels=len(RATINGS), dropout=0.0, attention_dropout=0.0
    )
    padding = DataCollatorWithPadding(tokeniser, pad_to_multiple_of=8)
    trainer = Trainer(model, arguments, padding, encoded(train_rows))
    train(trainer)
    # Grouping would return the answers in another order than the rows.
    trainer.args.group_by_length = False
    logits: Any = trainer.predict(encoded(test_rows)).predictions
    remove_checkpoints(trainer)
    return [RATINGS[index] for index in logits.argmax(axis=1)]


def _evidence(row: Row) -> str:
    return " ".join(document["text"] for document in row["documents"])
