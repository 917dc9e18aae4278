"""`guest_days` deletes only the guests who have nothing to lose."""

import pytest

from tests.support.plugins import install_plugin  # noqa: F401

DAY = 86_400


@pytest.fixture
def valued(install_plugin):  # noqa: F811
    valued = set()
    install_plugin("keeper", keeps_guest=lambda user: user.id in valued)
    return valued


@pytest.fixture
def config(valued):
    return {"server": {"guest_days": 90}, "plugins": {"enabled": ["chess", "keeper"]}}


def remaining(world, *people):
    return [world.host.accounts.get(person.id) is not None for person in people]


def test_whoever_has_something_to_lose_stays(world, room, valued):
    idle, verified, moderator, prized, alone = (room.enter() for _ in range(5))
    world.admin.patch(f"/admin/users/{verified.id}", {"verified": True}).ok()
    room.give_role(moderator, 2)
    valued.add(prized.id)
    table = room.play("chess")
    table.leave(table.players[1]).ok()
    against_a_bot = room.table("T02")
    against_a_bot.open(alone, "chess").ok()
    alone.put(f"{against_a_bot.path}/bots/3").ok()
    against_a_bot.leave(alone).ok()
    world.restart()

    world.serve_idly(45 * DAY)  # The records of the games are pruned by now.
    world.serve_idly(50 * DAY)

    assert remaining(world, idle, alone) == [False, False]
    assert all(remaining(world, verified, moderator, prized, *table.players.values()))


def test_nobody_goes_while_a_plugin_that_may_value_them_is_left_out(make_world):
    world = make_world({"server": {"guest_days": 90}, "plugins": {"enabled": ["admin"]}})
    idle = world.person()
    world.restart(config={"plugins": {"enabled": []}})
    world.serve_idly(100 * DAY)
    assert remaining(world, idle) == [True]
    world.restart(config={"plugins": {"enabled": ["admin"]}})
    world.serve_idly(DAY)
    assert remaining(world, idle) == [False]


def test_a_game_that_is_still_on_record_keeps_its_guests(world, room):
    table = room.play("chess")
    table.leave(table.players[1]).ok()
    world.restart(config={"tables": {"history_days": 1000}})
    world.serve_idly(95 * DAY)
    assert remaining(world, room.owner, *table.players.values()) == [False, True, True]


def test_a_guest_goes_once_their_reason_to_stay_has(world, valued):
    ayse = world.person()
    valued.add(ayse.id)
    world.serve_idly(95 * DAY)
    valued.clear()
    world.serve_idly(89 * DAY)
    assert remaining(world, ayse) == [True]
    world.serve_idly(2 * DAY)
    assert remaining(world, ayse) == [False]


def test_downtime_does_not_count(world):
    ayse = world.person()
    world.serve_idly(60 * DAY)
    world.restart(down=100 * DAY)
    world.serve_idly(29 * DAY)
    assert remaining(world, ayse) == [True]
    world.serve_idly(2 * DAY)
    assert remaining(world, ayse) == [False]
