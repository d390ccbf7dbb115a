"""The address of an OpenAI-compatible server, in the one spelling that consent is given for."""

import ipaddress
import re
from urllib.parse import urlsplit

from whosays.errors import BadInput

# Narrow on purpose: no two URL parsers can disagree about the host of an address that fits.
_ADDRESS = re.compile(
    r"(?P<scheme>https?)://(?P<host>[\w.-]+|\[[0-9a-f:.]+\])(?::(?P<port>\d{1,5}))?(?P<path>/[\w./~%-]*)?",
    re.ASCII | re.IGNORECASE,
)
_DEFAULT_PORTS = {"http": 80, "https": 443}


def names_server(reasoner: str) -> bool:
    return "://" in reasoner


def server_address(text: str) -> str:
    """Return the API's root, such as http://127.0.0.1:8080/v1."""
    parts = _ADDRESS.fullmatch(text.strip())
    if not parts or not _is_usable(parts[0]):
        # What was given is not quoted, as it may hold a key.
        raise BadInput(
            "The reasoner's address must look like http://127.0.0.1:8080/v1, with no password and no query. "
            "A key goes in WHOSAYS_REASONER_API_KEY."
        )
    scheme = parts["scheme"].lower()
    port = int(parts["port"] or _DEFAULT_PORTS[scheme])
    host = parts["host"].lower() + ("" if port == _DEFAULT_PORTS[scheme] else f":{port}")
    path = (parts["path"] or "").rstrip("/").removesuffix("/chat/completions")
    return f"{scheme}://{host}{path or '/v1'}"


def is_on_this_machine(address: str) -> bool:
    """By spelling alone: a name that resolves to loopback today may lead elsewhere tomorrow."""
    host = urlsplit(address).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _is_usable(address: str) -> bool:
    try:
        return urlsplit(address).port != 0
    except ValueError:
        return False
