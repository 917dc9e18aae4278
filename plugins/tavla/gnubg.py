"""Asking GNU Backgammon about a roll. It starts afresh each time, so a failure leaves nothing."""

import re
import subprocess
from collections.abc import Sequence
from itertools import pairwise
from tempfile import TemporaryDirectory

from oyunhane.plugins.tavla.board import BAR, OFF, THEIR_BAR, Board, Dice, Step, after

ANSWER_SECONDS = 3
COMMANDS = """
set cube use off
set jacoby off
set evaluation chequerplay evaluation cubeful off
set evaluation chequerplay evaluation plies 2
set player 0 human
set player 1 human
new game
set turn 1
set board simple {board}
set dice {dice[0]} {dice[1]}
hint 10000
"""
# As in "    1. Cubeless 2-ply   bar/21* 6/4(2)               Eq.: +0.342". The next line has the
# chances of a win, a mars and a triple win, and then of losing in each way.
_HINT = re.compile(
    r"^ *\d+\. Cubeless \d-ply +(\S.*?) +Eq\.:.*\n +(\S+) (\S+) \S+ - (\S+) (\S+) ", re.MULTILINE
)
_CHECKER = re.compile(r"([^\s(]+)(?:\(([2-4])\))?")
_POINTS = {"bar": BAR, "off": OFF, **{str(point): point for point in range(1, BAR)}}


def best_board(engine: Sequence[str], board: Board, dice: Dice) -> Board:
    """The board that the engine's play leaves. The play is not checked."""
    return next(iter(equities(engine, board, dice)))


def equities(engine: Sequence[str], board: Board, dice: Dice) -> dict[Board, float]:
    """The boards that a roll can leave, the engine's choice first. Tavla has no triple win."""
    counts = " ".join(map(str, (board[BAR], *board[1:BAR], board[THEIR_BAR])))
    with TemporaryDirectory() as preferences:
        answer = subprocess.run(
            [*engine, "--tty", "--quiet", "--no-rc", "--lang=C", "--prefsdir", preferences],
            input=COMMANDS.format(board=counts, dice=dice),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            timeout=ANSWER_SECONDS,
        )
    hints = _HINT.findall(answer.stdout)
    if not hints:
        raise ValueError("the engine gave no play")
    return {
        after(board, _steps(play)): float(win) + float(mars) - float(loss) - float(lost_mars)
        for play, win, mars, loss, lost_mars in hints
    }


def _steps(play: str) -> list[Step]:
    """A checker's route names only its ends and the points where it hits."""
    return [
        step
        for route, times in _CHECKER.findall(play.replace("*", ""))
        for step in list(pairwise(_POINTS[point] for point in route.split("/"))) * int(times or 1)
    ]
