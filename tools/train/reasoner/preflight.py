"""Before hours of training: is there a card that can do it, room for it, and access to the base model?

It takes seconds, and needs no torch. Run again with `--with-torch`, it also computes on the card.
"""

import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url, try_to_load_from_cache

from tools.train.reasoner.presets import add_preset_arguments, chosen_preset
from tools.train.reasoner.steps import step_parser
from whosays.settings.catalogue import CATALOGUE

_LLAMA2_BILLIONS = 6.74
# Gigabytes for each billion parameters. The run holds a merged copy, a 16-bit GGUF and the quantised one.
_CARD, _MEMORY, _DOWNLOAD, _RUN = 1.5, 2.3, 2.1, 4.7
_OLDEST_CARD = 7.0


class NotReady(Exception):
    """Says what is missing, and what to do."""


def card(billions: float) -> str:
    query = ["nvidia-smi", "--query-gpu=name,compute_cap,memory.free", "--format=csv,noheader,nounits"]
    try:
        listed = subprocess.run(query, capture_output=True, text=True, check=True, timeout=20).stdout
        name, capability, free = listed.splitlines()[0].rsplit(", ", 2)
        is_too_old, gigabytes = float(capability) < _OLDEST_CARD, float(free) / 1024
    except (OSError, subprocess.SubprocessError, IndexError, ValueError):
        raise NotReady("nvidia-smi lists no card. Install NVIDIA's driver, version 525 or later.") from None
    if is_too_old:
        raise NotReady(f"{name} is too old to train in fp16. Use a V100 or a later card.")
    return f"{name}, {_enough(gigabytes, _CARD * billions, 'Stop what else runs on the card.')}"


def memory(billions: float) -> str:
    total = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 1e9
    return _enough(total, _MEMORY * billions, "Merging the adapter holds the whole model in memory.")


def disk(run: Path, base: str, billions: float) -> str:
    is_at_hand = base in CATALOGUE or Path(base).is_dir() or try_to_load_from_cache(base, "config.json")
    # What a killed run has written counts towards what it needs.
    written = sum(path.stat().st_size for path in run.rglob("*") if path.is_file()) / 1e9
    needs: dict[int, tuple[Path, float]] = {}
    for folder, size in (
        (run, max(_RUN * billions - written, 0)),
        (Path(constants.HF_HUB_CACHE), 0 if is_at_hand else _DOWNLOAD * billions),
    ):
        there = next(path for path in (folder.resolve(), *folder.resolve().parents) if path.exists())
        first, needed = needs.get(there.stat().st_dev, (there, 0))
        needs[there.stat().st_dev] = first, needed + size
    return "; ".join(
        _enough(shutil.disk_usage(path).free / 1e9, size, f"Free some at {path}, or set RUN or HF_HOME.")
        for path, size in needs.values()
    )


def access(base: str) -> str:
    if base not in CATALOGUE and not Path(base).is_dir():
        try:
            get_hf_file_metadata(hf_hub_url(base, "config.json"))
        except Exception as error:  # Its errors have no common base across its HTTP libraries.
            raise NotReady(
                f"{base} cannot be downloaded ({type(error).__name__}). Accept its licence on the hub, and "
                "set HF_TOKEN to a token that may read it."
            ) from None
    return base


def arithmetic(device: str) -> str:
    """One step through a 4-bit layer uses every kernel that a wrong build would lack."""
    import torch
    from bitsandbytes.nn.modules import Linear4bit

    from tools.train.reasoner.training import compute_type

    dtype = compute_type(device)
    try:
        layer = Linear4bit(64, 64, compute_dtype=dtype, quant_type="nf4").to(device)  # type: ignore[no-untyped-call]
        inputs = torch.ones(8, 64, dtype=dtype, device=device, requires_grad=True)
        layer(inputs).sum().backward()
    except (RuntimeError, AssertionError) as error:
        raise NotReady(f"torch {torch.__version__} cannot compute here: {error}") from None
    if inputs.grad is None or not inputs.grad.isfinite().all():
        raise NotReady(f"A step in {dtype} gave no finite result. Check the card and its driver.")
    return f"4 bits and {dtype}, with torch {torch.__version__}"


def _enough(gigabytes: float, needed: float, advice: str) -> str:
    if gigabytes < needed:
        raise NotReady(f"{gigabytes:.0f} GB, and {needed:.0f} GB are needed. {advice}")
    return f"{gigabytes:.0f} GB, of which {needed:.0f} GB are needed"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = step_parser(__doc__)
    add_preset_arguments(parser)
    parser.add_argument("--with-torch", action="store_true")
    # It is given the fine-tuning step's flags, and not all of them matter here.
    args, _ = parser.parse_known_args(arguments)
    preset = chosen_preset(args)
    known = CATALOGUE.get(preset.base)
    billions = sum(file.size for file in known.files) / 2e9 if known else _LLAMA2_BILLIONS

    checks: dict[str, Callable[[], str]] = {"Card": lambda: card(billions)} if preset.device == "cuda" else {}
    checks |= {
        "Memory": lambda: memory(billions),
        "Disk": lambda: disk(args.run, preset.base, billions),
        "Base model": lambda: access(preset.base),
    }
    if args.with_torch:
        checks["Arithmetic"] = lambda: arithmetic(preset.device)
    failed = []
    for name, check in checks.items():
        try:
            print(f"ok   {name}: {check()}")
        except NotReady as problem:
            print(f"FAIL {name}: {problem}")
            failed.append(name.lower())
    if failed:
        raise SystemExit(f"Not ready: {', '.join(failed)}. Nothing was trained.")


if __name__ == "__main__":
    main()
