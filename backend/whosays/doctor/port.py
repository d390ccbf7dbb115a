"""Whether the daemon could listen. Nothing is sent to whoever holds the port."""

import json
from pathlib import Path

from filelock import FileLock, Timeout

from whosays.doctor import Finding
from whosays.errors import WhosaysError
from whosays.server.listening import listen
from whosays.settings import Settings


def examine_port(settings: Settings) -> Finding:
    if is_running(settings.home):
        return Finding("ok", "port", f"whosays is running{_on_port(settings.home)}.")
    try:
        listen(settings.port).close()
    except WhosaysError as error:
        return Finding("problem", "port", str(error))
    free = f"Port {settings.port} is free" if settings.port else "A free port is picked at each start"
    return Finding("ok", "port", f"{free}. The daemon is not running: `whosays` starts it.")


def is_running(home: Path) -> bool:
    path = home / "daemon.lock"
    try:
        if path.exists():
            with FileLock(path, mode=0o600, blocking=False):
                pass
    except Timeout:
        return True
    return False


def _on_port(home: Path) -> str:
    """A flag may have given it another port than the settings do."""
    try:
        return f" on port {int(json.loads((home / 'extension' / 'pairing.json').read_bytes())['port'])}"
    except (OSError, ValueError, KeyError, TypeError):
        return ""
