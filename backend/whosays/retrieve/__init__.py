"""The first stage: from a claim to the documents that may speak of it."""

from typing import Protocol

from whosays.trace import Trace
from whosays.types import Claim, Document


class Retriever(Protocol):
    def retrieve(self, claim: Claim, trace: Trace) -> tuple[Document, ...]:
        """Return the documents found, which may be none. Raise SearchFailed if none could be sought."""
        ...
