"""Tavla at a table."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Annotated, Any

import msgspec

from oyunhane.kernel import (
    Event,
    Export,
    Game,
    Result,
    RuleViolation,
    TableOptions,
    Transcript,
    Turn,
    TurnClock,
    Viewer,
    WithEvents,
    WithFirst,
)
from oyunhane.plugins.kits.matches import WithMatches
from oyunhane.plugins.kits.static_files import static_files
from oyunhane.plugins.kits.tabletop import TABLETOP_FILES
from oyunhane.plugins.tavla import evaluation, events, mat
from oyunhane.plugins.tavla.board import BAR, CHECKERS, OFF, START, THEIR_BAR, THEIR_OFF, Board
from oyunhane.plugins.tavla.judging import TavlaValues
from oyunhane.plugins.tavla.levels import TavlaLevels
from oyunhane.plugins.tavla.state import (
    State,
    accept,
    begin_turn,
    finish_turn,
    resign,
    roll,
    seen_by,
    switch_side,
)
from oyunhane.plugins.tavla.wire import (
    NOTATION,
    Counts,
    ResignGame,
    Side,
    TavlaAction,
    TavlaMove,
    TavlaView,
    white_board,
)

Die = Annotated[int, msgspec.Meta(ge=1, le=6)]


class Options(TableOptions, frozen=True):
    points: Annotated[int, msgspec.Meta(ge=0, le=15)] = 0


class Arrangement(msgspec.Struct, forbid_unknown_fields=True):
    points: Annotated[list[int], msgspec.Meta(min_length=24, max_length=24)]
    bar: Counts = Counts(0, 0)
    off: Counts = Counts(0, 0)
    turn: Side = "white"
    dice: tuple[Die, Die] | None = None

    def board(self) -> Board:
        white = sum(count for count in self.points if count > 0) + self.bar.white + self.off.white
        black = sum(-count for count in self.points if count < 0) + self.bar.black + self.off.black
        if not white == black == CHECKERS:
            raise ValueError(f"each side needs 15 checkers: white has {white} and black {black}")
        if self.off.white == self.off.black == CHECKERS:
            raise ValueError("only one side can have borne off all its checkers")
        return white_board(self.points, self.bar, self.off)


class Tavla(TavlaLevels, TavlaValues, WithFirst, WithMatches, WithEvents, Game[State, TavlaAction]):
    kind = "tavla"
    positions = (1, 3)
    clock = TurnClock(fast=20, normal=40, slow=90)
    resignable = True
    rankable = False
    options_type = Options
    bot_budget = 1000
    board = (*static_files(__file__), *TABLETOP_FILES)

    def start(self, rng: Random) -> State:
        white, opening = rng.choice(self.positions), roll(rng)
        while opening[0] == opening[1]:
            opening = roll(rng)
        side: Side = "white" if opening[0] > opening[1] else "black"
        return begin_turn(State(white, START, side, roll(rng), opening), rng)

    def first_of(self, state: State) -> int:
        return state.white

    def turn(self, state: State) -> Turn:
        return Turn(state.number, (state.mover,), counts=bool(state.legal))

    def supports(self, action: TavlaAction) -> bool:
        return self.is_match() or not isinstance(action, ResignGame)

    def apply(self, state: State, position: int, action: TavlaAction, rng: Random) -> State:
        if isinstance(action, ResignGame):
            return resign(state, position)
        play = accept(state, action)
        if play is None:
            raise RuleViolation("illegal_move")
        return finish_turn(state, play, rng)

    def expire(self, state: State, rng: Random) -> State:
        if not state.legal:
            return begin_turn(switch_side(state, rng), rng)
        action = NOTATION[state.side].action(state.legal_moves[0])
        return self.apply(state, state.mover, action, rng)

    def result(self, state: State) -> Result | None:
        if (winner := state.winner) is None:
            return None
        finish = "mars" if state.mars else None
        reason = "resign" if state.resigned else "bear_off"
        return Result.win(state.position_of(winner), reason=reason, finish=finish)

    def view(self, state: State, viewer: Viewer) -> TavlaView:
        board, running = state.board, not viewer.ended
        return TavlaView(
            white=state.white,
            points=board[1:BAR],
            bar=Counts(board[BAR], board[THEIR_BAR]),
            off=Counts(board[OFF], board[THEIR_OFF]),
            turn=state.mover if running else None,
            dice=state.dice if running else None,
            opening=state.opening if running else None,
            deadline_at=viewer.deadline_at,
            last_moves=state.last_moves,
            legal_moves=state.legal_moves if running and viewer.position == state.mover else None,
        )

    def actions(self, view: TavlaView) -> list[TavlaMove]:
        return list(map(NOTATION[_side_on_turn(view)].action, view.legal_moves or ()))

    def bot(self, view: TavlaView, rng: Random, budget: int) -> TavlaMove:
        side = _side_on_turn(view)
        board = seen_by(side, white_board(view.points, view.bar, view.off))
        likeliest = (view.legal_moves or [])[: evaluation.plays_within(budget)]
        chosen = evaluation.choose(board, [NOTATION[side].read(text) for text in likeliest])
        return NOTATION[side].action(likeliest[chosen])

    def arrange(self, written: Mapping[str, Any], rng: Random) -> State:
        arranged = msgspec.convert(written, Arrangement)
        state = State(1, arranged.board(), arranged.turn, arranged.dice or roll(rng))
        return begin_turn(state, rng)

    def redeal(self, state: State, position: int | None, rng: Random) -> State:
        return state

    def export(self, transcript: Transcript[TavlaAction]) -> Export:
        return Export(
            "mat", "text/plain; charset=utf-8", mat.write(transcript, self.options.points)
        )

    def deal_events(self, state: State) -> Iterator[Event]:
        if state.opening:
            white, black = state.opening
            yield Event("opening_roll", values={"white": white, "black": black})
        if not state.winner:
            yield from events.rolls(state)

    def action_events(
        self, before: State, position: int, action: TavlaAction, after: State
    ) -> Iterator[Event]:
        if isinstance(action, ResignGame):
            return events.resignation(position, after)
        return events.move(before, after)

    def change_events(self, before: State, after: State) -> Iterator[Event]:
        return events.rolls(after)

    def is_match(self) -> bool:
        return bool(self.options.points)

    def hand_points(self, state: State) -> dict[int, int]:
        assert state.winner
        return {state.position_of(state.winner): state.points}

    def is_match_over(self, totals: Mapping[int, int], hands: int) -> bool:
        return bool(max(totals.values()) >= self.options.points)

    def next_hand(self, previous: State, starter: int, rng: Random) -> State:
        """Colours stay, and the winner starts with no opening roll."""
        assert previous.winner
        return begin_turn(State(previous.white, START, previous.winner, roll(rng)), rng)


def _side_on_turn(view: TavlaView) -> Side:
    return "white" if view.turn == view.white else "black"
