"""The lock that keeps a home folder to one daemon, and tells other commands that it runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from whosays.errors import WhosaysError

_FILE_NAME = "daemon.lock"


@contextmanager
def only_daemon(home: Path) -> Iterator[None]:
    # The system releases the lock when its process dies, so a killed daemon leaves nothing to clean up.
    lock = FileLock(home / _FILE_NAME, mode=0o600)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise WhosaysError(
            f"whosays is already running for {home}. Use that one, or stop it before starting another."
        ) from None
    try:
        yield
    finally:
        lock.release()


def is_running(home: Path) -> bool:
    path = home / _FILE_NAME
    try:
        if path.exists():
            with FileLock(path, mode=0o600, blocking=False):
                pass
    except Timeout:
        return True
    return False
