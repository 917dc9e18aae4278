"""An alpha-beta search that remembers positions and looks less far at poor moves."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from random import Random

from oyunhane.plugins.kits.draughts.board import Position, mask_of, path_of, squares_of
from oyunhane.plugins.kits.draughts.moves import (
    Move,
    can_capture,
    captured_squares,
    captures,
    plain_moves,
)
from oyunhane.plugins.kits.draughts.state import State, occurrences, repeating_moves
from oyunhane.plugins.kits.draughts.values import piece_values
from oyunhane.plugins.kits.draughts.variant import Variant
from oyunhane.plugins.kits.search.deepening import INFINITY, WIN, BudgetSpent, deepen

MARGIN = 70  # a lead that one quiet move is taken not to undo


def search(
    variant: Variant, state: State, budget: int, rng: Random | None = None
) -> tuple[int, str]:
    """The score and the best listed move that `budget` positions show in a running game.

    The score is the lead of the side to move in hundredths of a man, and near `WIN` for a win. A
    move that repeats a position counts as a draw. `rng` varies the choice among equals.
    """
    position, moves, repeating = state.position(), state.listed.split(), repeating_moves(state)
    drawn = {earlier for earlier, count in occurrences(state).items() if count > 1}
    tree = _Search(variant, drawn, budget)
    lead = tree.lead(position)

    @cache
    def read(listed: str) -> Move:
        path = path_of(listed.split("-"))
        tree.spend(len(path) - 2)
        return path, mask_of(captured_squares(variant, position, path)) if state.must_take else 0

    def value(listed: str, depth: int, alpha: int, beta: int) -> int:
        if listed in repeating:
            return 0
        return tree.value(position, lead, read(listed), depth, alpha, beta)

    if rng:
        rng.shuffle(moves)
    # Draws go last, so that a pass which is cut short cannot settle for one with moves untried.
    moves.sort(key=repeating.__contains__)
    return deepen(moves, value, 0 if moves[0] in repeating else lead)


class _Search:
    def __init__(self, variant: Variant, drawn: set[Position], budget: int) -> None:
        self._variant = variant
        self._drawn = drawn  # the positions that would end the game by occurring again
        self._left = budget
        self._values = piece_values(variant)
        # For each position: the depth searched, bounds on its value, and its best move.
        self._known: dict[Position, tuple[int, int, int, Move]] = {}
        self._cutoffs: defaultdict[Move, int] = defaultdict(int)

    def lead(self, position: Position) -> int:
        white, kings = position.white_moves, position.kings
        own = self._worth(position.own, kings, white)
        return own - self._worth(position.enemy, kings, not white)

    def value(
        self, position: Position, lead: int, move: Move, depth: int, alpha: int, beta: int
    ) -> int:
        """What a move is worth to its player, exactly if that is between the bounds."""
        self.spend(1)
        path, taken = move
        start, end, kings = path[0], path[-1], position.kings
        after, mine = position.after(path, taken), self._values[position.white_moves]
        lead += mine[after.kings >> end & 1][end] - mine[kings >> start & 1][start]
        if taken:
            lead += self._worth(taken, kings, after.white_moves)
            if not after.own:
                return WIN + depth
        elif self._drawn and after in self._drawn:
            return 0
        if can_capture(self._variant, after):
            forced = captures(self._variant, after, self.spend)
            # A capture is forced, so it costs no depth: sacrifices are seen to their end.
            return -self._best(after, -lead, forced, depth, -beta, -alpha)
        pieces = (after.own | after.enemy).bit_count()
        if pieces == 2 and self._variant.lone_kings_draw and after.kings.bit_count() == 2:
            return 0
        # A lead counts for more with fewer pieces, so the side that is ahead exchanges.
        estimate = lead * 64 // (48 + pieces)
        if depth <= 0 or (depth <= 3 and estimate + MARGIN * depth <= alpha < WIN // 2):
            return estimate
        return -self._best(after, -lead, None, depth - 1, -beta, -alpha)

    def _best(
        self,
        position: Position,
        lead: int,
        forced: list[Move] | None,
        depth: int,
        alpha: int,
        beta: int,
    ) -> int:
        if forced and len(forced) == 1:
            return self.value(position, lead, forced[0], depth, alpha, beta)
        searched, least, most, first = self._known.get(position) or (-1, 0, 0, None)
        if searched >= depth and (least >= beta or most <= alpha):
            return least if least >= beta else most
        best, chosen = -WIN - depth, None
        for tried, move in enumerate(self._ordered(position, forced, first)):
            floor = best if best > alpha else alpha
            score = floor + 1
            if tried >= 3 and depth >= 2 and not forced:
                score = self.value(position, lead, move, depth - 1, floor, floor + 1)
            if score > floor:
                score = self.value(position, lead, move, depth, floor, beta)
            if score > best or chosen is None:
                best, chosen = score, move
                if best >= beta:
                    self._cutoffs[move] += 1 + depth * depth
                    break
        if chosen:
            least, most = best if best > alpha else -INFINITY, best if best < beta else INFINITY
            self._known[position] = depth, least, most, chosen
        return best

    def _ordered(
        self, position: Position, forced: list[Move] | None, first: Move | None
    ) -> Iterable[Move]:
        """The move that was best before often ends the search, so the others are listed later."""
        if first:
            yield first
        moves = forced or plain_moves(self._variant, position)
        for move in sorted(moves, key=self._cutoffs.__getitem__, reverse=True):
            if move != first:
                yield move

    def _worth(self, pieces: int, kings: int, white: bool) -> int:
        values = self._values[white]
        return sum([values[kings >> square & 1][square] for square in squares_of(pieces)])

    def spend(self, positions: int) -> None:
        self._left -= positions
        if self._left < 0:
            raise BudgetSpent
