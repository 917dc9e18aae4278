from random import Random

import pytest

from oyunhane.kernel import RuleViolation
from oyunhane.plugins.tavla.game import Tavla
from tests.plugins.tavla.playing import legal, move, play, table_with

WHITE_HOME = dict.fromkeys(range(1, 7), 2)
BLACK_HOME = dict.fromkeys(range(19, 25), 2)
SHUT_OUT = {"points": [2] * 6 + [0] * 12 + [-2] * 6, "bar": {"white": 3, "black": 3}}


@pytest.mark.parametrize(("speed", "seconds"), [("fast", 20), ("normal", 40), ("slow", 90)])
def test_a_turn_that_runs_out_plays_the_first_legal_move(speed, seconds):
    table = table_with([6, 4], speed=speed)
    first = move(legal(table)[0])["moves"]
    table.advance(seconds - 0.001)
    assert table.turn == (1,)
    table.advance(0.001)
    assert table.view(None)["last_moves"] == [{**step, "hit": False} for step in first]
    assert table.turn == (3,)


@pytest.mark.parametrize(
    ("dice", "first"), [([3, 1], "8/5 6/5"), ([6, 1], "13/7 8/7"), ([6, 5], "24/18 18/13")]
)
def test_the_first_legal_move_is_the_usual_opening_play(dice, first):
    assert legal(table_with(dice))[0] == first


def test_the_first_legal_move_bears_off_in_a_race():
    assert legal(table_with([4, 2], {6: 3, 4: 2, 2: 2}, {24: 15}))[0] == "4/off 2/off"


def test_a_roll_with_no_play_passes_in_the_same_change():
    table = table_with([2, 1], {**WHITE_HOME, 24: 3}, {"bar": 1, 7: 14})
    table.advance(10)
    view = play(table, "24/22 24/23").view(1)
    assert (view["turn"], view["deadline_at"]) == (1, "2026-01-01T00:00:50.000Z")
    assert len(view["last_moves"]) == 2
    assert view["legal_moves"]


def test_two_timeouts_in_a_row_forfeit_with_no_mars_even_across_a_pass():
    table = table_with([2, 1], {**WHITE_HOME, 24: 3}, {"bar": 1, 7: 14})
    table.advance(40)
    assert table.turn == (1,)
    table.advance(40)
    assert table.result == {"kind": "forfeit", "loser": 1, "reason": "timeouts"}


def test_a_move_of_ones_own_resets_the_timeouts():
    table = table_with([2, 1])
    table.advance(80)
    play(table, legal(table)[0])
    play(table, legal(table)[0])
    table.advance(80)
    assert table.result is None


def test_passing_stops_after_more_than_sixteen_in_a_row():
    turn = Tavla().turn(Tavla().arrange(SHUT_OUT, Random(0)))
    assert (turn.number, turn.counts) == (17, False)


def test_a_turn_with_no_play_waits_for_its_clock_and_costs_no_timeout():
    table = table_with([6, 6], {**WHITE_HOME, "bar": 3}, {**BLACK_HOME, "bar": 3})
    assert legal(table) == table.actions(table.turn[0]) == []
    with pytest.raises(RuleViolation, match="illegal_move"):
        play(table, "bar/6")
    table.advance(5 * 40)
    assert table.result is None
    assert table.view(None)["deadline_at"] == "2026-01-01T00:04:00.000Z"
