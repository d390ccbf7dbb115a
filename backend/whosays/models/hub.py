"""Where the model hub is, and the client that reaches it."""

import os

import httpx


def hub_address() -> str:
    return os.environ.get("HF_ENDPOINT", "").rstrip("/") or "https://huggingface.co"


def hub_host() -> str:
    """A mirror's address may hold a password, which messages must not."""
    return hub_address().rpartition("@")[2]


def hub_client(proxy: str) -> httpx.Client:
    # A client that is given its transport pays no heed to HTTPS_PROXY or NO_PROXY.
    transport = httpx.HTTPTransport(proxy=proxy or None)
    return httpx.Client(transport=transport, headers={"User-Agent": "whosays"}, follow_redirects=True)


def connection_remedy(proxy: str) -> str:
    return "Check the proxy" if proxy else "Connect to the internet (set WHOSAYS_PROXY if that needs a proxy)"
