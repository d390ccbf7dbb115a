import pytest

from tests.retrieve.conftest import ARTICLES
from tools.standin import StandInWeb


@pytest.fixture
def web():
    with StandInWeb(ARTICLES) as running:
        yield running
