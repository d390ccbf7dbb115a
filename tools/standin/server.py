"""A small HTTP server on a free loopback port, which leaves the bytes on the wire to its caller."""

import json
import socket
import socketserver
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass(frozen=True)
class SeenRequest:
    server: str
    method: str
    path: str
    # From the query string and the form together.
    parameters: Mapping[str, str]
    # Names in lower case.
    headers: Mapping[str, str]


@dataclass(frozen=True)
class Response:
    body: bytes = b""
    content_type: str = "text/html; charset=utf-8"
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of_json(cls, value: object) -> "Response":
        return cls(json.dumps(value).encode(), "application/json; charset=utf-8")

    def head(self, length: int) -> bytes:
        headers = {"Content-Type": self.content_type, "Content-Length": length, "Connection": "close"}
        lines = "".join(f"{name}: {value}\r\n" for name, value in {**headers, **self.headers}.items())
        return f"HTTP/1.1 {self.status} Stand-in\r\n{lines}\r\n".encode("latin-1")

    def send(self, connection: socket.socket) -> None:
        connection.sendall(self.head(len(self.body)) + self.body)


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 256

    def __init__(self, name: str, answer: Callable[[SeenRequest, socket.socket], None]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.name = name
        self.answer = answer
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.02,), name=name, daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        parameters = dict(parse_qsl(f"{address.query}&{form}", keep_blank_values=True))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = SeenRequest(self.server.name, self.command, unquote(address.path), parameters, headers)
        # Closing the reader lets a fault really close the socket.
        self.rfile.close()
        try:
            self.server.answer(request, self.connection)
        except ConnectionError:
            # Clients hang up on faults, as they should.
            return

    do_POST = do_GET
