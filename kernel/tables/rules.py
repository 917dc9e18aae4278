"""The enabled games, and each one with the settings and options of a table."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple, get_args

import msgspec

from oyunhane.kernel.contract.bots import WithBotLevels
from oyunhane.kernel.contract.clocks import BankClock, Speed
from oyunhane.kernel.contract.events import WithEvents
from oyunhane.kernel.contract.expiry import expire_through
from oyunhane.kernel.contract.game import Action, Game
from oyunhane.kernel.contract.options import WithFirst, WithOptions, WithPlayerCounts
from oyunhane.kernel.contract.players import WithElimination, WithSides
from oyunhane.kernel.contract.results import WithStanding
from oyunhane.kernel.decoding import convert
from oyunhane.kernel.errors import StartError

TICK = "tick"
RESIGN = "resign"
DRAW_ACTIONS = ("offer_draw", "accept_draw", "decline_draw")
TAKEBACK_ACTIONS = ("offer_takeback", "accept_takeback", "decline_takeback")
# The types of action that the table itself answers, whatever its game.
TABLE_ACTIONS = (TICK, RESIGN, *DRAW_ACTIONS, *TAKEBACK_ACTIONS)
MAX_RULES_KEPT = 1024
MAX_DEALS = 1000


class Move(NamedTuple):
    before: Any
    position: int
    action: Action
    after: Any


class Rules:
    """A game instance for one kind of table, with what the engine derives from it once.

    `declared` is of the plugin's own class, and `game` is what runs the table. `narrator`,
    `elimination` and `scorer` are that same game if it has those abilities. `settings` and
    `options` are JSON.
    """

    def __init__(
        self, declared: Game[Any, Any], options: str | None = None, player_count: int | None = None
    ) -> None:
        self.declared = declared = _configured(declared, options, player_count)
        self.game = game = declared.for_table() if isinstance(declared, WithOptions) else declared
        self.settings = msgspec.json.encode(declared.settings).decode()
        self.options = None
        if isinstance(declared, WithOptions):
            self.options = msgspec.json.encode(declared.options).decode()
        self.narrator = game if isinstance(game, WithEvents) else None
        self.elimination = game if isinstance(game, WithElimination) else None
        self.scorer = game if isinstance(game, WithStanding) else None
        self.bot_levels = game.bot_levels if isinstance(game, WithBotLevels) else {}
        self.sides = tuple(declared.sides()) if isinstance(declared, WithSides) else ()
        self.banked = isinstance(game.clock, BankClock)
        self.milliseconds: dict[Speed, int] = {
            speed: round(1000 * (getattr(game.settings, speed) or getattr(game.clock, speed)))
            for speed in get_args(Speed)
        }
        self.action_types: dict[str, type[Action]] = {
            action.__struct_config__.tag: action
            for action in get_args(game.action_type) or [game.action_type]
        }

    @property
    def all_positions(self) -> tuple[int, ...]:
        """The positions of the game's largest table."""
        varies = isinstance(self.declared, WithPlayerCounts)
        return type(self.declared).positions if varies else self.declared.positions

    @property
    def player_counts(self) -> list[int]:
        game = self.declared
        if isinstance(game, WithPlayerCounts):
            return sorted(game.player_counts)
        return [len(game.positions)]

    def allowed_ms(self, speed: Speed, minutes: int | None) -> int:
        """The time for a turn, or for a bank. A table's own `minutes` outrank its speed."""
        return minutes * 60_000 if minutes else self.milliseconds[speed]

    def deal(self, rng: Random, first: int | None) -> Any:
        """A new game, in which that position is first if one is given."""
        game = self.game
        for _ in range(MAX_DEALS):
            state = game.start(rng)
            if first is None or (isinstance(game, WithFirst) and game.first_of(state) == first):
                return state
        raise RuntimeError(f"start() never makes position {first} the first")

    def decode_action(self, data: Mapping[str, Any]) -> Action | None:
        """None if the game has no such action. A malformed one raises `INVALID_FORM_BODY`."""
        action_type = self.action_types.get(data["type"])
        if action_type is None:
            return None
        action: Action = convert(data, action_type, "action")
        return action if self.game.supports(action) else None

    def play_out(self, state: Any, rng: Random) -> tuple[Any, list[Move]]:
        """The state after `expire`, and the moves that led there, without those it only tried."""
        applied: list[Move] = []

        def apply(before: Any, position: int, action: Action, rng: Random) -> Any:
            applied.append(
                Move(before, position, action, self.game.apply(before, position, action, rng))
            )
            return applied[-1].after

        reached = expired = expire_through(self.game, state, rng, apply)
        moves: list[Move] = []
        for move in reversed(applied):
            if move.after is reached:
                moves.insert(0, move)
                reached = move.before
        return expired, moves


class Catalog:
    """The enabled games by kind, as the config sets them and with their default options.

    `engines` holds the command of each program that the operator has configured for a kind.
    """

    def __init__(self, games: Iterable[Game[Any, Any]]) -> None:
        self.current: dict[str, Rules] = {}
        self.engines: dict[str, Sequence[str]] = {}
        for game in games:
            if game.kind in self.current:
                raise StartError(f"two plugins provide the game {game.kind!r}")
            self.current[game.kind] = Rules(game)
        self._opened = lru_cache(MAX_RULES_KEPT)(self._build)

    def rules(
        self, kind: str, settings: str, options: str | None = None, player_count: int | None = None
    ) -> Rules | None:
        """The game as a table was opened with it, or None if its plugin is gone."""
        usual = self.current.get(kind)
        if usual and (settings, options, player_count) != (usual.settings, usual.options, None):
            return self._opened(kind, settings, options, player_count)
        return usual

    def _build(self, kind: str, settings: str, options: str | None, count: int | None) -> Rules:
        game = type(self.current[kind].declared)
        return Rules(game(msgspec.json.decode(settings, type=game.settings_type)), options, count)


def _configured(game: Game[Any, Any], options: str | None, count: int | None) -> Game[Any, Any]:
    """A table's own instance of a game that has options or several player counts."""
    if not isinstance(game, WithOptions | WithPlayerCounts):
        return game
    own = type(game)(game.settings)
    if isinstance(own, WithPlayerCounts):
        vars(own)["positions"] = tuple(sorted(own.positions[: count or min(own.player_counts)]))
    if isinstance(own, WithOptions) and options is not None:
        # Options that the game no longer has are left out here, and noticed in `stored.py`.
        known = own.options_type.__struct_encode_fields__
        kept = {
            name: value for name, value in msgspec.json.decode(options).items() if name in known
        }
        own.options = msgspec.convert(kept, own.options_type)
    return own
