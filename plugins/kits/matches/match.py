"""A match as a game of its own, which passes each hand's work to the one-hand game."""

from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import Any, Generic, TypeVar

from msgspec import Raw, Struct, json, to_builtins
from msgspec.structs import replace

from oyunhane.kernel import (
    Action,
    BotTurn,
    Event,
    Export,
    Game,
    Result,
    RuleViolation,
    Standing,
    Transcript,
    Turn,
    Viewer,
    WithBotLevels,
    WithEvents,
    WithFirst,
    WithStanding,
    expire_through,
)
from oyunhane.plugins.kits.matches.wire import MatchView, Ready, SheetRow, match_of, with_match

HandT = TypeVar("HandT")

READY_SECONDS = 15
MAX_HANDS = 100
MAX_DRAWN_IN_A_ROW = 10
SHARED_FACTS = ("kind", "positions", "clock", "resignable", "state_format", "bot_budget")


class MatchState(Struct, Generic[HandT], frozen=True):
    """`starter` began hand `number`. Between hands, `waiting` holds those who are not ready.

    `sheet` is the array of rows as JSON, because encoding a long one for every view would make
    each hand's moves dearer than the last's. `row` is this hand's own, once it is over.
    """

    hand: HandT
    number: int
    starter: int
    totals: dict[int, int]
    sheet: str = "[]"
    row: SheetRow | None = None
    waiting: tuple[int, ...] = ()


State = MatchState[Any]


