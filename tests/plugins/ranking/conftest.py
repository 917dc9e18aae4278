import pytest

from tests.plugins.ranking.club import Club, ranking
from tests.support.plugins import install_plugin  # noqa: F401


@pytest.fixture
def config():
    return ranking()


@pytest.fixture
def club(world):
    return Club(world)


@pytest.fixture
def make_club(make_world):
    """A club with these settings of the ranking plugin."""
    return lambda **settings: Club(make_world(ranking(**settings)))
