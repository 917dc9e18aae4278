import pytest

from tests.plugins.lobby.club import LOBBY, Club
from tests.support.plugins import install_plugin  # noqa: F401


@pytest.fixture
def config():
    return LOBBY


@pytest.fixture
def club(world):
    return Club(world)
