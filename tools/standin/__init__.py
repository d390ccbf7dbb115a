"""A stand-in web on loopback, for tests and benchmarks: three search engines and a site of articles."""

from tools.standin.articles import Article
from tools.standin.faults import FAULTS, Fault
from tools.standin.proxy import RecordingProxy
from tools.standin.server import Response, SeenRequest
from tools.standin.web import StandInWeb

__all__ = ["FAULTS", "Article", "Fault", "RecordingProxy", "Response", "SeenRequest", "StandInWeb"]
