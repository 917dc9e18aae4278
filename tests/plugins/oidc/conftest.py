import pytest

from oyunhane.kernel.testing.clock import START
from tests.plugins.oidc.provider import running_provider


@pytest.fixture(scope="module")
def started_provider():
    with running_provider() as provider:
        yield provider


@pytest.fixture
def provider(started_provider):
    started_provider.steer(now=START)
    return started_provider


@pytest.fixture
def config(provider):
    server = {"public_url": "https://club.example.com", "guest_days": 1}
    return {"server": server, "plugins": {"enabled": ["admin"], "oidc": provider.settings()}}
