"""A game between two turns, and how one turn leads to the next."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from oyunhane.plugins.tavla import evaluation
from oyunhane.plugins.tavla.board import (
    CHECKERS,
    OFF,
    THEIR_OFF,
    Board,
    Dice,
    Play,
    after,
    flip,
    playable_order,
    plays,
)
from oyunhane.plugins.tavla.wire import NOTATION, PlayedStep, Side, TavlaMove

MAX_PASSES = 16


class State(Struct, frozen=True, array_like=True):
    """`board` is as white sees it. `legal` is the turn's plays, best first, joined by commas.

    `passed` holds the rolls with no play that came just before this turn, the earliest first.
    """

    white: int
    board: Board
    side: Side
    dice: Dice
    opening: Dice | None = None
    number: int = 0
    legal: str = ""
    last_moves: tuple[PlayedStep, ...] = ()
    passed: tuple[Dice, ...] = ()
    resigned: Side | None = None

    @property
    def mover(self) -> int:
        return self.position_of(self.side)

    @property
    def legal_moves(self) -> list[str]:
        return self.legal.split(",") if self.legal else []

    @property
    def winner(self) -> Side | None:
        if self.resigned:
            return other(self.resigned)
        if self.board[OFF] == CHECKERS:
            return "white"
        return "black" if self.board[THEIR_OFF] == CHECKERS else None

    @property
    def mars(self) -> bool:
        """In a finished game, whether it was played out and the loser has borne off nothing."""
        return self.points == 2 and not self.resigned

    @property
    def points(self) -> int:
        """What a finished game is worth."""
        return 1 if self.board[THEIR_OFF if self.winner == "white" else OFF] else 2

    def position_of(self, side: Side) -> int:
        return self.white if side == "white" else 4 - self.white


def other(side: Side) -> Side:
    return "black" if side == "white" else "white"


def resign(state: State, position: int) -> State:
    return replace(state, resigned="white" if position == state.white else "black", legal="")


def roll(rng: Random) -> Dice:
    return rng.randint(1, 6), rng.randint(1, 6)


def seen_by(side: Side, board: Board) -> Board:
    """Turn white's board into a side's own, or back."""
    return board if side == "white" else flip(board)


def begin_turn(state: State, rng: Random) -> State:
    """List the plays of the state's roll, passing while there are none."""
    if state.winner:
        return state
    passed: list[Dice] = []
    while True:
        board = seen_by(state.side, state.board)
        found = plays(board, state.dice)
        # Both sides can be shut out for good, so passing has to stop somewhere.
        if found or len(passed) > MAX_PASSES:
            break
        passed.append(state.dice)
        state = switch_side(state, rng)
    write = NOTATION[state.side].write
    best_first = sorted(found, key=evaluation.quick_evaluator(board), reverse=True)
    legal = ",".join([write(found[left]) for left in best_first])
    return replace(state, legal=legal, passed=tuple(passed))


def switch_side(state: State, rng: Random) -> State:
    """Roll for the other side."""
    side = other(state.side)
    return replace(state, side=side, dice=roll(rng), opening=None, number=state.number + 1)


def accept(state: State, action: TavlaMove) -> Play | None:
    """The steps in an order that can be played, if they leave a board that a legal play leaves."""
    notation, board = NOTATION[state.side], seen_by(state.side, state.board)
    steps = notation.steps(action)
    play = steps and playable_order(board, state.dice, steps)
    if not play:
        return None
    listed = state.legal_moves
    if notation.write(tuple(sorted(play, key=lambda step: (-step[0], step[1])))) in listed:
        return play
    left = after(board, play)
    return play if any(after(board, notation.read(text)) == left for text in listed) else None


def finish_turn(state: State, play: Play, rng: Random) -> State:
    """Make a legal play, and begin the next turn."""
    board, played = seen_by(state.side, state.board), []
    for step in play:
        played.append(NOTATION[state.side].played(step, hit=board[step[1]] == -1))
        board = after(board, (step,))
    state = replace(state, board=seen_by(state.side, board), last_moves=tuple(played), legal="")
    return begin_turn(switch_side(state, rng), rng)
