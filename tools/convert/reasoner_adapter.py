"""Write a run's adapter as the one that ships: `python -m tools.convert.reasoner_adapter RUN`."""

import argparse
from pathlib import Path

from safetensors.torch import load_file, save_file

from tools.train.reasoner.finetune import ADAPTER
from tools.train.reasoner.steps import read_json
from whosays.models.catalogue import REASONER_ADAPTER


def export(adapter: Path, target: Path) -> None:
    """Model preparation merges it as `W += lora_B @ lora_A`, so the scale is folded into `lora_B`."""
    config = read_json(adapter / "adapter_config.json")
    tensors = {}
    for name, weight in load_file(adapter / "adapter_model.safetensors").items():
        key = name.removeprefix("base_model.model.").removesuffix(".weight")
        tensors[key] = (weight * (config["lora_alpha"] / config["r"] if key.endswith("lora_B") else 1)).half()
    save_file(tensors, target)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    export(parser.parse_args().run / ADAPTER, REASONER_ADAPTER)
