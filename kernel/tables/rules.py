"""The enabled games, and each one with the settings of a table."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

import msgspec

from oyunhane.kernel.contract.clocks import BankClock, Speed
from oyunhane.kernel.contract.game import Action, Game
from oyunhane.kernel.decoding import convert
from oyunhane.kernel.errors import StartError

TICK = "tick"
RESIGN = "resign"


class Rules:
    """A game instance, with what the engine derives from it once."""

    def __init__(self, game: Game[Any, Any]) -> None:
        self.game = game
        self.settings = msgspec.json.encode(game.settings).decode()
        self.banked = isinstance(game.clock, BankClock)
        self.milliseconds: dict[Speed, int] = {
            speed: round(1000 * (getattr(game.settings, speed) or getattr(game.clock, speed)))
            for speed in get_args(Speed)
        }
        self.action_types: dict[str, type[Action]] = {
            action.__struct_config__.tag: action
            for action in get_args(game.action_type) or [game.action_type]
        }

    def decode_action(self, data: Mapping[str, Any]) -> Action | None:
        """None if the game has no such action. A malformed one raises `INVALID_FORM_BODY`."""
        action_type = self.action_types.get(data["type"])
        if action_type is None:
            return None
        action: Action = convert(data, action_type, "action")
        return action if self.game.supports(action) else None

    def decode_state(self, stored: Any, state_format: int) -> Any:
        """The state from its JSON data, upgraded to the game's current format."""
        for older in range(state_format, self.game.state_format):
            stored = self.game.upgrade(stored, older)
        return msgspec.json.decode(msgspec.json.encode(stored), type=self.game.state_type)


class Catalog:
    """The enabled games by kind, as the config sets them."""

    def __init__(self, games: Iterable[Game[Any, Any]]) -> None:
        self.current: dict[str, Rules] = {}
        for game in games:
            if game.kind in self.current:
                raise StartError(f"two plugins provide the game {game.kind!r}")
            self.current[game.kind] = Rules(game)
        self._opened = {(kind, rules.settings): rules for kind, rules in self.current.items()}

    def rules(self, kind: str, settings: str) -> Rules | None:
        """The game as a table was opened with it, or None if its plugin is gone."""
        if (kind, settings) not in self._opened and kind in self.current:
            game = type(self.current[kind].game)
            opened_with = msgspec.json.decode(settings, type=game.settings_type)
            self._opened[kind, settings] = Rules(game(opened_with))
        return self._opened.get((kind, settings))
