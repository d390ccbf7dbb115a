"""Failures that a reader can act on. Each message names the cause and the next step."""


class WhosaysError(Exception):
    """Base of all expected failures. `code` is what the HTTP API reports."""

    code = "error"


class BadInput(WhosaysError):
    """A claim, file, flag or setting that cannot be used as given."""

    code = "bad_input"


class SearchFailed(WhosaysError):
    """No source could be searched or read, which is not the same as finding nothing."""

    code = "search_failed"


class SearchIncomplete(SearchFailed):
    """Nothing was found, but an engine that might have found something did not answer."""

    code = "search_incomplete"


class SiteBlocked(SearchFailed):
    """A link leads to a site on the reader's blocked list."""

    code = "site_blocked"


class ModelError(WhosaysError):
    """A model could not be downloaded, prepared, loaded or run."""

    code = "model_error"


class Cancelled(WhosaysError):
    """The reader stopped the check."""

    code = "cancelled"


class Setback(Exception):
    """The failure of one request or file, which its caller words for the reader.

    `cause` is a short phrase, and goes on the receipt. `advice` is a whole sentence.
    """

    def __init__(self, cause: str, advice: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.advice = advice


class Unreadable(Setback):
    """`cause` reads well after "Cannot read X: "."""

    def explain(self, opening: str, default_advice: str = "") -> str:
        return f"{opening}: {self.cause}. {self.advice or default_advice}".rstrip()


class Unreachable(Unreadable):
    """Nothing came back at all, so the fault may lie with the reader's connection."""


class NoAnswer(Unreachable):
    """The time ran out first."""

    def __init__(self, cause: str = "no answer in time", advice: str = "") -> None:
        super().__init__(cause, advice)


class Moved(Unreadable):
    """A page that only sends the browser on to `address`."""

    def __init__(self, address: str) -> None:
        super().__init__("it only leads to another page")
        self.address = address


class Walled(Unreadable):
    """A paywall, log-in page or bot challenge. What an engine shows of it may be only a teaser."""


class Blocked(Unreadable):
    """An engine turned us away, and should not be asked again for `seconds`, if it named a pause."""

    def __init__(self, cause: str, advice: str = "", seconds: float | None = None) -> None:
        super().__init__(cause, advice)
        self.seconds = seconds


class Rationed(Unreadable):
    """A request that was not sent, to stay within an engine's allowance."""


class DoubtfulMiss(Unreadable):
    """An engine found nothing while a part of it was down. That is an answer, but not one to keep."""


class Refused(Unreadable):
    """An address that the guard will not contact. Nothing of it is used, not even an engine's snippet."""


class Excluded(Refused):
    """A page that the reader does not want as evidence. Leaving it out is no failure."""


class OnBlockedList(Excluded):
    """The one exclusion that the reader can overrule for a link."""
