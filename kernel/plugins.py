"""Finding and loading plugins."""

from importlib.metadata import entry_points
from typing import Any

from oyunhane.kernel.contract.game import Game
from oyunhane.kernel.errors import StartError


def find_game(kind: str) -> type[Game[Any, Any]]:
    """An installed game, with no config. A game plugin's name is its kind."""
    for entry in entry_points(group="oyunhane", name=kind):
        for game in entry.load().games():
            if game.kind == kind:
                return game
    raise StartError(f"no installed plugin provides the game {kind!r}")
