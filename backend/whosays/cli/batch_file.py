"""Reads a batch file: one JSON object a line."""

import re
from collections.abc import Iterator
from pathlib import Path

from whosays.cli.common import read_stdin
from whosays.errors import BadInput

# Not str.splitlines, which also splits at characters that a JSON string may hold.
_LINE_END = re.compile(r"\r\n|\r|\n")


def numbered_lines(name: str) -> Iterator[tuple[int, str]]:
    from whosays.text.decoding import decode_text

    try:
        data = read_stdin() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read {name}: {error.strerror}. Check the path.") from None
    for number, line in enumerate(_LINE_END.split(decode_text(data)), start=1):
        # Files that were joined with `cat` have a byte order mark at each seam.
        if text := line.lstrip("\ufeff").strip():
            yield number, text
