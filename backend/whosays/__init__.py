"""whosays: check a claim against the web or a text, with models that run on this machine."""

__version__ = "0.1.0"
