"""A site's name, however the reader or a page wrote it."""

import re
from urllib.parse import urlsplit

_HOST = re.compile(r"[a-z0-9_-]+(?:\.[a-z0-9_-]+)*|[0-9a-f]*:[0-9a-f:.]+")


def host_name(address: str) -> str:
    """Return "example.org" for "https://WWW.Example.org/page" or "*.example.org", and "" for no site."""
    address = address.strip().lstrip("*.")
    try:
        host = urlsplit(address if "://" in address else f"//{address}").hostname or ""
        host = host.rstrip(".").encode("idna").decode()
    except ValueError:
        return ""
    return host.removeprefix("www.") if _HOST.fullmatch(host) else ""
