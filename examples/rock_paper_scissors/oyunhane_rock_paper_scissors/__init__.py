"""Rock, paper, scissors: a game whose turns both players share."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from oyunhane.kernel import Action, Game, Result, Turn, TurnClock, hookimpl
from oyunhane.plugins.kits.static_files import static_files

Shape = Literal["rock", "paper", "scissors"]
BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
WINS_NEEDED = 3
MAX_ROUNDS = 30


class Throw(Action, tag="throw"):
    shape: Shape


class State(Struct, frozen=True):
    """`thrown` is this round's secret. `shown` has both throws of the round before."""

    wins: dict[int, int]
    round: int = 1
    thrown: dict[int, Shape] = {}
    shown: dict[int, Shape] = {}


class RockPaperScissors(Game[State, Throw]):
    kind = "rock_paper_scissors"
    positions = (1, 3)
    clock = TurnClock(fast=5, normal=10, slow=20)
    resignable = True
    board = static_files(__file__)  # Only words, for the generic board.

    def start(self, rng):
        return State(wins={1: 0, 3: 0})

    def turn(self, state):
        # The number stays until both have thrown, so the first throw gives the other no more time.
        waiting = tuple(position for position in self.positions if position not in state.thrown)
        return Turn(state.round, waiting)

    def apply(self, state, position, action, rng):
        thrown = {**state.thrown, position: action.shape}
        if len(thrown) < len(self.positions):
            return replace(state, thrown=thrown)
        wins = {p: state.wins[p] + (BEATS[thrown[p]] in thrown.values()) for p in self.positions}
        return State(wins, state.round + 1, shown=thrown)

    def result(self, state):
        for position, wins in state.wins.items():
            if wins == WINS_NEEDED:
                return Result.win(position, reason="three_rounds")
        return Result.draw("too_many_ties") if state.round > MAX_ROUNDS else None

    def view(self, state, viewer):
        return {
            "game": self.kind,
            "turn": [] if viewer.ended else self.turn(state).positions,
            "deadline_at": viewer.deadline_at,
            "wins": state.wins,
            "yours": state.thrown.get(viewer.position),
            "shown": state.shown,
        }

    def actions(self, view):
        return [Throw(shape) for shape in BEATS]

    def redeal(self, state, position, rng):
        thrown = {
            owner: shape if owner == position else rng.choice(list(BEATS))
            for owner, shape in state.thrown.items()
        }
        return replace(state, thrown=thrown)


@hookimpl
def games():
    return [RockPaperScissors]
