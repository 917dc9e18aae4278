"""The grace of a player who is out of voice."""

import pytest

from tests.kernel.tables.readings import canceled, column, forfeit, seats, updates


@pytest.fixture
def table(room):
    return room.play("chess")


def test_a_player_who_stays_out_for_thirty_seconds_forfeits(world, table):
    stayer, leaver = table.players.values()
    updates(stayer)
    leaver.leave_voice()
    (view,) = updates(stayer)
    assert [player["connected"] for player in view["summary"]["players"]] == [True, False]
    assert view["summary"]["version"] == 2
    world.advance(29.999)
    assert updates(stayer) == []
    world.advance(0.001)
    for person in (stayer, leaver):
        assert updates(person)[-1]["summary"]["result"] == forfeit(3, "disconnect")


def test_coming_back_clears_the_mark_and_a_later_absence_has_its_own_grace(world, room, table):
    leaver = table.players[3]
    for _ in range(2):
        leaver.leave_voice()
        world.advance(29.999)
        leaver.join_voice(room)
        assert column(table, "connected") == [True, True]
    world.advance(31)
    assert (table.result(), seats(room, leaver)) == (None, ["seat_T01_3"])


def test_another_connection_in_the_channel_keeps_a_player_connected(world, room, table):
    player = table.players[1]
    player.come_back(room)
    player.sockets[0].close()
    assert table.summary()["version"] == 1
    player.ask_voice(world.room(beside=room), connection_id=player.connection)
    assert column(table, "connected") == [False, True]


def test_an_absent_player_can_still_move(table):
    mover = table.mover()
    mover.leave_voice()
    assert table.move()["game_view"]["last_move"]


@pytest.mark.parametrize(
    ("apart", "result"),
    [(0, canceled("abandoned")), (5, canceled("abandoned")), (5.001, forfeit(3, "disconnect"))],
)
def test_nobody_forfeits_if_all_left_within_five_seconds(world, table, apart, result):
    table.players[3].leave_voice()
    world.advance(apart)
    table.players[1].leave_voice()
    world.advance(30 - apart)
    assert table.result() == result


@pytest.mark.parametrize(
    ("leavers", "apart"), [((3, 1, 2), 0), ((3, 1, 2), 1), ((3, 1, 2, 4), 2)], ids=str
)
def test_otherwise_the_first_who_left_forfeits(world, room, leavers, apart):
    table = room.play("okey", speed="slow")
    for position in leavers:
        table.players[position].leave_voice()
        world.advance(apart)
    world.advance(30)
    assert table.result() == forfeit(3, "disconnect")


def test_when_the_first_comes_back_the_next_forfeits_at_their_own_time(world, room, table):
    first, second = table.players.values()
    first.leave_voice()
    world.advance(2)
    second.leave_voice()
    first.join_voice(room)
    world.advance(29.999)
    assert table.result() is None
    world.advance(0.001)
    assert table.result() == forfeit(3, "disconnect")


def test_a_dropped_socket_has_ten_seconds_before_the_grace_begins(world, table):
    table.players[3].socket.drop()
    world.advance(9.999)
    assert column(table, "connected") == [True, True]
    world.advance(30)
    assert (column(table, "connected"), table.result()) == ([True, False], None)
    world.advance(0.001)
    assert table.result() == forfeit(3, "disconnect")


def test_a_game_that_ends_during_a_grace_keeps_its_result(world, table):
    table.players[3].leave_voice()
    table.leave(table.players[1]).ok()
    ended = table.summary()
    world.advance(61)
    assert table.summary() == ended


def test_a_deleted_account_forfeits_like_anyone_absent(world, table):
    world.admin.delete(f"/admin/users/{table.players[3].id}").ok()
    world.advance(30)
    assert table.result() == forfeit(3, "disconnect")
