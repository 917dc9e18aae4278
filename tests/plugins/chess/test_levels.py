import chess
import pytest

from oyunhane.plugins.chess.search.alphabeta import search
from oyunhane.plugins.chess.state import begin
from oyunhane.plugins.kits.search.deepening import WIN
from tests.plugins.chess.playing import CASTLES_AND_PINS, move, play, table_at

FORK_AND_BACK = "e8d8 c7d5 d8e8"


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


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@pytest.mark.parametrize("budget", [1, None])
def test_no_level_repeats_a_position_in_a_won_game(level, budget):
    for seed in range(4):
        table = play(table_at("r3k3/p1N5/8/8/8/8/PP3PPP/5RK1 b - - 0 1", seed=seed), FORK_AND_BACK)
        assert table.play_bot(1, budget, level=level) != move("d5c7")
        table = play(table_at("7k/8/8/8/4N3/8/PP6/KR6 b - - 0 1", seed=seed), "h8h7 e4g3 h7h8")
        assert table.play_bot(1, budget, level=level) != move("g3e4")


def test_the_search_gives_up_a_fork_that_lets_the_loser_draw_by_repetition():
    table = table_at("r2k4/p1N5/8/8/8/8/PP3PPP/5RK1 w - - 0 1")
    play(table, "f1e1 d8c8 e1f1 c8d8 c7d5 d8e8")
    assert table_at(table.view(None)["fen"]).play_bot(1, 2000, level="hard") == move("d5c7")
    assert table.play_bot(1, 2000, level="hard") != move("d5c7")


@pytest.mark.parametrize(
    ("fen", "best", "least", "most"),
    [
        pytest.param("6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1", "a1a8", WIN, WIN, id="a mate"),
        pytest.param("4k3/p7/8/8/n7/8/8/3QK3 w - - 0 1", "d1a4", 700, 1100, id="a queen ahead"),
        pytest.param(
            "k7/8/8/8/8/1r6/r7/7K w - - 0 1", "h1g1", -WIN, 99 - WIN, id="forced and lost"
        ),
    ],
)
def test_the_search_gives_a_score_and_the_best_move(fen, best, least, most):
    score, found = search(begin(chess.Board(fen), white=1), 2000)
    assert found == best
    assert least <= score <= most
