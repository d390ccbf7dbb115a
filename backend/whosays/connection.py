"""What requests over httpx's bare transport share: the certificates, and a way to hang up."""

import contextlib
import functools
import socket
import ssl
import threading
from typing import Any

import httpx


class Connection:
    """A hold on one request's socket. Give `watch` to the request as its "trace" extension."""

    def __init__(self) -> None:
        self.hung_up = False
        self._lock = threading.Lock()
        self._socket: socket.socket | None = None

    def watch(self, event: str, details: dict[str, Any]) -> None:
        if not event.endswith(".connect_tcp.complete"):
            return
        with self._lock:
            if self._socket:
                self._socket.close()
            # A duplicate, because starting TLS takes the original's descriptor away.
            self._socket = details["return_value"].get_extra_info("socket").dup()
        if self.hung_up:
            self.hang_up()

    def hang_up(self) -> None:
        """End the request from any thread. Timeouts cannot, since each dripped byte restarts them."""
        with self._lock:
            self.hung_up = True
            if self._socket:
                with contextlib.suppress(OSError), self._socket:
                    self._socket.shutdown(socket.SHUT_RDWR)
                self._socket = None


@functools.cache
def tls_context() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def is_untrusted_certificate(error: Exception) -> bool:
    return "CERTIFICATE_VERIFY_FAILED" in str(error)
