"""Restarts, stalls and a failing database."""

from contextlib import contextmanager

import peewee
import pytest

from oyunhane.kernel.store.models import OutageRow
from tests.kernel.tables.readings import (
    CONFLICT,
    E4,
    E5,
    NO_TABLE,
    canceled,
    column,
    forfeit,
    milliseconds,
    seats,
    seconds_left,
    sides,
    turn_order,
    updates,
)

UNAVAILABLE = (503, "SERVICE_UNAVAILABLE")


def restart(table, down, *returning):
    table.room.server.restart(down)
    for person in returning or table.players.values():
        person.come_back(table.room)


def white_has(table):
    """Seconds, as a client would show them."""
    view = table.view()["game_view"]
    used = table.room.server.clock.now() - milliseconds(view["turn_started_at"])
    return (view["clocks_ms"]["white"] - used) / 1000


@contextmanager
def failing(world, words):
    """The database refuses each statement that has these words."""
    database = world.storage.database
    execute = database.execute_sql

    def refuse(sql, *arguments):
        if words in sql:
            raise peewee.OperationalError("disk I/O error")
        return execute(sql, *arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "execute_sql", refuse)
        yield


def test_an_acknowledged_move_outlives_a_restart_after_the_deadline(room):
    table = room.play("chess", speed="fast")
    white, black = sides(table)
    table.act(white, E4).ok()
    restart(table, 3600)
    assert table.view()["game_view"]["last_move"] == "e2e4"
    view = table.act(black, E5).ok()
    assert view["game_view"]["clocks_ms"] == {"white": 180_000, "black": 180_000}


def test_a_turn_resumes_with_ten_seconds_more_and_still_runs_out_by_itself(world, room):
    table = room.play("okey", speed="fast")
    world.advance(9)
    restart(table, 100)
    first = table.players[1]
    updates(first)
    world.advance(6 + 10 - 0.001)
    assert updates(first) == []
    world.advance(0.001)
    assert [sum(map(len, view["game_view"]["discards"])) for view in updates(first)] == [1]


def test_timers_run_again_when_nobody_sends_anything(world, room):
    table = room.play("okey", speed="fast")
    following = turn_order(table)[1]
    world.restart(100)
    world.advance(25 + 4)
    assert (table.view()["game_view"]["turn"], seconds_left(table)) == (following, 11)


@pytest.mark.parametrize("down", [0, -60])
def test_ids_keep_rising_through_a_restart_whatever_the_clock_has_done(world, room, down):
    before = world.person("before")
    world.restart(down)
    assert int(world.person("after").id) > int(before.id)


def test_a_restart_is_one_version_step(world, room):
    table = room.play("chess")
    world.restart()
    world.advance(5)
    assert table.summary()["version"] == 2
    assert column(table, "connected") == [False, False]


@pytest.mark.parametrize(("used", "left"), [(0, 600), (4, 600), (25, 585)])
def test_a_bank_never_gains_more_than_its_turn_had_used(world, room, used, left):
    table = room.play("chess")
    world.advance(used)
    restart(table, 100)
    assert white_has(table) == left


def test_many_restarts_never_fill_a_bank_past_the_start_of_its_turn(world, room):
    table = room.play("chess")
    world.advance(15)
    for _ in range(3):
        restart(table, 50)
    assert white_has(table) == 600


@pytest.mark.parametrize(("gap", "steps", "left"), [(3, 0, 27), (3.001, 1, 40), (40, 1, 40)])
def test_a_stall_of_over_three_seconds_is_an_outage(world, room, gap, steps, left):
    table = room.play("okey")
    version = table.summary()["version"]
    world.clock.skip(gap)
    world.advance(0)
    assert (table.summary()["version"], seconds_left(table)) == (version + steps, left)
    assert column(table, "connected") == [True] * 4


def test_a_request_that_beats_the_heartbeat_after_a_stall_times_nobody_out(world, room):
    table = room.play("okey", speed="fast")
    order = turn_order(table)
    world.clock.skip(20)
    assert turn_order(table) == order
    assert column(table, "timeouts") == [0] * 4


def test_everyone_gets_a_full_grace_even_one_whose_grace_was_nearly_over(world, room):
    table = room.play("chess")
    table.players[3].leave_voice()
    world.advance(29)
    restart(table, 100, table.players[1])
    world.advance(29.999)
    assert table.result() is None
    world.advance(0.001)
    assert table.result() == forfeit(3, "disconnect")


def test_a_game_that_nobody_comes_back_to_is_abandoned(world, room):
    table = room.play("chess")
    world.restart(100)
    world.advance(30)
    assert table.result() == canceled("abandoned")


def test_returning_players_are_told_their_table_and_take_their_seats(world, room):
    table = room.play("chess", slot="T02")
    first, third = table.players.values()
    world.restart(100)
    place = {"guild_id": room.guild, "channel_id": room.channel, "slot": "T02"}
    assert third.connect()["table_game"] == place
    third.join_voice(room)
    first.come_back(room)
    assert seats(room, first, third) == ["seat_T02_1", "seat_T02_3"]
    assert room.table("T01").open(first).refusal == CONFLICT


