"""What a service runs, whichever manager runs it."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass

from whosays.errors import BadInput
from whosays.settings import Settings
from whosays.settings.loading import fixed_settings

# -P keeps the folder that the manager starts in off the import path.
ARGUMENTS = ("-P", "-m", "whosays", "serve", "--unattended")


@dataclass(frozen=True)
class Launch:
    python: str
    environment: Mapping[str, str]


def launch_for(settings: Settings) -> Launch:
    """Only the two folders travel: a proxy's address or a reasoner's key may be a secret."""
    folders = {"WHOSAYS_HOME": str(settings.home), "WHOSAYS_MODELS": str(settings.models.absolute())}
    for path in (sys.executable, *folders.values()):
        if _has_no_spelling(path):
            raise BadInput(f"{path!r} holds a character that no service file can. Use another folder.")
    return Launch(sys.executable, folders)


def variables_left_behind(launch: Launch) -> list[str]:
    """Those that are set here and change what whosays does, but that the service will not see."""
    mirror = ["HF_ENDPOINT"] if os.environ.get("HF_ENDPOINT") else []
    return sorted({*fixed_settings().values(), *mirror} - set(launch.environment))


def _has_no_spelling(path: str) -> bool:
    # Control characters, and the surrogates that stand for bytes which are not UTF-8.
    return any(character < " " or "\ud800" <= character <= "\udfff" for character in path)
