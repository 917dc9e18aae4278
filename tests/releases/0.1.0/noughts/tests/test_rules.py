import pytest

from oyunhane.kernel import RuleViolation
from oyunhane.kernel.testing import Sandbox, check_game
from oyunhane_noughts.rules import Rules


def play(*cells):
    table = Sandbox(Rules)
    for cell in cells:
        table.act(table.turn[0], {"type": "mark", "cell": cell})
    return table


def test_three_in_a_row_wins():
    table = play(0, 3, 1, 4, 2)
    assert table.view(None)["board"] == "XXXOO...."
    assert table.result == {"kind": "win", "winners": [1], "reason": "three_in_a_row"}


def test_a_full_board_is_a_draw():
    assert play(0, 1, 2, 4, 3, 5, 7, 6, 8).result == {"kind": "draw", "reason": "board_full"}


def test_a_taken_cell_is_refused():
    with pytest.raises(RuleViolation, match="cell_taken"):
        play(4, 4)


def test_a_turn_that_runs_out_is_played_for_its_owner():
    table = play()
    table.advance(20)
    assert table.view(None)["board"].count("X") == 1
    assert table.turn == (3,)


def test_the_game_keeps_the_contract():
    assert check_game(Rules).warning is None