def test_a_lobby_keeps_its_positions_for_a_grace(world, room):
    table = room.table()
    table.open(room.owner, "okey").ok()
    table.join(room.enter(), 2).ok()
    restart(table, 1000, room.owner)
    world.advance(29.999)
    assert column(table, "connected") == [True, False]
    world.advance(0.001)
    assert (table.summary()["status"], column(table, "position")) == ("lobby", [1])


def test_a_lobby_that_fills_during_a_grace_starts_with_that_grace_running(world, room):
    table = room.table()
    table.open(room.enter()).ok()
    restart(table, 10, room.owner)
    table.join(room.owner, 3).ok()
    world.advance(30)
    assert table.result() == forfeit(1, "disconnect")


def test_an_ended_table_is_left_as_it_was_and_goes_on_time(world, room):
    table = room.play("chess")
    table.leave(table.players[1]).ok()
    before = table.view()
    world.restart(299)
    assert table.view() == before
    world.advance(1)
    room.owner.come_back(room)
    assert table.watch(room.owner).refusal == NO_TABLE


@pytest.mark.parametrize("statement", ["UPDATE game_tables", "INSERT INTO history"])
def test_a_failed_commit_changes_nothing_and_tells_nobody(world, room, statement):
    table = room.play("chess")
    white, black = sides(table)
    before = table.view(white)
    updates(black)
    with failing(world, statement):
        assert table.act(white, E4).refusal == UNAVAILABLE
    assert (table.view(white), updates(black)) == (before, [])
    assert table.act(white, E4).ok()["summary"]["version"] == 2


def test_a_game_whose_record_cannot_be_written_has_not_ended(world, room):
    table = room.play("chess")
    first = table.players[1]
    with failing(world, '"finished_game_players"'):
        assert table.leave(first).refusal == UNAVAILABLE
    assert seats(room, first) == ["seat_T01_1"]
    restart(table, 0)
    assert table.result() is None
    assert room.table("T02").open(first).refusal == CONFLICT


def test_the_sweep_picks_up_a_timeout_whose_commit_failed(world, room):
    table = room.play("okey", speed="fast")
    world.advance(14)
    updates(table.players[1])
    with failing(world, "INSERT INTO history"):
        world.advance(2)
    assert updates(table.players[1]) == []
    world.advance(3)
    assert len(updates(table.players[1])) == 1
    assert sum(column(table, "timeouts")) == 1


def test_time_without_a_database_is_charged_to_nobody(world, room):
    table = room.play("okey", speed="fast")
    with failing(world, ""):
        world.advance(40)
    world.advance(1)
    assert (column(table, "timeouts"), seconds_left(table)) == ([0] * 4, 25)


def test_the_check_each_minute_marks_a_player_whose_leaving_was_missed(world, room):
    table = room.play("chess")
    with failing(world, "UPDATE game_tables"):
        table.players[3].leave_voice()
    world.advance(59.999)
    assert column(table, "connected") == [True, True]
    world.advance(0.001)
    assert column(table, "connected") == [True, False]
    world.advance(30)
    assert table.result() == forfeit(3, "disconnect")


def test_a_player_whose_return_was_missed_is_found_before_they_forfeit(world, room):
    table = room.play("chess")
    table.players[3].leave_voice()
    with failing(world, "UPDATE game_tables"):
        table.players[3].join_voice(room)
    world.advance(30)
    assert (table.result(), column(table, "connected")) == (None, [True, True])


def test_a_disk_with_room_for_a_heartbeat_but_not_a_move_is_downtime(world, room):
    table = room.play("chess", speed="fast")
    white, _ = sides(table)
    world.advance(20)
    with failing(world, "history"):
        assert table.act(white, E4).refusal == UNAVAILABLE
        world.advance(400)
        assert world.request("GET", "/healthz").status == 503
    world.advance(1)
    assert (table.result(), white_has(table)) == (None, 180 - 20 + 10)
    table.act(white, E4).ok()


@pytest.mark.embedded
def test_a_store_that_cannot_grow_charges_nobody(world, room):
    table, database = room.play("chess", speed="fast"), world.storage.database
    database.pragma("max_page_count", database.pragma("page_count"))
    while True:
        mover = table.mover()
        legal = table.legal(mover)
        if table.act(mover, legal["actions"][0], legal["version"]).status == 503:
            break
    world.advance(400)
    database.pragma("max_page_count", 2**30)
    world.advance(1)
    assert table.move()["summary"]["status"] == "playing"


def test_outages_are_forgotten_after_a_day_and_the_next_is_still_repaid(world, room):
    for _ in range(3):
        world.restart(86_400)
    world.advance(60)
    assert OutageRow.select().count(world.storage.database) == 1
    room.owner.come_back(room)
    table = room.play("okey", speed="fast")
    world.advance(9)
    restart(table, 100)
    assert seconds_left(table) == 6 + 10
