"""Turn a Llama-architecture model folder into a quantised GGUF file, without torch."""

import os
from pathlib import Path

from whosays.errors import ModelError
from whosays.models.gguf.process import Child

QUANTISATIONS = ("F16", "Q8_0", "Q4_0", "Q4_K_M")


def write_gguf(model_dir: Path, target: Path, quantisation: str, adapter: Path | None = None) -> None:
    """Write `target` whole or not at all. A 16-bit copy of the model lies beside it meanwhile.

    The scratch files have fixed names, so that the next attempt replaces what a killed one left.
    One caller at a time may therefore write a given target.
    """
    if quantisation not in QUANTISATIONS:
        raise ModelError(f"Unknown quantisation {quantisation!r}. Choose one of {', '.join(QUANTISATIONS)}.")
    half = target.with_name(f"{target.name}.f16.partial")
    finished = half if quantisation == "F16" else target.with_name(f"{target.name}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _convert_in_child(model_dir, half, finished, quantisation, adapter)
        with finished.open("rb+") as file:
            os.fsync(file.fileno())
        finished.replace(target)
    except OSError as error:
        raise ModelError(
            f"Could not write {target}: {error.strerror}. Check the folder and its disk."
        ) from error
    finally:
        for scratch in (half, finished):
            if scratch.exists():
                scratch.unlink()


def _convert_in_child(
    model_dir: Path, half: Path, finished: Path, quantisation: str, adapter: Path | None
) -> None:
    arguments = (model_dir, half, finished, quantisation, adapter or "")
    child = Child("whosays.models.gguf.converter", *map(str, arguments))
    try:
        event = child.receive()
        assert event
        if event["kind"] != "done":
            cause = event.get("message") or child.cause_of_exit()
            raise ModelError(f"Could not convert {model_dir.name} to GGUF: {cause}")
    finally:
        child.stop()
