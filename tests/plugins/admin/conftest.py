import pytest

from tests.kernel.cli.installing import install_fixture  # noqa: F401
from tests.plugins.admin.staff import PLUGINS, appoint


@pytest.fixture
def config():
    return {"plugins": PLUGINS}


@pytest.fixture
def admin(world):
    return appoint(world, world.person("admin"), "admin")


@pytest.fixture
def moderator(world):
    return appoint(world, world.person("moderator"), "moderator")
