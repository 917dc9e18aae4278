"""Tools for testing a game with no server, and a plugin with one in the test's own process."""

from oyunhane.kernel.testing.check import check_game
from oyunhane.kernel.testing.checked_table import CheckFailed
from oyunhane.kernel.testing.sandbox import Sandbox
from oyunhane.kernel.testing.server import InProcessServer

__all__ = ["CheckFailed", "InProcessServer", "Sandbox", "check_game"]
