"""A line that is saved as runs of text, each in its own font."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from whosays.formats.signs import superscript

# The text, and whether it is raised.
Run = tuple[str, bool]


def line_of(runs: Iterable[Run]) -> str:
    pieces = [""]
    for is_raised, group in groupby((run for run in runs if run[0]), itemgetter(1)):
        text = "".join(text for text, _ in group)
        pieces.append(superscript(pieces[-1], text) if is_raised else text)
    return "".join(pieces)
