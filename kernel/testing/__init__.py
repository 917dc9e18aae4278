"""Tools for testing a game with no server."""

from oyunhane.kernel.testing.check import check_game
from oyunhane.kernel.testing.checked_table import CheckFailed
from oyunhane.kernel.testing.sandbox import Sandbox

__all__ = ["CheckFailed", "Sandbox", "check_game"]
