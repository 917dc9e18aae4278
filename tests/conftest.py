from contextlib import ExitStack
from itertools import count

import pytest

from tests.support.live import LiveServer
from tests.support.world import World


@pytest.fixture
def config():
    """Override this in a module to change what `world` and `live` start with."""
    return {}


@pytest.fixture
def make_world(tmp_path):
    """Starts the app in this process, on a fake clock."""
    yield from _servers(World, tmp_path)


@pytest.fixture
def world(make_world, config):
    return make_world(config)


@pytest.fixture
def room(world):
    return world.room()


@pytest.fixture
def make_live(tmp_path):
    """Starts real gunicorn."""
    yield from _servers(LiveServer, tmp_path)


@pytest.fixture
def live(make_live, config):
    return make_live(config)


def _servers(kind, tmp_path):
    numbers = count(1)
    with ExitStack() as stack:

        def start(config=None, **options):
            server = kind(tmp_path / f"{kind.__name__}{next(numbers)}", config, **options)
            stack.callback(server.kill)
            return server

        yield start
