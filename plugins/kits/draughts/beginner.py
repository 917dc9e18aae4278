"""The easy bot: it hurries toward a king, and never sees further than the next capture."""

from random import Random

from oyunhane.plugins.kits.draughts.board import Position, mask_of, path_of, squares_of
from oyunhane.plugins.kits.draughts.moves import captured_squares
from oyunhane.plugins.kits.draughts.state import State, repeating_moves
from oyunhane.plugins.kits.draughts.variant import Variant

CAREFUL = 0.75  # the chance of looking, on a turn, whether the piece that moves can be taken
MAX_MOVES_SEEN = 40
TAKEN, CROWNED, WHIM = 30, 15, 6


def choose(variant: Variant, state: State, rng: Random) -> str:
    """It never notices that a move leaves another piece open, or that a gift is a trap."""
    position, listed, repeating = state.position(), state.listed.split(), repeating_moves(state)
    careful, moves = rng.random() < CAREFUL, [move for move in listed if move not in repeating]
    moves = moves or listed

    def appeal(move: str) -> int:
        path = path_of(move.split("-"))
        after = position.after(path, mask_of(captured_squares(variant, position, path)))
        value = rng.randrange(WHIM) - TAKEN * (careful and _can_take(variant, after, path[-1]))
        if position.kings >> path[0] & 1:
            return value + WHIM // 2
        rank = 7 - path[-1] // 8 if position.white_moves else path[-1] // 8
        return value + (CROWNED if rank == 7 else rank + (path[0] // 8 != path[-1] // 8))

    return max(rng.sample(moves, min(MAX_MOVES_SEEN, len(moves))), key=appeal)


def _can_take(variant: Variant, position: Position, target: int) -> bool:
    """Whether a piece next to the target can jump it. A distant king goes unseen."""
    man, _ = variant.move_tables(position)
    empty = ~(position.own | position.enemy)
    return any(
        len(line) == 2 and line[0] == target and empty >> line[1] & 1
        for start in squares_of(position.own)
        for line in man.jump_rays[start].values()
    )
