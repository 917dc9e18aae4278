"""A Sandbox that checks each call, can be forked, and records a script that repeats its play."""

import pickle
from collections.abc import Callable, Mapping
from copy import copy
from functools import partial
from random import Random
from typing import Any, Self, TypeVar

import msgspec
from msgspec.structs import replace

from oyunhane.kernel.contract.bots import Level
from oyunhane.kernel.contract.clocks import Turn
from oyunhane.kernel.contract.events import Event
from oyunhane.kernel.contract.game import Game
from oyunhane.kernel.contract.options import WithOptions
from oyunhane.kernel.contract.players import WithSides
from oyunhane.kernel.contract.results import RuleViolation
from oyunhane.kernel.contract.values import WithValues
from oyunhane.kernel.errors import ApiError
from oyunhane.kernel.tables import bots
from oyunhane.kernel.tables.rules import Rules
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.stored import Unreadable, read_state
from oyunhane.kernel.testing import invariants
from oyunhane.kernel.testing.purity import (
    ContractViolation,
    Narration,
    PurityChecker,
    describe,
    encode,
)
from oyunhane.kernel.testing.sandbox import Sandbox
from oyunhane.kernel.testing.setups import Setup
from oyunhane.kernel.testing.values import check_values
from oyunhane.kernel.testing.watchdog import CallTimeout

T = TypeVar("T")
Views = dict[int | None, bytes]

MAX_MOVES = 5000
LONG_SCRIPT_LINES = 30
LEVEL_BUDGET_SHARE = 50


class CheckFailed(AssertionError):
    """A game broke the contract. `script` is Python that takes a Sandbox to the fault."""

    def __init__(self, problem: str, seed: int, script: str) -> None:
        super().__init__(problem, seed, script)
        self.problem = problem
        self.seed = seed
        self.script = script

    def __str__(self) -> str:
        headline = f"With seed {self.seed}, {self.problem}."
        reminder = f"\n# {headline}" if self.script.count("\n") > LONG_SCRIPT_LINES else ""
        return f"{headline}\nTo reproduce it:\n\n{self.script}{reminder}"


