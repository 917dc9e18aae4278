"""Tools for testing a game with no server, and a plugin with one in the test's own process."""

from oyunhane.kernel.plugins import find_game
from oyunhane.kernel.testing.check import check_game
from oyunhane.kernel.testing.checked_table import CheckFailed
from oyunhane.kernel.testing.sandbox import Sandbox
from oyunhane.kernel.testing.server import InProcessServer
from oyunhane.kernel.testing.watchdog import CallTimeout, limit_calls

__all__ = [
    "CallTimeout",
    "CheckFailed",
    "InProcessServer",
    "Sandbox",
    "check_game",
    "find_game",
    "limit_calls",
]
