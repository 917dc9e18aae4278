"""A game in progress: playing a move, and judging whether it is over."""

from collections import Counter

from msgspec import Struct

from oyunhane.kernel import Result, RuleViolation
from oyunhane.plugins.kits.draughts.board import (
    NAMES,
    SQUARES,
    Position,
    mask_of,
    names_of,
    path_of,
)
from oyunhane.plugins.kits.draughts.moves import captured_squares, legal_moves
from oyunhane.plugins.kits.draughts.variant import Variant
from oyunhane.plugins.kits.draughts.wire import MAX_LISTED_MOVES, DamaView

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

    def position(self) -> Position:
        return Position.read(self.board, self.ply % 2 == 0)


def begin(variant: Variant, position: Position, white: int, quiet_plies: int = 0) -> State:
    ply = 0 if position.white_moves else 1
    return State(position.board(), white, ply, *_search(variant, position), quiet_plies=quiet_plies)


def from_view(variant: Variant, view: DamaView) -> State:
    """The state that the player on turn sees, as if it had no past. No move is searched for."""
    assert view.legal_moves
    position = Position.read(view.board, view.turn == view.white)
    taken = captured_squares(variant, position, path_of(view.legal_moves[0].split("-")))
    ply = 0 if position.white_moves else 1
    return State(view.board, view.white, ply, " ".join(view.legal_moves), len(taken))


def play(variant: Variant, state: State, names: tuple[str, ...]) -> State:
    position, path = state.position(), path_of(names)
    if state.must_take:
        # A capture may be left out of the list, or listed by another route.
        taken = captured_squares(variant, position, path)
        is_legal = len(taken) == state.must_take
    else:
        taken, is_legal = (), f" {'-'.join(names)} " in f" {state.listed} "
    if not is_legal:
        raise RuleViolation("illegal_move")
    by_king, sideways = position.kings >> path[0] & 1, path[0] // 8 == path[1] // 8
    quiet = not taken and (by_king or sideways)
    after = position.after(path, mask_of(taken))
    letters, piece = list(state.board), state.board[path[0]]
    for square in (path[0], *taken):
        letters[square] = "."
    letters[path[-1]] = piece.upper() if after.kings >> path[-1] & 1 else piece
    return State(
        "".join(letters),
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
    # Three occurrences take at least eight quiet moves.
    if state.quiet_plies >= 8 and occurrences(state)[state.position()] >= 3:
        return Result.draw("threefold")
    if state.quiet_plies >= MAX_QUIET_PLIES:
        return Result.draw("move_limit")
    return None


def _search(variant: Variant, position: Position) -> tuple[str, int]:
    moves = legal_moves(variant, position)
    must_take = moves[0][1].bit_count() if moves else 0
    if must_take:
        listed = ["-".join(names_of(path)) for path, _ in moves]
    else:
        listed = [f"{NAMES[start]}-{NAMES[end]}" for (start, end), _ in moves]
    return " ".join(sorted(listed)[:MAX_LISTED_MOVES]), must_take


def occurrences(state: State) -> Counter[Position]:
    """How often each position since the last advance has occurred, this one included."""
    now, trail = state.position(), state.trail
    own, enemy, kings, white_moves = now.own, now.enemy, now.kings, now.white_moves
    earlier = [now]
    for at in reversed(range(0, len(trail), 4)):
        moved = 1 << SQUARES[trail[at : at + 2]] | 1 << SQUARES[trail[at + 2 : at + 4]]
        own, enemy, white_moves = enemy ^ moved, own, not white_moves
        if kings & moved:
            kings ^= moved
        earlier.append(Position(own, enemy, kings, white_moves))
    return Counter(earlier)


def repeating_moves(state: State) -> set[str]:
    """The listed moves that lead to a position which has occurred."""
    if state.must_take or not state.trail:
        return set()
    position, earlier = state.position(), occurrences(state)
    moves = state.listed.split()
    return {move for move in moves if position.after(path_of(move.split("-")), 0) in earlier}
