"""From a claim to the documents that may speak of it."""

from abc import ABC, abstractmethod

from whosays.runtime.trace import Trace
from whosays.schema import Claim, Document, Query


class Retriever(ABC):
    """One retriever serves one check: each claim of its selection in turn."""

    @abstractmethod
    def retrieve(self, claim: Claim, trace: Trace) -> tuple[Document, ...]:
        """Return the documents found, which may be none. Raise SearchFailed if none could be sought."""

    def retrieve_more(self) -> tuple[Document, ...]:
        """Search once more, for an undecided claim. Return only new documents; never raise SearchFailed."""
        return ()

    def planned_queries(self, claim: Claim) -> tuple[Query, ...]:
        """Return every query that either round may send. Nothing is sent."""
        return ()
