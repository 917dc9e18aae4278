"""Stalls that are too short to be outages cost nobody time either."""

import pytest

from tests.kernel.tables.readings import E4, E5, column, sides, updates


def clocks(view):
    return {side: ms / 1000 for side, ms in view["game_view"]["clocks_ms"].items()}


@pytest.fixture
def table(room):
    """White has moved, and black has three minutes."""
    table = room.play("chess", speed="fast")
    table.act(sides(table)[0], E4).ok()
    return table


@pytest.mark.parametrize(("stall", "charged"), [(0.1, 5.1), (0.101, 5), (2.5, 5)])
def test_a_move_that_waited_through_a_stall_is_taken_and_not_charged_for_it(
    world, table, stall, charged
):
    black, version = sides(table)[1], table.summary()["version"]
    world.advance(5)
    world.clock.skip(stall)
    assert clocks(table.act(black, E5, version).ok())["black"] == 180 - charged


def test_stalls_add_up_and_each_is_given_back_once(world, table):
    white, black = sides(table)
    for _ in range(3):
        world.advance(2)
        world.clock.skip(0.5)
    table.act(black, E5).ok()
    world.advance(1)
    view = table.act(white, {"type": "move", "from": "d2", "to": "d4"}).ok()
    assert clocks(view) == {"white": 179, "black": 174}


def test_a_flag_that_falls_in_a_stall_waits_for_the_time_that_was_left(world, table):
    white, _ = sides(table)
    world.advance(179)
    updates(white)
    world.clock.skip(2)
    world.advance(0.999)
    assert updates(white) == []
    world.advance(0.001)
    assert [view["summary"]["result"]["reason"] for view in updates(white)] == ["timeout"]


def test_a_grace_that_ends_in_a_stall_leaves_time_to_come_back(world, room, table):
    black = sides(table)[1]
    black.leave_voice()
    world.advance(29)
    world.clock.skip(2)
    world.advance(0.5)
    black.join_voice(room)
    assert (table.result(), column(table, "connected")) == (None, [True, True])


def test_a_stall_that_is_an_outage_is_not_given_back_twice(world, table):
    black = sides(table)[1]
    world.advance(30)
    world.clock.skip(20)
    world.advance(0)
    assert clocks(table.act(black, E5).ok())["black"] == 180 - 30 + 10
