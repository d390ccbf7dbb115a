"""Runs the real command, in the test's environment."""

import subprocess
import sys

COMMAND = [sys.executable, "-m", "whosays"]


def whosays(*arguments, stdin=""):
    run = subprocess.run(
        [*COMMAND, *map(str, arguments)], input=stdin, capture_output=True, encoding="utf-8", timeout=300
    )
    assert "Traceback" not in run.stderr, run.stderr
    return run
