import pytest

from oyunhane.kernel import RuleViolation
from oyunhane.kernel.testing import Sandbox
from tests.plugins.chess.playing import move, play, table_at


@pytest.mark.parametrize(("speed", "minutes"), [("fast", 3), ("normal", 10), ("slow", 30)])
def test_each_speed_has_its_bank(speed, minutes):
    clocks = table_at(speed=speed).view(None)["clocks_ms"]
    assert clocks == {"white": minutes * 60_000, "black": minutes * 60_000}


def test_clocks_follow_the_colours_and_add_no_increment():
    tables = (Sandbox("chess", seed) for seed in range(10))
    table = next(table for table in tables if table.view(None)["white"] == 3)
    table.advance(5)
    play(table, "e2e4").advance(7)
    assert table.view(None)["clocks_ms"] == {"white": 595_000, "black": 600_000}
    assert play(table, "e7e5").view(None)["clocks_ms"] == {"white": 595_000, "black": 593_000}


def test_a_flag_loses_even_against_a_bare_king():
    table = table_at("4k3/8/8/8/8/8/8/3QK3 w - - 0 1")
    table.advance(600)
    assert table.result == {"kind": "win", "winners": [3], "reason": "timeout"}
    view = table.view(1)
    assert view["clocks_ms"] == {"white": 0, "black": 600_000}
    assert view["legal_moves"] is view["turn_started_at"] is None


def test_a_move_just_before_the_flag_stands():
    table = table_at()
    table.advance(599.999)
    play(table, "e2e4").advance(1)
    table.act(3, {"type": "tick"})
    assert (table.result, table.view(None)["clocks_ms"]["white"]) == (None, 1)


@pytest.mark.parametrize("seconds", [600, 600.001])
def test_a_move_at_or_after_the_flag_is_too_late(seconds):
    table = table_at()
    table.advance(seconds)
    with pytest.raises(RuleViolation, match="game_over"):
        table.act(1, move("e2e4"))
    assert (table.result["reason"], table.view(None)["last_move"]) == ("timeout", None)


@pytest.mark.parametrize(("loser", "winner"), [(1, 3), (3, 1)])
def test_either_player_may_resign_at_any_time(loser, winner):
    table = table_at()
    table.act(loser, {"type": "resign"})
    assert table.result == {"kind": "win", "winners": [winner], "reason": "resign"}
    assert table.view(1)["legal_moves"] is None
