import pytest

from tests.support.plugins import install_plugin  # noqa: F401


@pytest.fixture
def world_with(install_plugin, make_world):  # noqa: F811
    """A server that has chess, and a game of the test's own."""

    def start(game, config=None, **hooks):
        install_plugin(game.kind, games=lambda: [game], **hooks)
        plugins = {"enabled": ["chess", game.kind], **(config or {}).get("plugins", {})}
        return make_world({**(config or {}), "plugins": plugins})

    return start
