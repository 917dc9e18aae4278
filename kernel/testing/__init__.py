"""Tools for testing a game with no server."""

from oyunhane.kernel.testing.sandbox import Sandbox

__all__ = ["Sandbox"]
