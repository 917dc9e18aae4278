"""Chess at a table."""

from collections.abc import Mapping
from random import Random
from typing import Any

import chess
import msgspec

from oyunhane.kernel import (
    BankClock,
    Event,
    Export,
    Game,
    Result,
    RuleViolation,
    Transcript,
    Turn,
    Viewer,
    WithDrawOffers,
    WithEvents,
    WithFirst,
    WithTakebacks,
)
from oyunhane.plugins.chess import fen, pgn
from oyunhane.plugins.chess.judging import ChessValues
from oyunhane.plugins.chess.levels import NORMAL_BUDGET, ChessLevels, searched_move
from oyunhane.plugins.chess.notation import san
from oyunhane.plugins.chess.state import State, begin, play
from oyunhane.plugins.chess.wire import ChessView, Clocks, Move
from oyunhane.plugins.kits.static_files import static_files
from oyunhane.plugins.kits.tabletop import GRID_FILES


class Arrangement(msgspec.Struct, forbid_unknown_fields=True):
    fen: str


class Chess(
    ChessLevels,
    ChessValues,
    WithDrawOffers,
    WithTakebacks,
    WithFirst,
    WithEvents,
    Game[State, Move],
):
    kind = "chess"
    positions = (1, 3)
    clock = BankClock(fast=180, normal=600, slow=1800)
    resignable = True
    bot_budget = NORMAL_BUDGET
    board = (*static_files(__file__), *GRID_FILES)

    def start(self, rng: Random) -> State:
        return begin(chess.Board(), white=rng.choice(self.positions))

    def turn(self, state: State) -> Turn:
        return Turn(state.ply, (state.mover,))

    def apply(self, state: State, position: int, action: Move, rng: Random) -> State:
        uci = action.uci()
        if not state.allows(uci):
            raise RuleViolation("illegal_move")
        return play(state, uci)

    def result(self, state: State) -> Result | None:
        if state.ending is None:
            return None
        if state.ending == "checkmate":
            winner = state.black if state.mover == state.white else state.white
            return Result.win(winner, reason="checkmate")
        return Result.draw(state.ending)

    def view(self, state: State, viewer: Viewer) -> ChessView:
        on_turn = viewer.position == state.mover and not viewer.ended
        return ChessView(
            fen=state.fen,
            white=state.white,
            clocks_ms=Clocks(viewer.clocks_ms[state.white], viewer.clocks_ms[state.black]),
            turn_started_at=viewer.turn_started_at,
            last_move=state.last_move,
            legal_moves=state.legal.split() if on_turn else None,
            in_check=state.in_check,
        )

    def actions(self, view: ChessView) -> list[Move]:
        return [Move.from_uci(uci) for uci in view.legal_moves or ()]

    def bot(self, view: ChessView, rng: Random, budget: int) -> Move:
        if not budget:
            return Move.from_uci(rng.choice(view.legal_moves or ()))
        return searched_move(begin(chess.Board(view.fen), view.white), rng, budget)

    def arrange(self, written: Mapping[str, Any], rng: Random) -> State:
        return begin(fen.read(msgspec.convert(written, Arrangement).fen), white=1)

    def redeal(self, state: State, position: int | None, rng: Random) -> State:
        return state

    def action_events(
        self, before: State, position: int, action: Move, after: State
    ) -> list[Event]:
        uci = action.uci()
        return [Event("move", position, {"notation": san(before, uci, after), "uci": uci})]

    def export(self, transcript: Transcript[Move]) -> Export:
        return Export("pgn", "application/x-chess-pgn", pgn.write(transcript))