class Match(WithBotLevels, WithEvents, WithFirst, WithStanding, Game[State, Action]):
    """`game` is a `Game` that extends `WithMatches`."""

    def __init__(self, game: Any) -> None:
        super().__init__(game.settings)
        self.game = game
        self._narrator = game if isinstance(game, WithEvents) else None
        self.bot_levels = game.bot_levels if isinstance(game, WithBotLevels) else {}
        vars(self).update(
            {name: getattr(game, name) for name in SHARED_FACTS},
            state_type=MatchState[game.state_type],
            action_type=game.action_type | Ready,
        )

    def start(self, rng: Random) -> State:
        return self._first(self.game.start(rng))

    def arrange(self, written: Mapping[str, Any], rng: Random) -> State:
        return self._first(self.game.arrange(written, rng))

    def first_of(self, state: State) -> int:
        return int(self.game.first_of(state.hand))

    def turn(self, state: State) -> Turn:
        """The turns of a hand have even numbers, so that a break never shares one with them."""
        if state.waiting:
            number = 2 * state.number + 1
            return Turn(number, state.waiting, READY_SECONDS, counts=False, intermission=True)
        turn: Turn = self.game.turn(state.hand)
        return replace(turn, number=2 * turn.number)

    def supports(self, action: Action) -> bool:
        return isinstance(action, Ready) or bool(self.game.supports(action))

    def apply(self, state: State, position: int, action: Action, rng: Random) -> State:
        if isinstance(action, Ready) != bool(state.waiting):
            raise RuleViolation("wrong_phase")
        if not state.waiting:
            return self._with_hand(state, self.game.apply(state.hand, position, action, rng))
        waiting = tuple(other for other in state.waiting if other != position)
        return replace(state, waiting=waiting) if waiting else self._next(state, rng)

    def expire(self, state: State, rng: Random) -> State:
        """The hand's own moves go through this game's `apply`, where the engine records them."""
        if state.waiting:
            return self._next(state, rng)
        reached = {id(state.hand): state}

        def apply(hand: Any, position: int, action: Action, rng: Random) -> Any:
            before = reached.get(id(hand)) or replace(state, hand=hand)
            after = self.apply(before, position, action, rng)
            reached[id(after.hand)] = after
            return after.hand

        hand = expire_through(self.game, state.hand, rng, apply)
        return reached.get(id(hand)) or self._with_hand(state, hand)

    def result(self, state: State) -> Result | None:
        if state.waiting or state.row is None:
            return None
        totals = state.totals
        if len(set(totals.values())) == 1 and not self.game.is_match_over(totals, state.number):
            return Result.draw("match")
        places = self.standing(state).places
        winners = [position for position, place in places.items() if place == 1]
        return Result.win(*winners, reason="match", places=places, scores=totals)

    def standing(self, state: State) -> Standing:
        ranked = sorted(state.totals.values(), reverse=not self.game.lowest_total_wins)
        places = {position: ranked.index(total) + 1 for position, total in state.totals.items()}
        return Standing(state.number if state.row else state.number - 1, state.totals, places)

    def view(self, state: State, viewer: Viewer) -> Any:
        """Between hands, the hand is shown as ended, with the deadline of the next deal."""
        waiting = () if viewer.ended else state.waiting
        view = self.game.view(state.hand, replace(viewer, ended=True) if waiting else viewer)
        match = MatchView(state.number, bool(waiting), state.totals, Raw(state.sheet), waiting)
        return with_match(view, match)

    def actions(self, view: Any) -> Iterable[Action]:
        return [Ready()] if match_of(view).between else self.game.actions(view)

    def bot(self, view: Any, rng: Random, budget: int) -> Action:
        return Ready() if match_of(view).between else self.game.bot(view, rng, budget)

    def choose(self, turn: BotTurn) -> Action:
        """Between hands the engine asks `bot`, so this is always a decision within a hand."""
        action: Action = self.game.choose(replace(turn, deals=[deal.hand for deal in turn.deals]))
        return action

    def upgrade(self, stored: Any, state_format: int) -> Any:
        return {**stored, "hand": self.game.upgrade(stored["hand"], state_format)}

    def redeal(self, state: State, position: int | None, rng: Random) -> State | None:
        hand = self.game.redeal(state.hand, position, rng)
        if hand is None:
            return None
        return state if hand is state.hand else replace(state, hand=hand)

    def export(self, transcript: Transcript[Action]) -> Export | None:
        entries = (
            replace(
                entry, actions=tuple(each for each in entry.actions if not isinstance(each, Ready))
            )
            for entry in transcript.entries
        )
        export: Export | None = self.game.export(transcript.with_entries(entries))
        return export

    def deal_events(self, state: State) -> Iterator[Event]:
        yield Event("hand_started", values={"hand": state.number})
        if self._narrator:
            yield from self._narrator.deal_events(state.hand)
        yield from _hand_ended(state)

    def action_events(
        self, before: State, position: int, action: Action, after: State
    ) -> Iterator[Event]:
        if before.waiting:
            yield Event("ready", position)
            yield from self.deal_events(after) if after.number > before.number else ()
            return
        if self._narrator:
            yield from self._narrator.action_events(before.hand, position, action, after.hand)
        yield from _hand_ended(after)

    def change_events(self, before: State, after: State) -> Iterator[Event]:
        if before.waiting:
            yield from self.deal_events(after) if after.number > before.number else ()
            return
        if self._narrator:
            yield from self._narrator.change_events(before.hand, after.hand)
        yield from _hand_ended(after)

    def _first(self, hand: Any) -> State:
        totals = dict.fromkeys(self.positions, self.game.starting_total())
        return self._dealt(MatchState(hand, 1, self.positions[0], totals))

    def _next(self, state: State, rng: Random) -> State:
        if _is_at_limit(json.decode(state.sheet)):  # It may have been stored that way.
            return replace(state, waiting=())
        starter = self.positions[(self.positions.index(state.starter) + 1) % len(self.positions)]
        hand = self.game.next_hand(state.hand, starter, rng)
        return self._dealt(MatchState(hand, state.number + 1, starter, state.totals, state.sheet))

    def _dealt(self, state: State) -> State:
        """Note who really starts. A hand can also be over as it is dealt."""
        if self.game.result(state.hand):
            return self._with_hand(state, state.hand)
        first = self.game.turn(state.hand).positions
        return replace(state, starter=first[0]) if len(first) == 1 else state

    def _with_hand(self, state: State, hand: Any) -> State:
        """Take the hand's next state, and write it on the sheet if it is over."""
        result = self.game.result(hand)
        if result is None:
            return replace(state, hand=hand)
        scored = self.game.hand_points(hand)
        points = {position: scored.get(position, 0) for position in self.positions}
        totals = {position: total + points[position] for position, total in state.totals.items()}
        row = SheetRow(points, result.public())
        rows = [*json.decode(state.sheet), to_builtins(row)]
        is_over = self.game.is_match_over(totals, state.number) or _is_at_limit(rows)
        sheet, waiting = json.encode(rows).decode(), () if is_over else self.positions
        return MatchState(hand, state.number, state.starter, totals, sheet, row, waiting)


def _is_at_limit(rows: list[Any]) -> bool:
    """Whether a match with this sheet must end, whatever its game says."""
    drawn = sum(row["result"]["kind"] == "draw" for row in rows[-MAX_DRAWN_IN_A_ROW:])
    return drawn == MAX_DRAWN_IN_A_ROW or len(rows) >= MAX_HANDS


def _hand_ended(state: State) -> Iterator[Event]:
    if row := state.row:
        values = {"points": row.points, "result": row.result, "totals": state.totals}
        yield Event("hand_ended", values={"hand": state.number, **values})
