import pytest

from tests.kernel.tables.able_toys import install_toys
from tests.support.plugins import install_plugin  # noqa: F401


@pytest.fixture
def config(install_plugin):  # noqa: F811
    return install_toys(install_plugin)
