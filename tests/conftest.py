from contextlib import ExitStack
from functools import partial
from itertools import count

import pytest

from tests.support.cluster import LoneWorld, running_backends
from tests.support.live import LiveServer
from tests.support.world import World


def pytest_addoption(parser):
    about = "run only the tests that use a world, and run them on PostgreSQL and Redis"
    parser.addoption("--cluster", action="store_true", help=about)


def pytest_collection_modifyitems(config, items):
    def is_portable(item):
        uses_world = "make_world" in getattr(item, "fixturenames", ())
        return uses_world and not item.get_closest_marker("embedded")

    if config.getoption("cluster"):
        config.hook.pytest_deselected(items=[item for item in items if not is_portable(item)])
        items[:] = filter(is_portable, items)


@pytest.fixture(scope="session")
def backends():
    """PostgreSQL and Redis, started for the first test that needs them."""
    with running_backends() as started:
        yield started


@pytest.fixture
def make_store(backends):
    """Makes an empty shared store. Its `config` puts a server on it."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(backends.store())


@pytest.fixture
def config():
    """Override this in a module to change what `world` and `live` start with."""
    return {}


@pytest.fixture
def make_world(tmp_path, request):
    """Starts the app in this process, on a fake clock."""
    shared = request.config.getoption("cluster")
    kind = partial(LoneWorld, request.getfixturevalue("make_store")) if shared else World
    yield from _servers(kind, tmp_path / "World")


@pytest.fixture
def world(make_world, config):
    return make_world(config)


@pytest.fixture
def room(world):
    return world.room()


@pytest.fixture
def make_live(tmp_path):
    """Starts real gunicorn."""
    yield from _servers(LiveServer, tmp_path / "LiveServer")


@pytest.fixture
def live(make_live, config):
    return make_live(config)


def _servers(kind, stem):
    numbers = count(1)
    with ExitStack() as stack:

        def start(config=None, **options):
            server = kind(stem.with_name(f"{stem.name}{next(numbers)}"), config, **options)
            stack.callback(server.kill)
            return server

        yield start