class CheckedTable(Sandbox):
    """Every method raises `CheckFailed` if the game breaks the contract or raises.

    `breaks` counts the intermissions so far, and `narrations` are those of the latest change.
    """

    def __init__(
        self,
        game: type[Game[Any, Any]],
        seed: int,
        setup: Setup,
        traced: bool = False,
    ) -> None:
        self.seed = seed
        self._traced = traced
        self._lines = ["from oyunhane.kernel.testing import Sandbox"]
        if game.__qualname__ == game.__name__:
            self._lines.append(f"from {game.__module__} import {game.__name__}")
        self.breaks = self._break_at = 0
        self.narrations: tuple[Narration, ...] = ()
        self.setup = "".join(f", {name}={value!r}" for name, value in setup.arguments.items())
        line = f"table = Sandbox({game.__name__}, seed={seed}{self.setup})"
        self._do(line, lambda: Sandbox.__init__(self, game, seed, **setup.arguments), "the table")

    @property
    def game(self) -> Game[Any, Any]:
        return self._rules.game

    @property
    def moves(self) -> int:
        return self._table.version - 1

    @property
    def moves_since_break(self) -> int:
        return self.moves - self._break_at

    @property
    def running(self) -> bool:
        return self._table.result is None

    @property
    def narrates(self) -> bool:
        return self._rules.narrator is not None

    @property
    def eliminates(self) -> bool:
        return self._rules.elimination is not None

    @property
    def remaining(self) -> list[int]:
        return [position for position in self.game.positions if position not in self.out]

    @property
    def counts(self) -> bool:
        """Whether running out of time would be held against those on turn."""
        return self._timed_turn().counts

    @property
    def survives_expiry(self) -> bool:
        """Whether the game would be played on if this turn ran out."""
        return not self._rules.banked and not any(p.timeouts for p in self._table.players)

    def fail(self, problem: str, *last_lines: str) -> CheckFailed:
        return CheckFailed(problem, self.seed, "\n".join([*self._lines, *last_lines]))

    def fork(self) -> Self:
        other = super().fork()
        other._lines = self._lines.copy()
        return other

    def fork_at(self, state: Any) -> Self:
        """A copy that holds another state of the same turn."""
        other = self.fork()
        other._table = replace(self._table, state=state)
        return other

    def views(self) -> Views:
        return {viewer: self.encoded(viewer, self.state) for viewer in (*self.game.positions, None)}

    def encoded(self, viewer: int | None, state: Any) -> bytes:
        """The view as it would be sent, if the table held this state."""
        snapshot = Snapshot(replace(self._table, state=state), self._rules)
        return self._try(
            f"table.view({viewer})",
            lambda: encode(snapshot.view(viewer), f"the view of {name_of(viewer)}"),
        )

    def redealt(self, state: Any, viewer: int | None, rng: Random) -> Any:
        line = f"# Now redeal() is asked about {name_of(viewer)}."
        return self._try(line, lambda: self.game.redeal(state, viewer, rng))

    def retold(self, method: str, *arguments: Any) -> list[Event] | None:
        """The events for states that never followed each other. None if the game cannot say."""
        try:
            events: list[Event] = getattr(self._checker, method)(*arguments)
        except (ContractViolation, RuleViolation):
            return None
        return events

    def listed(self) -> dict[int, list[Any]]:
        """The actions of each position on turn."""
        return {position: self._list(position) for position in self.turn}

    def act(self, position: int, action: Mapping[str, Any]) -> None:
        before = Snapshot(self._table, self._rules)
        super().act(position, action)
        invariants.check_shared_turn(before, position, Snapshot(self._table, self._rules))

    def play(self, position: int, action: Any) -> None:
        """Make an action that the game listed."""
        line = f"table.act({position}, {action!r})"
        self._do(line, lambda: self.act(position, action), "an action that actions() listed")

    def attempt(self, position: int, action: Any) -> bool:
        """Make an action that the rules may refuse, and say whether they accepted it."""

        def accepted() -> bool:
            try:
                self.act(position, action)
            except RuleViolation:
                return False
            return True

        line = f"table.act({position}, {action!r})"
        answer = self._try(line, accepted)
        self._lines.append(line if answer else f"try: {line}\nexcept Exception: pass  # refused")
        return answer

    def play_with_bot(self, position: int, budget: int) -> None:
        line = f"table.play_bot({position}, budget={budget})"
        self._do(line, lambda: self.play_bot(position, budget), "the action that bot() chose")

    def try_levels(self, position: int) -> None:
        """On copies of the table, let each level that needs no engine move on a small budget."""
        for level, declared in self._rules.bot_levels.items():
            if not declared.engine:
                self.fork()._play_level(position, level, declared.budget // LEVEL_BUDGET_SHARE + 1)

    def try_values(self, position: int) -> None:
        """Have a game with values judge a move on a small budget, unless this is a break."""
        game, events = self._rules.declared, self._table.events
        if isinstance(game, WithValues) and not self._timed_turn().intermission:
            asked = game, self.view(None), events, position, self._list(position), self._traced
            line = f"# Now the last action of position {position} is judged, from table.view(None)."
            self._try(line, lambda: check_values(*asked))

    def _play_level(self, position: int, level: Level, budget: int) -> None:
        def play() -> None:
            snapshot = Snapshot(self._table, self._rules)
            if bots.is_pooled(snapshot, position, level):
                decision = bots.decision_for(snapshot, position, level, Random(0))
                try:
                    pickle.loads(pickle.dumps((vars(self._checker.game), decision.turn)))
                except Exception as error:
                    raise ContractViolation(f"{level} cannot go to the pool: {error}") from error
            self.play_bot(position, budget, level=level)

        line = f"table.play_bot({position}, budget={budget}, level={level!r})"
        self._do(line, play, "the action that choose() chose")

    def expire(self) -> None:
        line = f"table.advance({self._seconds_left})"
        self._do(line, super().expire, "the action made for an expired turn")

    def leave(self, position: int) -> None:
        self._do(f"table.forfeit({position})", lambda: self.forfeit(position))

    def reload(self) -> None:
        """Replace the state with what storage would give back."""
        stored = msgspec.json.decode(encode(self.state, "the state"))
        try:
            state = read_state(replace(self._table, state=stored), self._rules).state
        except Unreadable as error:
            raise self.fail(
                f"the state does not survive storage: {error.__cause__ or error}"
            ) from error
        if state != self.state:
            raise self.fail(f"the state does not survive storage: {_change(self.state, state)}")
        self._table = replace(self._table, state=state)

    def _open(self, rules: Rules) -> Rules:
        declared = PurityChecker(rules.declared, self._traced)
        if isinstance(rules.declared, WithOptions):
            declared.default_options(rules.declared.options)
            declared.check_options()
            declared.for_table()
        if isinstance(rules.declared, WithSides):
            invariants.check_sides(declared.sides(), rules.game.positions)
        unchecked = copy(rules)
        checker: Any = PurityChecker(rules.game, self._traced)
        self._checker = rules.game = checker
        rules.narrator = rules.narrator and checker
        rules.elimination = rules.elimination and checker
        rules.scorer = rules.scorer and checker
        vars(rules)["play_out"] = partial(checker.call, "expire", unchecked.play_out)
        return rules

    def _change(self, handler: Callable[[Step], None]) -> None:
        before = self._table
        self._checker.narrations.clear()
        super()._change(handler)
        self.narrations = tuple(self._checker.narrations)
        invariants.check_change(before, self._table, self._rules)
        was_break, is_break = (
            t.timing and t.timing.turn.intermission for t in (before, self._table)
        )
        if is_break and not was_break:
            self.breaks, self._break_at = self.breaks + 1, self.moves
        if self.running and self.moves_since_break >= MAX_MOVES:
            what = "hand" if self.breaks else "game"
            raise ContractViolation(f"the {what} has not ended after {MAX_MOVES} moves")

    def _timed_turn(self) -> Turn:
        assert self._table.timing
        return self._table.timing.turn

    def _list(self, position: int) -> list[Any]:
        return self._try(f"table.actions({position})", lambda: list(self.actions(position)))

    def _do(self, line: str, call: Callable[[], object], refused: str = "something") -> None:
        self._try(line, call, refused)
        self._lines.append(line)

    def _try(self, line: str, call: Callable[[], T], refused: str = "something") -> T:
        try:
            return call()
        except ContractViolation as violation:
            raise self.fail(str(violation), line) from violation.__cause__
        except CallTimeout as timeout:
            raise self.fail(str(timeout), line) from timeout
        except (RuleViolation, ApiError) as refusal:
            raise self.fail(f"{refused} was refused: {refusal}", line) from refusal
        except Exception as error:
            raise self.fail(f"the table failed with {describe(error)}", line) from error


def name_of(viewer: int | None) -> str:
    return "a spectator" if viewer is None else f"position {viewer}"


def _change(before: Any, after: Any) -> str:
    """The innermost struct field that differs."""
    if isinstance(before, msgspec.Struct) and type(before) is type(after):
        for name in before.__struct_fields__:
            old, new = getattr(before, name), getattr(after, name)
            if old != new:
                return f"{name}: {_change(old, new)}"
    return f"{before!r:.200} comes back as {after!r:.200}"
