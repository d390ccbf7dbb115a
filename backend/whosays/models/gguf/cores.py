"""How many threads llama.cpp gets where the reader has not said."""

import os
import sys
from pathlib import Path


def physical_cores() -> int:
    """Its threads wait for each other at every step, so two on one core only slow it."""
    if sys.platform == "linux":
        allowed = os.sched_getaffinity(0)
        try:
            return len({_siblings(number) for number in allowed})
        except OSError:
            return len(allowed)
    # About the physical cores of an x86 laptop, and the fast ones of a Mac.
    return max((os.cpu_count() or 1) // 2, 1)


def _siblings(number: int) -> str:
    return Path(f"/sys/devices/system/cpu/cpu{number}/topology/thread_siblings_list").read_text()
