"""Reads settings from their three places, and writes one back to the file."""

import os
import re
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from whosays.errors import BadInput, WhosaysError
from whosays.private_files import write_private
from whosays.settings.parsing import LISTS, NAMES, closest, parse_setting
from whosays.settings.values import Settings

_FILE_NAME = "settings.toml"
_PREFIX = "WHOSAYS_"
_SLIPS = (
    (r"^[^#]*[\xa0\u200b\u202f\ufeff]", "The line holds a no-break or invisible space. Type it again."),
    (r"=\s*\[?\s*[“”‘’„]", "The line has curly quotation marks. Use straight ones."),
    (r'=\s*"[^"]*\\', "Put a path with backslashes in single quotes, as in models = 'C:\\models'."),
    (
        r"^\s*;|;\s*$|;\s*[\w-]+\s*=",
        "TOML has no semicolons. Write one setting a line, and # before a comment.",
    ),
    (r"^[^=:]+$", "If the line is a title or a note, put # before it."),
)


def load_settings(**flags: object) -> Settings:
    """Flags that are None count as not given."""
    values: dict[str, Any] = _from_environment()
    for name, value in flags.items():
        if value is not None:
            values[name] = parse_setting(name, value, _flag(name))
    home = values["home"] = values.get("home", Settings().home).absolute()
    settings = Settings(**(_from_file(home) | values))
    check_settings(settings)
    return settings


def check_settings(settings: Settings) -> None:
    if "searxng" in settings.sources and not settings.searxng_url:
        raise BadInput("The source searxng needs an address: set WHOSAYS_SEARXNG_URL, or searxng_url.")


def fixed_settings(**flags: object) -> dict[str, str]:
    """Return the settings on which the file has no say, each with the flag or variable that sets it."""
    variables = {name: f"{_PREFIX}{name.upper()}" for name in _from_environment()}
    return variables | {name: _flag(name) for name, value in flags.items() if value is not None}


def refuse_fixed(names: Collection[str], fixed: Mapping[str, str]) -> None:
    for name in names:
        if name in fixed:
            raise BadInput(f"{name} is fixed by {fixed[name]}. Run whosays without that to change it.")


def save_settings(home: Path, values: Mapping[str, object]) -> None:
    """Set all of these keys in the file or none, and keep the rest of it, comments included."""
    import tomlkit

    if not values:
        return
    path, text = home / _FILE_NAME, settings_text(home)
    spellings = {_name_of(key): key for key in _parse_toml(text, path)}
    document = tomlkit.parse(text)
    for name, value in values.items():
        parse_setting(name, value, name)
        document[spellings.get(name, name)] = list(value) if isinstance(value, tuple) else value
    try:
        # Through a link, as to a folder of dotfiles, and not over it.
        write_private(path.resolve(), tomlkit.dumps(document))
    except OSError as error:
        raise WhosaysError(f"Cannot write {path}: {error.strerror}. Nothing was changed.") from None


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _from_environment() -> dict[str, object]:
    values = {}
    for variable, value in os.environ.items():
        if not variable.startswith(_PREFIX):
            continue
        name = variable.removeprefix(_PREFIX).lower()
        if name in NAMES:
            if _is_set(name, value):
                values[name] = parse_setting(name, value, variable)
        # Only near misses are refused: scripts keep variables of their own, such as WHOSAYS_TOKEN.
        elif meant := closest(name, NAMES, cutoff=0.75):
            raise BadInput(f"{variable} is not a setting. Did you mean {_PREFIX}{meant.upper()}?")
    return values


def _from_file(home: Path) -> dict[str, Any]:
    path = home / _FILE_NAME
    values: dict[str, object] = {}
    for key, value in _parse_toml(settings_text(home), path).items():
        name = _name_of(key)
        if name == "home":
            raise BadInput(f"{path} lies in the home folder, so it cannot move it. Set WHOSAYS_HOME instead.")
        if name not in NAMES:
            meant = closest(name, NAMES, cutoff=0.6)
            advice = f"Did you mean {meant}?" if meant else f"The settings are {', '.join(NAMES)}."
            raise BadInput(f"{key!r} in {path} is not a setting. {advice}")
        if name in values:
            raise BadInput(f"{name} is set twice in {path}. Remove one.")
        if _is_set(name, value):
            parsed = parse_setting(name, value, f"{key} in {path}")
            values[name] = path.parent / parsed if isinstance(parsed, Path) else parsed
    return values


def _is_set(name: str, value: object) -> bool:
    return name in LISTS or bool(str(value).strip())


def _name_of(key: str) -> str:
    return key.lower().replace("-", "_")


def settings_text(home: Path) -> str:
    path = home / _FILE_NAME
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check it, or set WHOSAYS_HOME.") from None
    from whosays.text.decoding import decode_text

    return decode_text(data).replace("\r\n", "\n").replace("\r", "\n")


def _parse_toml(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{path} is not valid TOML: {error}. {_toml_advice(text, error)}") from None


def _toml_advice(text: str, error: tomllib.TOMLDecodeError) -> str:
    """Name the slips that are hard to see."""
    place = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1 if place else -1]
    for slip, advice in _SLIPS:
        if re.search(slip, line):
            return advice
    return "Write one setting a line, as in profile = 'default'."
