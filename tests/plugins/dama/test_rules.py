from functools import partial

import pytest

from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.dama import Dama
from oyunhane.plugins.kits.draughts.board import Position, names_of
from oyunhane.plugins.kits.draughts.moves import legal_moves
from tests.plugins.kits.draughts import boards
from tests.plugins.kits.draughts.boards import OVERFULL, assert_illegal, board, listed, play

arranged = partial(boards.arranged, "dama")


def draw(reason):
    return {"kind": "draw", "reason": reason}


def test_sixteen_men_a_side_fill_two_ranks():
    assert Sandbox("dama").view(None)["board"] == "." * 8 + "b" * 16 + "." * 16 + "w" * 16 + "." * 8


def test_men_step_forward_or_sideways():
    assert listed(arranged("d4", "h7")) == ["d4-c4", "d4-d5", "d4-e4"]
    assert listed(arranged("h2", "d4", "black")) == ["d4-c4", "d4-d3", "d4-e4"]


def test_men_capture_forward_or_sideways_and_never_backward():
    table = arranged("d4", "c4 d5 e4 d3")
    assert listed(table) == ["d4-b4", "d4-d6", "d4-f4"]
    assert_illegal(table, "d4-d2")


def test_a_man_jumps_only_its_neighbour_and_lands_just_behind_it():
    table = arranged("d2 h2", "d3 h4")
    assert_illegal(table, "d2-d5")
    assert_illegal(table, "h2-h5")


def test_kings_fly_along_ranks_and_files():
    table = arranged("Ka1 a4 d1", "h7")
    kings = [path for path in listed(table) if path.startswith("a1")]
    assert kings == ["a1-a2", "a1-a3", "a1-b1", "a1-c1"]
    assert_illegal(table, "a1-a5")
    assert_illegal(table, "a1-b2")


def test_a_king_takes_from_afar_and_lands_on_any_empty_square_behind():
    assert listed(arranged("Ka1", "a4 h3")) == ["a1-a5", "a1-a6", "a1-a7", "a1-a8"]


def test_capturing_is_compulsory_and_takes_the_most_with_kings_counting_as_men():
    table = arranged("a2 e2 h2", "Ka3 e3 d4")
    assert listed(table) == ["e2-e4-c4"]
    for path in ("h2-h3", "a2-a4", "e2-e4", "e2-c4", "e2-e4-c4-c5"):
        assert_illegal(table, path)
    play(table, "e2-e4-c4")
    view = table.view(None)
    assert view["board"] == board("a2 c4 h2", "Ka3")
    assert (view["last_move"], view["last_captured"]) == (["e2", "e4", "c4"], ["e3", "d4"])


def test_a_king_must_land_where_it_can_take_more():
    table = arranged("Ka1", "a3 g6")
    assert listed(table) == ["a1-a6-h6"]
    assert_illegal(table, "a1-a4")


def test_no_piece_turns_back():
    table = arranged("Kd1", "Kb1 Kf1")
    assert listed(table) == ["d1-a1", "d1-g1", "d1-h1"]
    assert_illegal(table, "d1-a1-g1")
    # Here two pieces must be taken, so only the turn is at fault.
    assert_illegal(arranged("Kd1 h2", "Kb1 Kf1 h3 h5"), "d1-a1-g1")


def test_a_taken_piece_leaves_at_once_so_its_square_can_be_crossed():
    table = arranged("Kc1", "c3 d5 e4 b3")
    play(table, "c1-c5-e5-e3-a3")
    assert table.view(None)["last_captured"] == ["c3", "d5", "e4", "b3"]


def test_a_man_on_the_last_rank_goes_on_as_a_man_and_is_crowned_at_the_end():
    table = arranged("b6", "b7 Kc8 Kg8")
    assert listed(table) == ["b6-b8-d8"]
    play(table, "b6-b8-d8")
    assert table.view(None)["board"] == board("Kd8", "Kg8")


def test_only_the_first_1024_moves_are_listed_and_the_others_are_accepted():
    table = Sandbox(Dama, arrange={"board": OVERFULL, "turn": "white"})
    position = Position.read(table.view(None)["board"], white_moves=True)
    paths = sorted("-".join(names_of(path)) for path, _ in legal_moves(Dama.variant, position))
    assert len(paths) == 1215
    assert listed(table) == paths[:1024]
    play(table, paths[-1])
    assert table.view(None)["last_move"] == paths[-1].split("-")


def test_taking_the_last_piece_wins():
    table = arranged("d4", "d5", "black")
    play(table, "d5-d3")
    assert table.result == {"kind": "win", "winners": [3], "reason": "no_pieces"}


def test_blocking_wins_even_on_the_move_that_reaches_the_limit():
    table = arranged("a1 a3 b2 Kc8", "a2", quiet_plies=49)
    play(table, "c8-c2")
    assert table.result == {"kind": "win", "winners": [1], "reason": "blocked"}


@pytest.mark.parametrize(("last", "result"), [("Kh8", draw("lone_kings")), ("h7", None)])
def test_king_against_king_is_drawn_at_once_but_not_king_against_man(last, result):
    table = arranged("Ka1", f"a3 {last}")
    play(table, "a1-a4")
    assert table.result == result


@pytest.mark.parametrize(("path", "result"), [("a2-b2", draw("move_limit")), ("a2-a3", None)])
def test_a_sideways_man_move_is_no_advance_and_a_forward_one_is(path, result):
    table = arranged("a2", "h7", quiet_plies=49)
    play(table, path)
    assert table.result == result


def test_an_advance_gives_each_side_25_more_moves():
    table = arranged("a2 Kb1", "h7 Kg8", quiet_plies=49)
    play(table, "a2-a3")
    white = [f"{file}{rank}" for rank, files in ((1, "bcd"), (2, "dcb")) for file in files]
    black = [
        f"{file}{rank}" for rank, files in ((8, "gfe"), (6, "e"), (5, "efg")) for file in files
    ]
    for turn in range(25):
        assert table.result is None
        for tour in (black, white):
            play(table, f"{tour[turn % len(tour)]}-{tour[(turn + 1) % len(tour)]}")
    assert table.result == draw("move_limit")


SHUFFLE = "a2-b2 h7-g7 b2-a2 g7-h7"


@pytest.mark.parametrize("quiet_plies", [0, 42])
def test_the_first_position_counts_toward_threefold_which_outranks_the_limit(quiet_plies):
    table = arranged("a2", "h7", quiet_plies=quiet_plies)
    play(table, f"{SHUFFLE} a2-b2 h7-g7 b2-a2")
    assert table.result is None
    play(table, "g7-h7")
    assert table.result == draw("threefold")


def test_the_position_that_an_advance_leaves_counts_toward_threefold():
    table = arranged("a2", "h8", "black")
    play(table, f"h8-h7 {SHUFFLE} {SHUFFLE}")
    assert table.result == draw("threefold")


def test_the_same_board_with_the_other_side_to_move_is_another_position():
    table = arranged("Ka1", "h7")
    play(table, "a1-b1 h7-g7 b1-a1 g7-h7")
    play(table, "a1-b1 h7-g7 b1-c1 g7-h7 c1-a1")
    assert table.result is None
