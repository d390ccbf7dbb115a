"""All that differs between fine-tuning Llama-2 on a GPU and a small model on a CPU."""

from dataclasses import dataclass
from typing import Literal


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
        epochs=2,
        learning_rate=4e-4,
        warmup_steps=15,
        gradient_checkpointing=False,
        # Small enough to ship.
        rank=4,
    ),
}
