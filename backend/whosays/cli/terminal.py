"""Text on its way to a terminal, where a page's control characters would be commands."""

import re
import sys

# C0 and C1 controls, and the marks that reorder the text around them.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_BREAKS = re.compile("[\t-\r\x85\u2028\u2029]+")


def printable(text: str) -> str:
    """One line without control characters, so a quote cannot pose as a line of the report either."""
    return _CONTROLS.sub("", _BREAKS.sub(" ", text))


def tell(message: str) -> None:
    """Progress and problems go to stderr, leaving stdout to results."""
    print(printable(message), file=sys.stderr, flush=True)
