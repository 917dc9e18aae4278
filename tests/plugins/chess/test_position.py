"""The move generator against python-chess."""

from itertools import combinations_with_replacement
from random import Random

import chess
import pytest

from oyunhane.plugins.chess.position import Position
from oyunhane.plugins.chess.search.values import piece_values
from tests.plugins.chess.playing import CASTLES_AND_PINS

POSITIONS = {
    "start": chess.STARTING_FEN,
    "castles and pins": CASTLES_AND_PINS,
    "passing pawns": "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "promotions": "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
    "double checks": "4k3/8/8/1b6/4N3/3n4/4R3/5K2 w - - 0 1",
    "a checking pawn taken in passing": "8/8/8/2k5/3Pp3/8/8/4K3 b - d3 0 1",
    "castling into and through check": "r3k2r/8/3Q4/8/8/5q2/8/R3K2R b KQkq - 0 1",
}
each_position = pytest.mark.parametrize("fen", POSITIONS.values(), ids=POSITIONS)


def listed(position):
    return position.as_uci(position.legal_moves(position.checkers()))


def perft(position, board, depth):
    """Walks both trees together, so a failure names the position in which they part."""
    moves = listed(position)
    assert moves == [move.uci() for move in board.legal_moves], board.fen()
    for uci in moves if depth > 1 else ():
        board.push(chess.Move.from_uci(uci))
        perft(position.after_uci(uci), board, depth - 1)
        board.pop()


@each_position
def test_every_line_of_three_plies_has_the_same_moves_in_the_same_order(fen):
    board = chess.Board(fen)
    perft(Position.of(board), board, 3)


@each_position
def test_the_table_and_the_search_follow_random_games(fen):
    rng, values = Random(0), piece_values(chess.Board(fen))
    for _ in range(6):
        board = chess.Board(fen)
        position = Position.of(board, values)
        while len(board.move_stack) < 100 and not board.is_game_over():
            legal = [move.uci() for move in board.legal_moves]
            assert listed(position) == legal
            searched = filter(position.after, position.captures() + position.quiet_moves())
            assert sorted(position.as_uci(list(searched))) == sorted(legal)
            board.push_uci(uci := rng.choice(legal))
            position = position.after_uci(uci, values)
            assert position == Position.of(board, values)


def test_the_same_material_is_too_little_to_mate():
    for pieces in combinations_with_replacement("1BNbnRpq", 3):
        for gap in ("{}{}{}", "{}1{}{}", "{}{}1{}", "{}1{}1{}"):
            board = chess.Board("k7/8/8/8/8/8/8/7K w - - 0 1")
            for square, letter in enumerate(gap.format(*pieces), chess.A4):
                board.set_piece_at(
                    square, chess.Piece.from_symbol(letter) if letter != "1" else None
                )
            assert Position.of(board).is_dead() == board.is_insufficient_material(), board.fen()
