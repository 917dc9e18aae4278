"""The in-process server as most tests want it: two games, and limits that are out of the way."""

from oyunhane.kernel.testing.server import DEFAULTS, InProcessServer, merged


def settings(*layers):
    """Config data for a test server, with later layers merged over earlier ones."""
    usual = {"limits": {"scale": 1000}, "plugins": {"enabled": ["okey", "chess"]}}
    return merged(DEFAULTS, usual, *layers)


class World(InProcessServer):
    """`config` is merged over `settings()`."""

    def __init__(self, folder, config=None, **options):
        super().__init__(folder, settings(config or {}), **options)
