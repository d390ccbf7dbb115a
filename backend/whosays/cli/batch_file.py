"""Reads a batch file: one JSON object a line, or one object or array laid out over many."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from whosays.cli.common import read_input
from whosays.errors import BadInput
from whosays.json_fields import parse_object

# Files that were joined with `cat` have a byte order mark at each seam.
_GAP = re.compile(r"[\s\ufeff]*")
_OPENING_LINE = re.compile(r"[\s\ufeff]*(\{|\[|\[ *\{)[ \t]*\n")


@dataclass(frozen=True)
class Entry:
    # "Line" in JSON Lines, and "Row" in any other layout.
    unit: str
    number: int
    body: dict[str, Any] | BadInput


def read_entries(name: str) -> list[Entry]:
    from whosays.text.decoding import decode_text

    # Not str.splitlines, which also splits at characters that a JSON string may hold.
    text = re.sub(r"\r\n?", "\n", decode_text(read_input(name)))
    laid_out = _OPENING_LINE.match(text)
    if laid_out or text.lstrip().startswith("["):
        try:
            return [Entry("Row", number, _as_object(row)) for number, row in enumerate(_values(text), 1)]
        except json.JSONDecodeError as error:
            if laid_out:
                raise BadInput(f"{name} is not valid JSON. Line {error.lineno}: {error.msg}.") from None
        except (ValueError, RecursionError):
            raise BadInput(f"{name} is not readable as JSON. Write one object a line.") from None
    lines = (line.lstrip("\ufeff").strip() for line in text.split("\n"))
    return [Entry("Line", number, _parsed(line)) for number, line in enumerate(lines, 1) if line]


def _values(text: str) -> Iterator[object]:
    """Each of the JSON values that follow one another in `text`, or its items where it is an array."""
    decoder, end = json.JSONDecoder(), 0
    while (gap := _GAP.match(text, end)) and gap.end() < len(text):
        value, end = decoder.raw_decode(text, gap.end())
        yield from value if isinstance(value, list) else [value]


def _as_object(value: object) -> dict[str, Any] | BadInput:
    return value if isinstance(value, dict) else BadInput('This is not an object such as {"claim": "..."}.')


def _parsed(line: str) -> dict[str, Any] | BadInput:
    try:
        return parse_object(line)
    except BadInput as error:
        return error
