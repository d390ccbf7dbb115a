"""All that differs between fine-tuning Llama-2 on a GPU and a small model on a CPU."""

import argparse
from dataclasses import dataclass, fields, replace
from typing import Any, Literal


@dataclass(frozen=True)
class Preset:
    # A reasoner of the catalogue, a folder, or a name on the hub.
    base: str
    device: Literal["cpu", "cuda"]
    epochs: int
    learning_rate: float
    warmup_steps: int
    gradient_checkpointing: bool
    batch: int = 4
    rank: int = 8
    alpha: int = 16
    four_bits: bool = True
    # How many layers learn, from the top, and after how many steps to stop. 0 is all.
    top_layers: int = 0
    steps: int = 0


PRESETS = {
    "llama2-v100": Preset(
        base="meta-llama/Llama-2-7b-chat-hf",
        device="cuda",
        epochs=5,
        learning_rate=1e-4,
        warmup_steps=100,
        gradient_checkpointing=True,
    ),
    # A few hundred steps on a small model need a higher rate than the paper's thirteen thousand.
    "cpu": Preset(
        base="smollm2-360m",
        device="cpu",
        epochs=1,
        learning_rate=7e-4,
        warmup_steps=15,
        gradient_checkpointing=False,
        # A CPU has the memory, and would spend its time unpacking the weights.
        four_bits=False,
        # Half the layers halve the way back, and the size of the file that ships.
        top_layers=16,
    ),
}


def add_preset_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--preset", choices=PRESETS, default="cpu")
    parser.add_argument("--base", help="a reasoner's name, a model's folder, or a name on the hub")
    parser.add_argument("--device", choices=("cpu", "cuda"))
    parser.add_argument("--learning-rate", type=float)
    for name in ("--epochs", "--batch", "--warmup-steps", "--rank", "--alpha", "--top-layers", "--steps"):
        parser.add_argument(name, type=int)


def chosen_preset(args: argparse.Namespace) -> Preset:
    given = {field.name: getattr(args, field.name, None) for field in fields(Preset)}
    changes: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    return replace(PRESETS[args.preset], **changes)
