"""The in-process server as most tests want it: two games, and limits that are out of the way."""

from importlib.metadata import distribution

from oyunhane.kernel.store.models import HeartbeatRow
from oyunhane.kernel.testing.server import DEFAULTS, InProcessServer, merged


def settings(*layers):
    """Config data for a test server, with later layers merged over earlier ones."""
    usual = {"limits": {"scale": 1000}, "plugins": {"enabled": ["okey", "chess"]}}
    return merged(DEFAULTS, usual, *layers)


def every_plugin():
    """Config data for all the bundled plugins but those that need another server."""
    bundled = distribution("oyunhane").entry_points
    sections = {name: {} for name in bundled.select(group="oyunhane.by_section").names}
    enabled = sorted(bundled.select(group="oyunhane").names - sections.keys())
    del sections["mail"], sections["cluster"]
    return {"plugins": {"enabled": enabled, **sections}}


class World(InProcessServer):
    """`config` is merged over `settings()`."""

    def __init__(self, folder, config=None, **options):
        super().__init__(folder, settings(config or {}), **options)

    def serve_idly(self, seconds):
        """Jump ahead as if the server had run all that time, and then run the jobs that are due."""
        self.advance(1)
        self.clock.skip(seconds)
        HeartbeatRow.update(alive_at=self.clock.now()).execute(self.host.database)
        self.advance(1)
