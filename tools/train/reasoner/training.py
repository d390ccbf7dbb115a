"""What the reasoner and the baseline encoders share: their base models, and a trainer that resumes."""

import json
import shutil
from pathlib import Path
from typing import Any

import torch
from transformers import Trainer, TrainingArguments

from tools.settings import publisher_files
from whosays.errors import WhosaysError
from whosays.models.shelf import Shelf
from whosays.runtime.paths import typed_path
from whosays.settings import load_settings
from whosays.settings.catalogue import CATALOGUE

STEPS_PER_CHECKPOINT = 25


def base_model(name: str) -> str:
    """Return what transformers loads `name` from: the catalogue's pinned files, a folder, or the hub."""
    if name in CATALOGUE:
        try:
            return str(publisher_files(Shelf(load_settings().models, CATALOGUE[name])))
        except WhosaysError as error:
            raise SystemExit(str(error)) from None
    folder = typed_path(name)
    return str(folder.resolve()) if folder.is_dir() else name


def compute_type(device: str) -> torch.dtype:
    """A V100 has no bfloat16, and a CPU without it would emulate it, far slower than float32."""
    if device == "cuda":
        return torch.float16
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def training_arguments(checkpoints: Path, device: str, seed: int, **options: Any) -> TrainingArguments:
    arguments = TrainingArguments(
        output_dir=str(checkpoints),
        use_cpu=device == "cpu",
        fp16=compute_type(device) == torch.float16,
        bf16=compute_type(device) == torch.bfloat16,
        optim="adamw_torch",
        lr_scheduler_type="linear",
        seed=seed,
        remove_unused_columns=False,
        dataloader_pin_memory=device == "cuda",
        ddp_find_unused_parameters=False,
        save_total_limit=2,
        report_to="none",
        save_steps=options.pop("save_steps", STEPS_PER_CHECKPOINT),
        **options,
    )
    # Without accelerate, the trainer would spread one process over all GPUs, which a 4-bit model cannot be.
    arguments._n_gpu = min(arguments.n_gpu, 1)
    return arguments


def train(trainer: Trainer) -> None:
    """Carry on from the last checkpoint that was written whole."""
    checkpoints = Path(str(trainer.args.output_dir))
    found = sorted(checkpoints.glob("checkpoint-*"), key=lambda path: int(path.name.rpartition("-")[2]))
    whole = [str(path) for path in found if _is_whole(path)]
    trainer.train(resume_from_checkpoint=whole[-1] if whole else None)


def remove_checkpoints(trainer: Trainer) -> None:
    shutil.rmtree(str(trainer.args.output_dir), ignore_errors=True)


def _is_whole(checkpoint: Path) -> bool:
    # The trainer writes its state last.
    try:
        return bool(json.loads((checkpoint / "trainer_state.json").read_bytes()))
    except (OSError, ValueError):
        return False
