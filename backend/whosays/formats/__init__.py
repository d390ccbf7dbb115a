"""Files and pages as documents. Each format has a module, and `registry` lists them."""

from dataclasses import replace
from pathlib import Path

from whosays.errors import BadInput, Unreadable
from whosays.formats.content import MAX_SOURCE_CHARACTERS, Content
from whosays.formats.lines import clean_line
from whosays.formats.registry import format_names, read_content
from whosays.schema import Document

MAX_SOURCE_BYTES = 100_000_000


def read_file(path: Path, max_characters: int = MAX_SOURCE_CHARACTERS) -> Document:
    name = clean_line(str(path))
    try:
        if path.is_dir():
            raise BadInput(f"Cannot read {name}: it is a folder. Name the files in it instead.")
        with path.open("rb") as file:
            data = file.read(MAX_SOURCE_BYTES + 1)
    except FileNotFoundError:
        raise BadInput(f"Cannot read {name}: there is no such file. Check the path.") from None
    except (OSError, ValueError) as error:
        raise BadInput(cannot_read(name, error)) from None
    return replace(read_bytes(data, path.name, max_characters), url=path.resolve().as_uri())


def cannot_read(path: Path | str, error: OSError | ValueError) -> str:
    cause = str(getattr(error, "strerror", None) or error).lower()
    return f"Cannot read {path}: {cause}. Check the path and its permissions."


def read_bytes(data: bytes, name: str, max_characters: int = MAX_SOURCE_CHARACTERS) -> Document:
    """Read a file's contents. `name` becomes the title, and tells Markdown from plain text."""
    title = clean_line(name)
    try:
        if len(data) > MAX_SOURCE_BYTES:
            raise Unreadable(f"larger than {MAX_SOURCE_BYTES // 1_000_000} MB", "Split it into parts.")
        content = Content(data, name, max_characters=max_characters)
        return replace(read_content(content, whole=True), title=title)
    except Unreadable as problem:
        advice = f"Give a {format_names()} file that holds the source's text."
        raise BadInput(problem.explain(f"Cannot read {title}", advice)) from None
