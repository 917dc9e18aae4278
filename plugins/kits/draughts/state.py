"""A game in progress: playing a move, and judging whether it is over."""

from msgspec import Struct

from oyunhane.kernel import Result, RuleViolation
from oyunhane.plugins.kits.draughts.board import SQUARES, Position, mask_of, names_of, path_of
from oyunhane.plugins.kits.draughts.moves import captured_squares, is_plain_move, legal_moves
from oyunhane.plugins.kits.draughts.variant import Variant
from oyunhane.plugins.kits.draughts.wire import MAX_LISTED_MOVES

MAX_QUIET_PLIES = 50


def opponent(position: int) -> int:
    return 3 if position == 1 else 1


class State(Struct, frozen=True, omit_defaults=True):
    """`listed` caches this turn's legal moves, and `must_take` how many pieces each captures."""

    board: str
    white: int
    ply: int  # even when white is to move
    listed: str
    must_take: int
    last_move: tuple[str, ...] | None = None
    last_captured: tuple[str, ...] = ()
    quiet_plies: int = 0
    # The moves since the last advance, as in "a1a2h8h7". Undoing them gives each earlier board.
    trail: str = ""

    @property
    def mover(self) -> int:
        return opponent(self.white) if self.ply % 2 else self.white


def begin(variant: Variant, position: Position, white: int, quiet_plies: int = 0) -> State:
    ply = 0 if position.white_moves else 1
    return State(position.board(), white, ply, *_search(variant, position), quiet_plies=quiet_plies)


def play(variant: Variant, state: State, names: tuple[str, ...]) -> State:
    position, path = Position.read(state.board, state.ply % 2 == 0), path_of(names)
    taken = captured_squares(variant, position, path)
    if len(taken) != state.must_take or not (taken or is_plain_move(variant, position, path)):
        raise RuleViolation("illegal_move")
    by_king, sideways = position.kings >> path[0] & 1, path[0] // 8 == path[1] // 8
    quiet = not taken and (by_king or sideways)
    after = position.after(path, mask_of(taken))
    return State(
        after.board(),
        state.white,
        state.ply + 1,
        *_search(variant, after),
        last_move=names,
        last_captured=names_of(taken),
        quiet_plies=state.quiet_plies + 1 if quiet else 0,
        trail=state.trail + "".join(names) if quiet else "",
    )


def outcome(variant: Variant, state: State) -> Result | None:
    pieces = state.board.replace(".", "")
    if "b" not in pieces.lower():
        return Result.win(state.white, reason="no_pieces")
    if "w" not in pieces.lower():
        return Result.win(opponent(state.white), reason="no_pieces")
    if not state.listed:
        return Result.win(opponent(state.mover), reason="blocked")
    if variant.lone_kings_draw and pieces in ("WB", "BW"):
        return Result.draw("lone_kings")
    if occurrences(state) >= 3:
        return Result.draw("threefold")
    if state.quiet_plies >= MAX_QUIET_PLIES:
        return Result.draw("move_limit")
    return None


def _search(variant: Variant, position: Position) -> tuple[str, int]:
    moves = legal_moves(variant, position)
    listed = sorted("-".join(names_of(path)) for path, _ in moves)[:MAX_LISTED_MOVES]
    return " ".join(listed), moves[0][1].bit_count() if moves else 0


def occurrences(state: State) -> int:
    """How often this position has occurred with this side to move, counting this time."""
    now, trail = list(state.board), state.trail
    earlier, count = now.copy(), 1
    for undone, at in enumerate(reversed(range(0, len(trail), 4)), 1):
        start, end = SQUARES[trail[at : at + 2]], SQUARES[trail[at + 2 : at + 4]]
        earlier[start], earlier[end] = earlier[end], "."
        count += undone % 2 == 0 and earlier == now
    return count
