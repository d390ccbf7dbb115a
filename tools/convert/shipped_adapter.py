"""The form in which a LoRA adapter ships: model preparation merges it as `W += lora_B @ lora_A`."""

from collections.abc import Mapping
from pathlib import Path

from safetensors.torch import save_file
from torch import Tensor


def save_adapter(weights: Mapping[str, Tensor], scale: float, target: Path) -> None:
    """Write peft's `weights` in half precision, with the scale folded into `lora_B`."""
    tensors = {}
    for name, weight in weights.items():
        # A live model's names hold that of the adapter, and a saved one's do not.
        key = name.removeprefix("base_model.model.").removesuffix(".weight").removesuffix(".default")
        tensors[key] = (weight.detach() * (scale if key.endswith("lora_B") else 1)).half()
    save_file(tensors, target)
