import pytest

from tests.support.daemon import Daemon, serving
from whosays.pipeline import Pipeline
from whosays.settings import load_settings


@pytest.fixture(scope="session")
def daemon(tmp_path_factory):
    with Daemon(tmp_path_factory.mktemp("daemon") / "home") as running:
        yield running


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def client(models):
    """A daemon in this process, with a home of its own and the models that are loaded already."""
    with serving(Pipeline(load_settings(), models)) as client:
        yield client
