"""The standard streams. On a terminal, a page's control characters would be commands."""

import re
import sys
from pathlib import Path

from whosays.errors import BadInput

# C0 and C1 controls, and the marks that reorder the text around them.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_BREAKS = re.compile("[\t-\r\x85\u2028\u2029]+")


def printable(text: str) -> str:
    """One line without control characters, so a quote cannot pose as a line of the report either."""
    return _CONTROLS.sub("", _BREAKS.sub(" ", text))


def say(line: str) -> None:
    print(printable(line))


def tell(message: str) -> None:
    """Progress and problems go to stderr, leaving stdout to results."""
    print(printable(message), file=sys.stderr, flush=True)


def read_stdin(most_bytes: int = -1) -> bytes:
    if sys.stdin is None:
        raise BadInput("Standard input is closed. Name a file in place of -.")
    if sys.stdin.isatty():
        print("Paste the text, then press Ctrl-D on a new line (Windows: Ctrl-Z, Enter).", file=sys.stderr)
    return sys.stdin.buffer.read(most_bytes)


def read_input(name: str) -> bytes:
    """A file's bytes, or for "-" those of standard input."""
    try:
        return read_stdin() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read {name}: {error.strerror}. Check the path.") from None
