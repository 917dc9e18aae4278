"""One table on the real engine, with a fake clock and no server."""

import shlex
from collections.abc import Callable, Mapping
from copy import copy
from functools import partial
from itertools import count
from random import Random
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from oyunhane.kernel.contract.bots import Level
from oyunhane.kernel.contract.clocks import Speed
from oyunhane.kernel.contract.game import Game
from oyunhane.kernel.contract.options import Terms
from oyunhane.kernel.decoding import convert
from oyunhane.kernel.plugins import find_game
from oyunhane.kernel.tables import bots, transitions
from oyunhane.kernel.tables.rules import TICK, Catalog, Rules
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Table
from oyunhane.kernel.tables.terms import rules_for
from oyunhane.kernel.tables.venue import Venue

START = 1_767_225_600_000  # 2026-01-01, so that views are the same in every run


class Sandbox:
    """A running game of an installed kind, or of a Game class. A seed always replays the same.

    All but `state` goes in and out as JSON data, as it would for a client.
    """

    def __init__(
        self,
        game: str | type[Game[Any, Any]],
        seed: int = 0,
        arrange: Mapping[str, Any] | None = None,
        *,
        settings: Mapping[str, Any] | None = None,
        speed: Speed = "normal",
        options: Mapping[str, Any] | None = None,
        players: int | None = None,
        minutes: int | None = None,
        increment: int | None = None,
        draw_offers: bool | None = None,
        takebacks: bool | None = None,
        first: int | None = None,
    ) -> None:
        kind = find_game(game) if isinstance(game, str) else game
        catalog = Catalog([kind(convert(settings or {}, kind.settings_type, "settings"))])
        terms = Terms(
            options=None if options is None else dict(options),
            player_count=players,
            minutes=minutes,
            increment=increment,
            draw_offers=draw_offers,
            takebacks=takebacks,
            first=first,
        )
        self._rules = self._open(rules_for(catalog, kind.kind, terms, ranked=False))
        self._rng = Random(seed)
        self._ids = map(str, count(1))
        self._now = START
        self._table = Table(
            venue="sandbox",
            location="1",
            id="0",
            version=0,
            kind=kind.kind,
            speed=speed,
            settings=self._rules.settings,
            state_format=kind.state_format,
            changed_at=START,
            terms=terms,
            options=self._rules.options,
        )
        self._change(partial(self._deal, arrange))

    @property
    def result(self) -> dict[str, Any] | None:
        """The result object, or None while the game runs."""
        result = self._table.result
        return _as_json(result.public()) if result else None

    @property
    def turn(self) -> tuple[int, ...]:
        """The positions that may act: none once the game has ended."""
        return self._table.on_turn

    @property
    def events(self) -> Any:
        """The events of the latest change."""
        return _as_json(self._table.events)

    @property
    def out(self) -> tuple[int, ...]:
        """The positions that are out of the game."""
        return tuple(player.position for player in self._table.players if player.out)

    @property
    def positions(self) -> tuple[int, ...]:
        return self._rules.game.positions

    @property
    def state(self) -> Any:
        """The game's own struct, with all of its secrets."""
        return self._table.state

    @property
    def now(self) -> int:
        return self._now

    def fork(self) -> Self:
        """An independent copy, with the same random state."""
        other = copy(self)
        other._rng = copy(self._rng)
        return other

    def view(self, position: int | None) -> Any:
        """The `game_view` of a position. None is a spectator."""
        return msgspec.json.decode(Snapshot(self._table, self._rules).json(position))

    def actions(self, position: int) -> Any:
        """The legal actions of a position."""
        return _as_json(Snapshot(self._table, self._rules).actions(position))

    def act(self, position: int, action: Mapping[str, Any]) -> None:
        """Raises `RuleViolation` if the rules refuse it, and `ApiError` if it is malformed."""
        if action["type"] != TICK:
            decoded = transitions.decode(Snapshot(self._table, self._rules), action)
            self._change(lambda step: transitions.judge(step, position, decoded))

    def play_bot(
        self, position: int, budget: int | None = None, *, level: Level = "normal", engine: str = ""
    ) -> Any:
        """Let the game's bot make one action for a position on turn, and return that action.

        `engine` is the command of the program that a level needs, as the config would give it.
        """
        snapshot, command = Snapshot(self._table, self._rules), shlex.split(engine)
        bots.check_offered(self._rules, level, command)
        decision = bots.decision_for(
            snapshot, position, None if budget == 0 else level, self._rng, command
        )
        if budget is not None:
            decision = replace(decision, turn=replace(decision.turn, budget=budget))
        action = _as_json(decision.make())
        self.act(position, action)
        return action

    def advance(self, seconds: float) -> None:
        """Move the clock on, settling each thing at the moment when it falls due."""
        until = self._now + round(seconds * 1000)
        while (due := self._table.deadline_at) is not None and due <= until:
            self._now = due
            self._change(transitions.settle_deadline)
        self._now = until

    def expire(self) -> None:
        """Move the clock on until the turn has run out."""
        self.advance(self._seconds_left)

    def forfeit(self, position: int) -> None:
        """A player leaves. Unless the game carries on, it ends without the rules knowing."""
        self._change(lambda step: step.forfeit(position, "leave"))

    @property
    def _seconds_left(self) -> float:
        return ((self._table.deadline_at or self._now) - self._now) / 1000

    def _open(self, rules: Rules) -> Rules:
        return rules

    def _deal(self, arrange: Mapping[str, Any] | None, step: Step) -> None:
        for position in step.free_positions():
            step.seat(position, f"player {position}")
        step.start(None if arrange is None else self._rules.game.arrange(arrange, self._rng))

    def _change(self, handler: Callable[[Step], None]) -> None:
        step = Step(self._table, self._rules, Venue(), self._now, self._rng, self._ids.__next__)
        handler(step)
        self._table = step.freeze()


def _as_json(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
