from oyunhane.kernel.testing import Sandbox, check_game
from oyunhane_rock_paper_scissors import RockPaperScissors


def throw(table, position, shape):
    table.act(position, {"type": "throw", "shape": shape})


def test_either_may_throw_first_and_the_throw_is_secret_until_both_have():
    table = Sandbox(RockPaperScissors)
    throw(table, 3, "paper")
    assert table.turn == (1,)
    assert [table.view(viewer)["yours"] for viewer in (1, 3, None)] == [None, "paper", None]
    assert table.view(None)["shown"] == {}
    throw(table, 1, "rock")
    assert table.view(None)["shown"] == {"1": "rock", "3": "paper"}
    assert table.view(None)["wins"] == {"1": 0, "3": 1}


def test_one_throw_gives_the_other_player_no_more_time():
    table = Sandbox(RockPaperScissors)
    table.advance(9)
    throw(table, 1, "rock")
    table.advance(1)
    assert table.view(None)["shown"]["1"] == "rock"
    assert table.turn == (1, 3)


def test_three_rounds_win_and_a_tie_counts_for_nobody():
    table = Sandbox(RockPaperScissors)
    for shape in ("scissors", "rock", "scissors", "scissors"):
        throw(table, 1, "rock")
        throw(table, 3, shape)
    assert table.result == {"kind": "win", "winners": [1], "reason": "three_rounds"}


def test_the_game_keeps_the_contract():
    assert check_game(RockPaperScissors, games=10).warning is None
