"""The reader's blocked and trusted sites."""

from typing import Literal

from whosays.settings import Settings
from whosays.text.addresses import parents


def listing_of(settings: Settings, host: str) -> Literal["blocked", "trusted"] | None:
    """A site's entry covers its subdomains. Blocked wins over trusted."""
    names = set(parents(host))
    if names.intersection(settings.blocked_sites):
        return "blocked"
    return "trusted" if names.intersection(settings.trusted_sites) else None
