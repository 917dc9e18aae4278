import pytest

from tests.plugins.ranking.harness import Harness, ranking
from tests.support.plugins import install_plugin  # noqa: F401


@pytest.fixture
def config():
    return ranking()


@pytest.fixture
def harness(world):
    return Harness(world)


@pytest.fixture
def make_harness(make_world):
    """A harness with these settings of the ranking plugin."""
    return lambda **settings: Harness(make_world(ranking(**settings)))
