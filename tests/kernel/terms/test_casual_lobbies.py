import pytest

from tests.kernel.tables.readings import (
    CONFLICT,
    NO_PERMISSION,
    canceled,
    column,
    seconds_to_deadline,
    shorten_deadlines,
    updates,
)


@pytest.fixture
def table(room):
    """A lobby for four, with two people in it."""
    table = room.table()
    table.open(room.enter(), "relay", casual=True).ok()
    table.join(room.enter(), 3).ok()
    return table


def test_an_absent_players_position_is_kept_for_five_minutes(world, table):
    host, guest = table.players.values()
    host.leave_voice()
    world.advance(299)
    assert column(table, "connected", guest) == [False, True]
    world.advance(1)
    assert (column(table, "position", guest), table.summary(guest)["host"]) == ([3], guest.id)


def test_a_full_lobby_starts_once_every_person_is_connected(world, room, table):
    host, guest = table.players.values()
    host.leave_voice()
    guest.put(f"{table.path}/bots/2").ok()
    assert table.join(room.enter(), 4).ok()["summary"]["status"] == "lobby"
    world.advance(20)
    host.join_voice(room)
    assert updates(host)[-1]["summary"]["status"] == "playing"


def test_a_lobby_lasts_two_hours_while_a_person_is_connected(world, table):
    assert seconds_to_deadline(table) == 7200
    shorten_deadlines(table, 7190)
    world.advance(9)
    assert table.summary()["status"] == "lobby"
    world.advance(1)
    assert table.result() == canceled("abandoned")


def test_a_lobby_ends_when_its_last_person_has_been_away_for_five_minutes(world, room, table):
    for person in table.players.values():
        person.leave_voice()
    world.advance(300)
    assert table.result(room.owner) == canceled("abandoned")


def test_the_host_is_whoever_has_sat_longest(room, table):
    opener, guest = table.players.values()
    assert table.summary()["host"] == opener.id
    table.join(room.enter(), 2).ok()
    table.leave(opener).ok()
    assert table.join(opener, 1).ok()["summary"]["host"] == guest.id


def test_the_host_removes_a_guest_for_good(world, room, table):
    host, guest = table.players.values()
    assert guest.delete(f"{table.path}/players/1").refusal == NO_PERMISSION
    for position in (1, 2):
        assert host.delete(f"{table.path}/players/{position}").refusal == CONFLICT
    host.delete(f"{table.path}/players/3").ok(204)
    assert updates(guest)[-1]["viewer_position"] is None
    world.restart()
    guest.come_back(room)
    assert table.join(guest, 2).refusal == (*CONFLICT, "removed")
    room.table("T02").open(guest, "count").ok(201)


def test_nobody_is_removed_from_a_running_game_or_a_table_that_is_not_casual(room):
    running, plain = room.play("count", casual=True), room.table("T02")
    assert running.players[1].delete(f"{running.path}/players/3").refusal == CONFLICT
    plain.open(room.owner, "relay").ok()
    plain.join(room.enter(), 2).ok()
    assert room.owner.delete(f"{plain.path}/players/2").refusal == CONFLICT
