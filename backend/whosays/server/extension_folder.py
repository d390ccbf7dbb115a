"""Writes the reader's own copy of the extension, with token and port inside."""

import json
from pathlib import Path

import whosays
from whosays.errors import BadInput
from whosays.private_files import make_private_folder, write_private


def shipped_extension() -> Path:
    """Inside the package in a wheel, and beside `backend/` in a checkout."""
    package = Path(whosays.__file__).resolve().parent
    return package / "extension" if (package / "extension").is_dir() else package.parents[1] / "extension"


def write_extension(home: Path, port: int, token: str) -> Path:
    source, folder = shipped_extension(), home / "extension"
    if folder.resolve() == source:
        raise BadInput(f"The token would be written among the sources in {source}. Move WHOSAYS_HOME.")
    make_private_folder(folder)
    folder.chmod(0o700)
    # File by file, since a browser drops an extension whose folder it finds missing.
    for path in source.rglob("*"):
        if path.is_file():
            write_private(folder / path.relative_to(source), path.read_bytes())
    write_private(folder / "pairing.json", json.dumps({"port": port, "token": token}))
    return folder
