"""Tic-tac-toe. Cells are numbered 0 to 8, row by row."""

from typing import Annotated

from msgspec import Meta, Struct

from oyunhane.kernel import Action, Game, Result, RuleViolation, Turn, TurnClock

MARKS = {1: "X", 3: "O"}
LINES = ("012", "345", "678", "036", "147", "258", "048", "246")


class State(Struct, frozen=True):
    board: str = "........."


class Mark(Action, tag="mark"):
    cell: Annotated[int, Meta(ge=0, le=8)]


class View(Struct, frozen=True):
    game: str
    board: str
    turn: int | None
    deadline_at: str | None


class Rules(Game[State, Mark]):
    kind = "noughts"
    positions = (1, 3)
    clock = TurnClock(fast=10, normal=20, slow=40)
    resignable = True

    def start(self, rng):
        return State()

    def turn(self, state):
        number = 9 - state.board.count(".")
        return Turn(number, (self.positions[number % 2],))

    def apply(self, state, position, action, rng):
        board, cell = state.board, action.cell
        if board[cell] != ".":
            raise RuleViolation("cell_taken")
        return State(board[:cell] + MARKS[position] + board[cell + 1 :])

    def result(self, state):
        for position, mark in MARKS.items():
            if any(all(state.board[int(cell)] == mark for cell in line) for line in LINES):
                return Result.win(position, reason="three_in_a_row")
        return None if "." in state.board else Result.draw("board_full")

    def view(self, state, viewer):
        turn = None if viewer.ended else self.turn(state).positions[0]
        return View(self.kind, state.board, turn, viewer.deadline_at)

    def actions(self, view):
        return [Mark(cell) for cell, mark in enumerate(view.board) if mark == "."]

    def redeal(self, state, position, rng):
        return state  # Nothing is hidden, so there is nothing to reshuffle.
