"""The child process that converts a model. Its job comes on stdin; a failure's cause goes to stdout."""

import errno
import os
import pickle
import shutil
import sys
import threading
from pathlib import Path

from whosays.models.catalogue import GgufRecipe, Model
from whosays.models.shelf import GGUF_FILE, fingerprint

# Libraries report a full disk in many ways, or not at all, so the disk itself is asked.
_FULL_DISK_BYTES = 1_000_000


def _convert(model: Model, source: Path, work: Path) -> None:
    if isinstance(model.recipe, GgufRecipe):
        from whosays.models.gguf.convert import write_gguf

        write_gguf(source, work / GGUF_FILE, model.recipe.quantisation, model.recipe.adapter)
    else:
        from whosays.models.encoders.build import build_encoder

        build_encoder(model.recipe, source, work, fingerprint(model))


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> int:
    model, source, work = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        _convert(model, source, work)
    except Exception as error:
        if getattr(error, "errno", None) == errno.ENOSPC or shutil.disk_usage(work).free < _FULL_DISK_BYTES:
            return errno.ENOSPC
        print(" ".join(str(error).split())[:500] or type(error).__name__)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
