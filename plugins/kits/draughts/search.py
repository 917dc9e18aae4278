"""The hard bot: an alpha-beta search that remembers positions and looks less far at poor moves."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random

from oyunhane.plugins.kits.draughts.board import Position, mask_of, names_of, squares_of
from oyunhane.plugins.kits.draughts.move_table import MoveTable
from oyunhane.plugins.kits.draughts.moves import Move, captures, legal_moves, plain_moves
from oyunhane.plugins.kits.draughts.state import State, occurrences, play
from oyunhane.plugins.kits.draughts.values import piece_values
from oyunhane.plugins.kits.draughts.variant import Variant
from oyunhane.plugins.kits.search.deepening import INFINITY, WIN, BudgetSpent, deepen

MARGIN = 70  # a lead that one quiet move is taken not to undo

# A jump's distance in bits, and the squares from which it stays on the board.
Jumps = list[tuple[int, int]]


def best_move(variant: Variant, state: State, rng: Random, budget: int) -> tuple[str, ...]:
    """The path of the best move found in `budget` positions. A repetition counts as a draw."""
    position = Position.read(state.board, state.ply % 2 == 0)
    search, moves = _Search(variant, budget), legal_moves(variant, position)
    rng.shuffle(moves)
    lead = search.lead(position)
    repeating = {
        (path, taken)
        for path, taken in moves
        if not taken and occurrences(play(variant, state, names_of(path))) > 1
    }

    def value(move: Move, depth: int, alpha: int, beta: int) -> int:
        return 0 if move in repeating else search.value(position, lead, move, depth, alpha, beta)

    return names_of(deepen(moves, value)[0])


class _Search:
    def __init__(self, variant: Variant, budget: int) -> None:
        self._variant = variant
        self._left = budget
        self._values = piece_values(variant)
        black, white = (variant.move_tables(Position(0, 0, 0, side)) for side in (False, True))
        self._men_jumps = _jumps(black[0]), _jumps(white[0])
        self._king_lookups = [stops[0][2] for stops in white[1].landings[:64]]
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
        self._spend(1)
        path, taken = move
        start, end, kings = path[0], path[-1], position.kings
        after, mine = position.after(path, taken), self._values[position.white_moves]
        lead += mine[after.kings >> end & 1][end] - mine[kings >> start & 1][start]
        if taken:
            lead += self._worth(taken, kings, after.white_moves)
            if not after.own:
                return WIN + depth
        if self._can_capture(after):
            forced = captures(self._variant, after, self._spend)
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

    def _can_capture(self, position: Position) -> bool:
        """Much faster than listing the captures, since it tries all the men at once."""
        own, enemy = position.own, position.enemy
        occupied, kings = own | enemy, own & position.kings
        empty = ~occupied
        for step, starts in self._men_jumps[position.white_moves]:
            if step > 0:
                if ((own & starts) << step & enemy) << step & empty:
                    return True
            elif ((own & starts) >> -step & enemy) >> -step & empty:
                return True
        while kings:
            square = kings.bit_length() - 1
            kings ^= 1 << square
            for line, jumps in self._king_lookups[square]:
                if jumps[line & occupied][0] & enemy:
                    return True
        return False

    def _worth(self, pieces: int, kings: int, white: bool) -> int:
        values = self._values[white]
        return sum([values[kings >> square & 1][square] for square in squares_of(pieces)])

    def _spend(self, positions: int) -> None:
        self._left -= positions
        if self._left < 0:
            raise BudgetSpent


def _jumps(man: MoveTable) -> Jumps:
    starts = defaultdict(list)
    for square, rays in enumerate(man.jump_rays):
        for line in rays.values():
            if len(line) == 2:
                starts[line[0] - square].append(square)
    return [(step, mask_of(squares)) for step, squares in starts.items()]
