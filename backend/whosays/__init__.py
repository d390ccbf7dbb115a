"""whosays: check a claim against the web or a text, with models that run on this machine.

The names in `__all__` are the public Python interface. Everything else may change between releases.
"""

from whosays.errors import BadInput, WhosaysError
from whosays.pipeline import Pipeline
from whosays.settings import Settings, load_settings
from whosays.trace import Trace
from whosays.types import CheckRequest, Document, Result

__version__ = "0.1.0"
__all__ = [
    "BadInput",
    "CheckRequest",
    "Document",
    "Pipeline",
    "Result",
    "Settings",
    "Trace",
    "WhosaysError",
    "load_settings",
]
