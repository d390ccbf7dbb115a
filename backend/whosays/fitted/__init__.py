"""The small files that `tools/train/` fits, and that ship with the package. None is a pickle."""

from pathlib import Path

FITTED = Path(__file__).parent
