"""The ways in which an engine or a page can misbehave."""

import random
import socket
import struct
import threading
import zlib
from typing import Literal, get_args
from urllib.parse import quote

from tools.standin.server import Response, SeenRequest

Fault = Literal[
    "403",
    "429",
    "500",
    "challenge",
    "challenge-202",
    "empty",
    "reset",
    "stall",
    "drip",
    "drip-headers",
    "redirect-loop",
    "gzip-bomb",
    "binary",
    "deep",
]
FAULTS: tuple[Fault, ...] = get_args(Fault)

_CHALLENGE = (
    b"<!doctype html><html><head><title>One moment</title></head><body><form id='challenge-form'>"
    b"<div class='anomaly-modal__title'>Please confirm that you are human.</div></form></body></html>"
)
_DRIP_SECONDS = 0.05


def misbehave(
    fault: Fault, request: SeenRequest, connection: socket.socket, closing: threading.Event
) -> None:
    if fault == "reset":
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        connection.close()
    elif fault == "stall":
        closing.wait()
    elif fault in ("drip", "drip-headers"):
        connection.sendall(Response().head(1_000_000) if fault == "drip" else b"HTTP/1.1 200 OK\r\nX-Slow: ")
        while not closing.wait(_DRIP_SECONDS):
            connection.sendall(b"a")
    else:
        _response(fault, request).send(connection)


def _response(fault: Fault, request: SeenRequest) -> Response:
    match fault:
        case "429":
            return Response(b"Slow down.", "text/plain", 429, {"Retry-After": "60"})
        case "403" | "500":
            return Response(b"No.", "text/plain", int(fault))
        case "challenge" | "challenge-202":
            return Response(_CHALLENGE, status=200 if fault == "challenge" else 202)
        case "redirect-loop":
            return Response(status=302, headers={"Location": quote(request.path)})
        case "gzip-bomb":
            return Response(_zipped_gigabyte(), headers={"Content-Encoding": "gzip"})
        case "binary":
            return Response(random.Random(0).randbytes(50_000))
        case "deep":
            return Response(b"<html><body>" + b"<div>" * 100_000 + b"Far down.</body></html>")
        case _:
            return Response()


def _zipped_gigabyte() -> bytes:
    """After a full flush each megabyte zips to the same bytes, so only two need zipping."""
    zipper = zlib.compressobj(wbits=zlib.MAX_WBITS | 16)
    first, repeated = (zipper.compress(b"a" * 2**20) + zipper.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + repeated * 1023
