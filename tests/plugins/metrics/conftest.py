from tests.support.plugins import install_plugin  # noqa: F401
