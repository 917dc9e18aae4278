from random import Random

import pytest

from oyunhane.kernel.testing import Sandbox
from tests.plugins.chess.playing import move, table_at


@pytest.mark.parametrize(
    ("fen", "best"),
    [
        pytest.param("6k1/5ppp/8/8/8/7q/6P1/R5K1 w - - 0 1", "a1a8", id="mate before a queen"),
        pytest.param("4k3/8/2p5/3p4/n7/8/8/3QK3 w - - 0 1", "d1a4", id="the free piece"),
        pytest.param("7k/8/8/8/8/8/P7/KQ6 w - - 99 80", "a2a3 a2a4", id="no fifty-move draw"),
    ],
)
def test_the_bot_finds_the_plain_best_move(fen, best):
    for seed in range(3):
        assert table_at(fen, seed=seed).play_bot(1) in map(move, best.split())


def test_the_bot_takes_no_piece_that_would_stalemate():
    table = table_at("7k/5n2/8/8/8/8/8/K4QR1 w - - 0 1")
    assert table.play_bot(1) != move("f1f7")
    assert table.result is None


@pytest.mark.parametrize("budget", [0, 1, 10])
def test_a_small_budget_still_gives_a_legal_move(budget):
    table = table_at()
    legal = table.actions(1)
    assert table.play_bot(1, budget) in legal


@pytest.mark.parametrize("seed", range(2))
def test_the_bot_mates_random_play(seed):
    table, rng = Sandbox("chess", seed), Random(seed)
    while table.result is None:
        if table.turn == (1,):
            table.play_bot(1)
        else:
            table.act(3, rng.choice(table.actions(3)))
    assert table.result == {"kind": "win", "winners": [1], "reason": "checkmate"}
