from functools import partial

import pytest

from oyunhane.kernel.testing import Sandbox
from tests.plugins.kits.draughts import boards
from tests.plugins.kits.draughts.boards import assert_illegal, board, listed, play

arranged = partial(boards.arranged, "dama_normal")


def test_twelve_men_a_side_stand_on_the_dark_squares():
    assert Sandbox("dama_normal").view(None)["board"] == board(
        "a1 c1 e1 g1 b2 d2 f2 h2 a3 c3 e3 g3", "b6 d6 f6 h6 a7 c7 e7 g7 b8 d8 f8 h8"
    )


def test_a_piece_cannot_be_arranged_on_a_light_square():
    with pytest.raises(ValueError, match="a2, a light square"):
        arranged("a2", "h8")


def test_men_step_diagonally_forward():
    table = arranged("d4", "h8")
    assert listed(table) == ["d4-c5", "d4-e5"]
    assert_illegal(table, "d4-c3")
    assert listed(arranged("a1", "d4", "black")) == ["d4-c3", "d4-e3"]


def test_men_capture_backward_too():
    assert listed(arranged("d4", "c3 e5")) == ["d4-b2", "d4-f6"]


def test_kings_fly_along_diagonals_and_land_anywhere_behind_what_they_take():
    assert listed(arranged("Ka1", "h6")) == [
        f"a1-{square}" for square in ("b2", "c3", "d4", "e5", "f6", "g7", "h8")
    ]
    assert listed(arranged("Ka1", "e5")) == ["a1-f6", "a1-g7", "a1-h8"]


def test_two_pieces_in_a_row_cannot_be_jumped():
    assert_illegal(arranged("Ka1 h2", "c3 d4 g3"), "a1-e5")


def test_a_man_that_passes_the_last_rank_in_a_capture_stays_a_man():
    table = arranged("b6", "c7 e7 h4")
    assert listed(table) == ["b6-d8-f6"]
    assert_illegal(table, "b6-d8")
    assert_illegal(table, "b6-d8-g5")
    play(table, "b6-d8-f6")
    assert table.view(None)["board"] == board("f6", "h4")


def test_a_man_that_stops_on_the_last_rank_is_crowned():
    table = arranged("a7", "h2")
    play(table, "a7-b8 h2-g1")
    assert table.view(None)["board"] == board("Kb8", "Kg1")


@pytest.mark.parametrize(
    ("path", "order"), [("e1-c3-e5-g3-e1", "d2 d4 f4 f2"), ("e1-g3-e5-c3-e1", "f2 f4 d4 d2")]
)
def test_a_circle_is_listed_once_and_accepted_both_ways(path, order):
    table = arranged("e1", "d2 f2 d4 f4")
    assert len(listed(table)) == 1
    play(table, path)
    view = table.view(None)
    assert view["board"] == board("e1", "")
    assert (view["last_move"], view["last_captured"]) == (path.split("-"), order.split())
    assert table.result == {"kind": "win", "winners": [1], "reason": "no_pieces"}


def test_a_taken_piece_blocks_until_the_move_ends():
    # Were d4 lifted at once, the king would cross it from f2 and take c5 as well.
    table = arranged("Ka1", "d4 g5 g3 c5")
    assert all(path.count("-") == 3 for path in listed(table))
    assert_illegal(table, "a1-f6-h4-f2-b6")


def test_a_side_with_no_move_loses():
    table = arranged("g1 Ka1", "h2", "black")
    assert table.result == {"kind": "win", "winners": [1], "reason": "blocked"}


def test_lone_kings_play_on_until_a_position_comes_up_three_times():
    table = arranged("Kc1", "Kb8")
    play(table, "c1-d2 b8-a7 d2-c1 a7-b8 c1-d2 b8-a7 d2-c1")
    assert table.result is None
    play(table, "a7-b8")
    assert table.result == {"kind": "draw", "reason": "threefold"}


@pytest.mark.parametrize(
    ("black", "path", "result"),
    [
        ("b8", "c1-d2", {"kind": "draw", "reason": "move_limit"}),
        ("b8", "h2-g3", None),
        ("b8 e3", "c1-f4", None),
    ],
)
def test_a_king_move_is_an_advance_only_if_it_captures(black, path, result):
    table = arranged("Kc1 h2", black, quiet_plies=49)
    play(table, path)
    assert table.result == result
