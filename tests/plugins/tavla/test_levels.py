import pytest

from oyunhane.kernel.testing import Sandbox
from tests.plugins.tavla.playing import move, table_with


@pytest.mark.parametrize(
    ("dice", "turn", "best"),
    [
        ([3, 1], "white", "8/5 6/5"),
        ([4, 2], "white", "8/4 6/4"),
        ([6, 1], "white", "13/7 8/7"),
        ([3, 1], "black", "17/20 19/20"),
    ],
)
def test_the_hard_bot_makes_a_point_with_an_opening_roll_that_can(dice, turn, best):
    table = table_with(dice, turn=turn)
    assert table.play_bot(table.turn[0], level="hard") == move(best)


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_level_bears_off_when_it_cannot_lose(level):
    table = table_with([2, 1], {4: 1, 2: 1, 1: 1}, {13: 14})
    assert table.play_bot(1, level=level) == move("2/off 1/off")


def test_the_easy_bot_hits_deep_in_its_home_where_the_hard_one_makes_a_point():
    def hits(level):
        table = table_with([5, 3], black={1: 1, 12: 6, 17: 3, 19: 5})
        table.play_bot(1, level=level)
        return table.view(None)["bar"]["black"]

    assert (hits("easy"), hits("hard")) == (1, 0)


def test_levels_play_a_whole_match_and_a_seed_replays_it():
    def match():
        table = Sandbox("tavla", seed=3, options={"points": 2})
        while table.result is None:
            position = table.turn[0]
            table.play_bot(position, 6, level="hard" if position == 1 else "easy")
        return table.view(None)["match"]

    assert match() == match()
