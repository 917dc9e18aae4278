from oyunhane.kernel.testing import Sandbox
from tests.plugins.tavla.playing import legal, play, table_with
from tests.plugins.tavla.test_turns import BLACK_HOME, WHITE_HOME


def told(table):
    return [(event["key"], event.get("position")) for event in table.events]


def test_a_game_begins_with_the_opening_roll_and_the_first_turns_own():
    table = Sandbox("tavla")
    view, (opening, first) = table.view(None), table.events
    assert [opening["values"]["white"], opening["values"]["black"]] == view["opening"]
    assert first == {"key": "roll", "position": view["turn"], "values": {"dice": view["dice"]}}


def test_a_move_is_told_with_its_hits_and_followed_by_the_next_roll():
    table = play(table_with([6, 1], {13: 15}, {7: 1, 19: 14}), "13/7 13/12")
    assert told(table) == [("move", 1), ("roll", 3)]
    assert table.events[0]["values"] == {"notation": "13/7* 13/12", "dice": [6, 1]}


def test_a_roll_with_no_play_is_told():
    table = play(table_with([2, 1], {**WHITE_HOME, 24: 3}, {"bar": 1, 7: 14}), "24/22 24/23")
    assert told(table) == [("move", 1), ("no_play", 3), ("roll", 1)]
    assert len(table.events[1]["values"]["dice"]) == 2


def test_when_both_are_shut_out_each_roll_is_told_once_and_in_turn():
    table = table_with([6, 6], {**WHITE_HOME, "bar": 3}, {**BLACK_HOME, "bar": 3})
    rolls = told(table)
    assert table.events[0]["values"] == {"dice": [6, 6]}
    table.advance(40)
    assert rolls + told(table) == [("no_play", 1), ("no_play", 3)] * 18


def test_a_timeout_tells_what_was_played():
    table = table_with([3, 1])
    first = legal(table)[0]
    table.advance(40)
    assert told(table) == [("timeout", 1), ("move", 1), ("roll", 3)]
    assert table.events[1]["values"]["notation"] == first


def test_the_last_move_is_followed_by_the_score_and_no_roll():
    table = play(table_with([6, 1], {3: 1}, {24: 15}), "3/off")
    assert told(table) == [("move", 1), ("score", 1)]
    assert table.events[1]["values"] == {"points": 2, "mars": True}
