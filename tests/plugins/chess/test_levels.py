from random import Random

import chess
import pytest

from oyunhane.plugins.chess.search.position import Position
from oyunhane.plugins.chess.search.values import piece_values
from tests.plugins.chess.playing import move, play, table_at

CASTLES_AND_PINS = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
PASSING_PAWNS = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"
PROMOTIONS = "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1"


@pytest.mark.parametrize("fen", [chess.STARTING_FEN, CASTLES_AND_PINS, PASSING_PAWNS, PROMOTIONS])
def test_the_search_has_the_same_moves_and_positions_as_python_chess(fen):
    rng, values = Random(0), piece_values(chess.Board(fen))
    for _ in range(6):
        board = chess.Board(fen)
        while len(board.move_stack) < 8 and not board.is_game_over():
            position, expected = Position.of(board, values), {}
            for legal in board.legal_moves:
                if legal.promotion in (None, chess.QUEEN):
                    board.push(legal)
                    expected[legal.from_square, legal.to_square] = Position.of(board, values)
                    board.pop()
            moves = position.moves(quiet=True) + position.moves(quiet=False)
            assert {m: after for m in moves if (after := position.after(m, values))} == expected
            board.push(rng.choice(list(board.legal_moves)))


@pytest.mark.parametrize(
    ("fen", "best"),
    [
        pytest.param("r5k1/5ppp/8/8/8/8/4QPPP/4R1K1 w - - 0 1", "e2e8", id="a queen for a mate"),
        pytest.param("r3k3/p7/8/3N4/8/8/P7/4K3 w - - 0 1", "d5c7", id="a fork"),
        pytest.param("8/2q1P1k1/8/8/8/8/P7/K7 w - - 0 1", "e7e8n", id="a promotion to a knight"),
        pytest.param("7k/8/8/8/8/8/P7/KQ6 w - - 99 80", "a2a3 a2a4", id="no fifty-move draw"),
    ],
)
def test_the_hard_bot_finds_the_best_move(fen, best):
    assert table_at(fen).play_bot(1, 3000, level="hard") in map(move, best.split())


def test_the_hard_bot_repeats_a_position_to_save_a_lost_game():
    table = play(table_at("6k1/q7/8/8/8/8/6PP/5N1K w - - 0 1"), "f1g3 g8h8 g3f1 h8g8")
    assert table.play_bot(1, 2000, level="hard") == move("f1g3")


def test_the_hard_bot_mates_with_a_rook():
    table = table_at("8/8/8/3k4/8/8/8/R3K3 w - - 0 1")
    while table.result is None:
        table.play_bot(1, 1500, level="hard") if table.turn == (1,) else table.play_bot(3, 30)
    assert table.result["winners"] == [1]


@pytest.mark.parametrize("level", ["easy", "hard"])
@pytest.mark.parametrize("budget", [1, 300])
def test_a_seed_replays_a_levels_moves_on_any_budget(level, budget):
    def moves():
        table = table_at(CASTLES_AND_PINS, seed=2)
        return [table.play_bot(table.turn[0], budget, level=level) for _ in range(4)]

    assert moves() == moves()


def easy_moves(fen):
    return [table_at(fen, seed=seed).play_bot(1, level="easy") for seed in range(20)]


def test_the_easy_bot_never_misses_a_mate_or_a_free_piece():
    assert easy_moves("6k1/5ppp/8/8/7r/6P1/5P2/R5K1 w - - 0 1") == [move("a1a8")] * 20
    assert easy_moves("6k1/5pp1/7p/8/8/7q/6P1/6K1 w - - 0 1") == [move("g2h3")] * 20


def test_the_easy_bot_sometimes_overlooks_that_a_pawn_is_defended():
    assert 4 <= easy_moves("6k1/1b3ppp/8/3p4/8/8/5PPP/3Q2K1 w - - 0 1").count(move("d1d5")) <= 16
