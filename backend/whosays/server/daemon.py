"""Starts and stops the daemon: one for each home folder."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from whosays.errors import WhosaysError
from whosays.server.app import create_app
from whosays.server.credentials import Credentials
from whosays.server.extension_folder import write_extension
from whosays.server.jobs import Jobs
from whosays.server.listening import HOST, create_http_server, listen
from whosays.server.live_pipeline import LivePipeline
from whosays.server.owner_token import ensure_token
from whosays.server.retention import applying_retention
from whosays.store.schema import CHECKS, LIBRARY


@dataclass(frozen=True)
class Daemon:
    url: str
    welcome_link: str
    extension_folder: Path
    # Answers requests until KeyboardInterrupt.
    serve: Callable[[], None]


@contextmanager
def open_daemon(pipelines: LivePipeline) -> Iterator[Daemon]:
    settings = pipelines.current.settings
    # A database that is damaged, or from a newer release, is refused now and not at the first check.
    pipelines.current.store.history.search(limit=1)
    pipelines.current.store.library.is_empty()
    _make_databases_private(settings.home)
    credentials = Credentials(ensure_token(settings.home))
    with _only_daemon(settings.home), listen(settings.port) as listener:
        port = listener.getsockname()[1]
        folder = settings.home / "extension"
        write_extension(folder, port, credentials.token)
        jobs = Jobs(pipelines)
        server = create_http_server(create_app(pipelines, jobs, credentials, folder), listener)
        url = f"http://{HOST}:{port}"
        try:
            with applying_retention(pipelines, jobs):
                yield Daemon(url, f"{url}/#code={credentials.one_time_code}", folder, server.run)
        finally:
            jobs.stop_all()


def _make_databases_private(home: Path) -> None:
    """They are created so, but one that was copied back from a backup may be open to all."""
    for schema in (CHECKS, LIBRARY):
        for path in home.glob(f"{schema.file_name}*"):
            # Some file systems have no modes.
            with suppress(OSError):
                path.chmod(path.stat().st_mode & 0o700)


@contextmanager
def _only_daemon(home: Path) -> Iterator[None]:
    # The system releases the lock when its process dies, so a killed daemon leaves nothing to clean up.
    lock = FileLock(home / "daemon.lock", mode=0o600)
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
