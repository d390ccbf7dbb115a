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


class ModelError(WhosaysError):
    """A model could not be downloaded, prepared, loaded or run."""

    code = "model_error"


class Cancelled(WhosaysError):
    """The reader stopped the check."""

    code = "cancelled"
