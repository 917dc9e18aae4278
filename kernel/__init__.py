"""The whole public API for plugins. docs/plugins.md describes each name.

Nothing here imports peewee, which must wait until gevent has patched the process.
"""

from oyunhane.kernel.contract.clocks import BankClock, Turn, TurnClock, Viewer
from oyunhane.kernel.contract.game import Action, Export, Game, GameSettings, Transcript
from oyunhane.kernel.contract.hooks import hookimpl
from oyunhane.kernel.contract.results import Result, RuleViolation
from oyunhane.kernel.decoding import matching
from oyunhane.kernel.errors import ApiError, StartError

__all__ = [
    "Action",
    "ApiError",
    "BankClock",
    "Export",
    "Game",
    "GameSettings",
    "Result",
    "RuleViolation",
    "StartError",
    "Transcript",
    "Turn",
    "TurnClock",
    "Viewer",
    "hookimpl",
    "matching",
]
