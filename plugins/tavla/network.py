"""A small neural network that values a board for the side that has just moved.

`tests/bench/bots/train_tavla.py` makes its weights.
"""

from functools import cache
from operator import mul
from pathlib import Path

import msgspec

from oyunhane.plugins.tavla.board import BAR, CHECKERS, Board, flip

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

# A side has an input for each of the first five checkers on each point, bar and tray. Any more
# checkers repeat the fifth. It also has an input for each point that its last checker can be on.
STACK = 5
POINTS = BAR + 1
INPUTS_PER_SIDE = POINTS * STACK + POINTS
INPUTS = 2 * INPUTS_PER_SIDE

_CHECKER_INPUTS = tuple(
    tuple(
        tuple(first + STACK * point + min(nth, STACK - 1) for nth in range(CHECKERS))
        for point in range(POINTS)
    )
    for first in (0, INPUTS_PER_SIDE)
)

Vector = list[float]


class Weights(msgspec.Struct, frozen=True):
    """`first` has a row for each input, and `second` one for each unit of the second layer."""

    first: list[Vector]
    second: list[Vector]
    second_bias: Vector
    output: Vector


def active_inputs(board: Board) -> list[int]:
    """The inputs that a board turns on. One that is listed twice counts twice."""
    inputs: list[int] = []
    for side, seen in enumerate((board, flip(board))):
        last = 0
        for point, checkers in enumerate(_CHECKER_INPUTS[side]):
            if seen[point] > 0:
                inputs += checkers[: seen[point]]
                last = point
        inputs.append(side * INPUTS_PER_SIDE + POINTS * STACK + last)
    return inputs


def equity(board: Board) -> float:
    """The points that the side can expect from the game, plus a constant."""
    weights = _weights()
    rows = [weights.first[index] for index in active_inputs(board)]
    hidden = [total if total > 0 else 0.0 for total in map(sum, zip(*rows, strict=True))]
    units = zip(weights.second, weights.second_bias, weights.output, strict=True)
    return sum(weight * max(0.0, sum(map(mul, row, hidden), bias)) for row, bias, weight in units)


@cache
def _weights() -> Weights:
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=Weights)
