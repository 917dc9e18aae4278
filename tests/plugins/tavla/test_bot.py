from random import Random

import pytest

from oyunhane.kernel.testing import Sandbox
from tests.plugins.tavla.playing import legal, move, table_with


def test_with_no_budget_the_bot_plays_the_first_legal_move():
    table = table_with([4, 4])
    first = move(legal(table)[0])
    assert table.play_bot(1, budget=0) == first


def test_the_bot_hits_a_checker_that_has_come_far():
    table = table_with([4, 2], {24: 2, 13: 5, 8: 3, 6: 5}, {20: 1, 1: 2, 12: 5, 17: 3, 19: 4})
    table.play_bot(1)
    assert {"from": 24, "to": 20, "hit": True} in table.view(None)["last_moves"]


def test_the_bot_leaves_no_shot_while_bearing_off():
    table = table_with([2, 1], {6: 2, 5: 2, 4: 2}, {1: 2, 24: 13})
    table.play_bot(1)
    assert 1 not in table.view(None)["points"]


@pytest.mark.parametrize("seed", range(4))
def test_the_bot_beats_random_play(seed):
    table, rng = Sandbox("tavla", seed), Random(seed)
    while table.result is None:
        if table.turn == (1,):
            table.play_bot(1)
        else:
            table.act(3, rng.choice(table.actions(3)))
    assert table.result["winners"] == [1]
