import pytest

from tests.plugins.tournaments.evening import CONFIG


@pytest.fixture
def config():
    return CONFIG
