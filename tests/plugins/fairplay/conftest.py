import pytest

from tests.support.plugins import install_plugin  # noqa: F401


@pytest.fixture
def config():
    return {"plugins": {"enabled": ["tavla", "chess", "okey", "admin", "fairplay"]}}
