"""A server's reply, and what its status means for a page and for an engine."""

from dataclasses import dataclass, field
from typing import Self

from whosays.errors import Blocked, Unreadable, Walled

_CAUSES = {
    401: "it needs a login",
    402: "it asks for payment",
    403: "access denied",
    404: "not found",
    407: "the proxy needs a login",
    410: "not found",
    429: "too many requests",
}


@dataclass(frozen=True)
class Reply:
    url: str
    status: int
    body: bytes = field(default=b"", repr=False)
    media_type: str = ""
    charset: str | None = None
    location: str = ""
    # The pause that it asks for, in seconds.
    retry_after: float | None = None

    def require_success(self) -> Self:
        if self.status != 200:
            raise (Walled if self.status in (401, 402) else Unreadable)(self._cause())
        return self

    def require_answer(self, rate_limit_advice: str = "") -> Self:
        """As `require_success`, but raise Blocked where an engine turns us away."""
        if self.status in (403, 429) or (self.status == 503 and self.retry_after is not None):
            raise Blocked(self._cause(), rate_limit_advice if self.status == 429 else "", self.retry_after)
        return self.require_success()

    def _cause(self) -> str:
        fallback = "a server error" if self.status >= 500 else "an unexpected answer"
        cause = "it redirects elsewhere" if self.location else _CAUSES.get(self.status, fallback)
        return f"{cause} (HTTP {self.status})"
