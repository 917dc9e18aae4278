"""The game class that each dama extends with its kind and its variant."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, ClassVar

from oyunhane.kernel import (
    BankClock,
    Event,
    Export,
    Game,
    Result,
    Transcript,
    Turn,
    Viewer,
    WithDrawOffers,
    WithEvents,
    WithFirst,
    WithTakebacks,
)
from oyunhane.plugins.kits.draughts import pdn
from oyunhane.plugins.kits.draughts.arrangement import arranged
from oyunhane.plugins.kits.draughts.board import SQUARES, Position
from oyunhane.plugins.kits.draughts.judging import DraughtsValues
from oyunhane.plugins.kits.draughts.levels import NORMAL_BUDGET, DraughtsLevels, searched_move
from oyunhane.plugins.kits.draughts.state import State, begin, from_view, opponent, outcome, play
from oyunhane.plugins.kits.draughts.variant import Variant
from oyunhane.plugins.kits.draughts.wire import DamaClocks, DamaMove, DamaView
from oyunhane.plugins.kits.static_files import static_files
from oyunhane.plugins.kits.tabletop import GRID_FILES


class Draughts(
    DraughtsLevels,
    DraughtsValues,
    WithDrawOffers,
    WithTakebacks,
    WithFirst,
    WithEvents,
    Game[State, DamaMove],
):
    variant: ClassVar[Variant]

    positions = (1, 3)
    clock = BankClock(fast=180, normal=600, slow=1800)
    resignable = True
    bot_budget = NORMAL_BUDGET
    # Each dama puts its own game.js and variant.js before these.
    board = (*static_files(__file__), *GRID_FILES)

    def start(self, rng: Random) -> State:
        position = Position.read(self.variant.setup, white_moves=True)
        return begin(self.variant, position, white=rng.choice(self.positions))

    def turn(self, state: State) -> Turn:
        return Turn(state.ply, (state.mover,))

    def apply(self, state: State, position: int, action: DamaMove, rng: Random) -> State:
        return play(self.variant, state, action.path)

    def result(self, state: State) -> Result | None:
        return outcome(self.variant, state)

    def view(self, state: State, viewer: Viewer) -> DamaView:
        turn = None if viewer.ended else state.mover
        clocks = viewer.clocks_ms
        return DamaView(
            game=self.kind,
            board=state.board,
            white=state.white,
            turn=turn,
            clocks_ms=DamaClocks(clocks[state.white], clocks[opponent(state.white)]),
            turn_started_at=viewer.turn_started_at,
            last_move=state.last_move,
            last_captured=state.last_captured,
            legal_moves=tuple(state.listed.split()) if turn and turn == viewer.position else None,
        )

    def actions(self, view: DamaView) -> Iterable[DamaMove]:
        return map(DamaMove.listed, view.legal_moves or ())

    def bot(self, view: DamaView, rng: Random, budget: int) -> DamaMove:
        if not budget:
            return DamaMove.listed(rng.choice(view.legal_moves or ()))
        return searched_move(self.variant, from_view(self.variant, view), rng, budget)

    def arrange(self, written: Mapping[str, Any], rng: Random) -> State:
        return arranged(self.variant, written)

    def redeal(self, state: State, position: int | None, rng: Random) -> State:
        return state

    def action_events(
        self, before: State, position: int, action: DamaMove, after: State
    ) -> list[Event]:
        path, captured = action.path, len(after.last_captured)
        crowned = before.board[SQUARES[path[0]]] != after.board[SQUARES[path[-1]]]
        notation = pdn.notation(path, bool(captured))
        values = {"notation": notation, "captured": captured, "crowned": crowned}
        return [Event("move", position, values)]

    def export(self, transcript: Transcript[DamaMove]) -> Export:
        return Export("pdn", "text/plain; charset=utf-8", pdn.write(self.variant, transcript))
