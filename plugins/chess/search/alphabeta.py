"""A principal variation search, with null moves, late move reductions and quiescence."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

import chess
from chess import KING, PAWN, QUEEN, ROOK

from oyunhane.plugins.chess.position import Move, Position, Values
from oyunhane.plugins.chess.search.values import MATERIAL, piece_values
from oyunhane.plugins.chess.state import State, play
from oyunhane.plugins.kits.search.deepening import INFINITY, WIN, BudgetSpent, deepen

MAX_PLY = 40
MARGIN = 110  # the most that a quiet move is taken to gain
NOISE = 5  # varies the openings


def search(state: State, budget: int, rng: Random | None = None) -> tuple[int, str]:
    """The score and the best move, as UCI, that `budget` positions show in a running game.

    The score is the lead of the side to move in hundredths of a pawn, and near `WIN` for a mate. A
    move that repeats a position counts as a draw. `rng` varies the choice among near equals.
    """
    board, moves = chess.Board(state.fen), state.legal.split()
    values, noise = piece_values(board), dict.fromkeys(moves, 0)
    root, tree = Position.of(board, values), _Search(values, _seen_twice(state, values), budget)
    if rng:
        rng.shuffle(moves)
        noise = {uci: rng.randrange(NOISE) for uci in moves}
    settled = _settled(state)
    reached = {uci: root.after_uci(uci, values) for uci in moves}
    scores = {uci: -after.score for uci, after in reached.items()} | settled

    def value(uci: str, depth: int, alpha: int, beta: int) -> int:
        if uci in settled:
            return settled[uci]
        bonus = noise[uci]
        return bonus - tree.score(reached[uci], depth, bonus - beta, bonus - alpha, 1)

    # Draws go last, so that a pass which is cut short cannot settle for one with moves untried.
    moves.sort(key=lambda uci: (settled.get(uci) == 0, -scores[uci]))
    return deepen(moves, value, scores[moves[0]])


def _settled(state: State) -> dict[str, int]:
    """The scores of the moves that end the game or repeat a position."""
    return {
        uci: WIN if after.ending == "checkmate" else 0
        for uci in state.legal.split()
        if (after := play(state, uci)).ending or after.is_repetition()
    }


def _seen_twice(state: State, values: Values) -> list[Position]:
    """The positions that would end the game by occurring again."""
    if not state.trail:
        return []
    earlier = [Position.of(chess.Board(state.trail_from), values)]
    for uci in state.trail.split():
        earlier.append(earlier[-1].after_uci(uci, values))
    return [position for at, position in enumerate(earlier) if position in earlier[at + 4 :: 2]]


class _Search:
    def __init__(self, values: Values, drawn: list[Position], budget: int) -> None:
        self._values = values
        self._drawn = drawn
        self._left = budget
        self._best_moves: dict[tuple[int, int], Move] = {}
        self._killers: list[Move | None] = [None] * MAX_PLY
        self._cutoffs: defaultdict[Move, int] = defaultdict(int)

    def score(self, position: Position, depth: int, alpha: int, beta: int, ply: int) -> int:
        """The value of a position to the side to move, exactly if it is between the bounds."""
        if position in self._drawn:
            return 0
        in_check = position.checkers()
        if (depth <= 0 and not in_check) or ply >= MAX_PLY:
            return self._quiesce(position, alpha, beta)
        self._spend()
        pieces = position.pieces
        has_officers = position.own & ~(pieces[PAWN] | pieces[KING]) != 0
        if in_check:
            depth = max(depth, 0) + 1
        elif has_officers and beta - alpha == 1 and position.score >= beta > -WIN // 2:
            if depth <= 2 and position.score - MARGIN * depth >= beta:
                return beta
            passed = position.after_pass()
            if depth > 1 and -self.score(passed, depth - 3, -beta, -alpha, ply + 1) >= beta:
                return beta
        futile = depth == 1 and not in_check and position.score + MARGIN <= alpha
        best, tried, key = alpha if futile else -INFINITY, 0, (position.own, position.enemy)
        for move in self._ordered(position, ply, quiet=not futile):
            after = position.after(move, self._values)
            if after is None:
                continue
            tried += 1
            quiet = not position.types[move[1]]
            score = alpha + 1
            if tried > 3 and depth > 1 and quiet and not in_check:
                score = -self.score(after, depth - 2, -alpha - 1, -alpha, ply + 1)
            elif tried > 1 and beta - alpha > 1:
                score = -self.score(after, depth - 1, -alpha - 1, -alpha, ply + 1)
            if score > alpha:
                score = -self.score(after, depth - 1, -beta, -alpha, ply + 1)
            best = max(best, score)
            if score > alpha:
                alpha, self._best_moves[key] = score, move
            if score >= beta:
                if quiet:
                    self._killers[ply] = move
                    self._cutoffs[move] += depth * depth
                break
        if best == -INFINITY:
            return NOISE * ply - WIN if in_check else 0
        return best

    def _quiesce(self, position: Position, alpha: int, beta: int) -> int:
        """Follow the captures that could matter until the position is quiet."""
        self._spend()
        best, types, pieces = position.score, position.types, position.pieces
        if not pieces[PAWN] | pieces[ROOK] | pieces[QUEEN] and _too_few_to_mate(position):
            return 0
        if best >= beta:
            return best
        for move in _biggest_captures_first(position):
            mover, gain = types[move[0]], MATERIAL[types[move[1]]]
            if gain and position.score + gain + MARGIN <= alpha:
                best = max(best, position.score + gain + MARGIN)
                continue
            if MATERIAL[mover] > gain + MARGIN and position.attackers(
                move[1], position.enemy, not position.white
            ):
                continue
            if after := position.after(move, self._values):
                alpha = max(alpha, best)
                best = max(best, -self._quiesce(after, -beta, -alpha))
                if best >= beta:
                    break
        return best

    def _ordered(self, position: Position, ply: int, *, quiet: bool) -> Iterator[Move]:
        """The likeliest moves first. Quiet ones are listed only if the search gets that far."""
        # Other pieces may have stood on these squares, so the remembered move is only a hint.
        hint = self._best_moves.get((position.own, position.enemy))
        captures, others = _biggest_captures_first(position), None
        if hint and quiet and hint not in captures:
            others = position.quiet_moves()
        for moves in captures, others or []:
            if hint and hint in moves:
                moves.remove(hint)
                yield hint
        yield from captures
        if quiet:
            others = position.quiet_moves() if others is None else others
            if (killer := self._killers[ply]) and killer in others:
                others.remove(killer)
                yield killer
            yield from sorted(others, key=self._cutoffs.__getitem__, reverse=True)

    def _spend(self) -> None:
        self._left -= 1
        if self._left < 0:
            raise BudgetSpent


def _biggest_captures_first(position: Position) -> list[Move]:
    types, moves = position.types, position.captures()
    if len(moves) > 1:
        moves.sort(key=lambda move: types[move[0]] - 8 * types[move[1]])
    return moves


def _too_few_to_mate(position: Position) -> bool:
    return position.own.bit_count() <= 2 and position.enemy.bit_count() <= 2
