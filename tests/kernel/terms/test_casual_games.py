"""Stand-ins, long graces and pauses."""

import pytest

from tests.kernel.tables.able_toys import KNOCK, knockout
from tests.kernel.tables.readings import (
    CONFLICT,
    canceled,
    column,
    forfeit,
    replay_of,
    seconds_left,
    seconds_to_deadline,
    shorten_deadlines,
    told,
    violation,
)
from tests.kernel.tables.toys import ADD


@pytest.fixture
def four(room):
    return room.play("relay", casual=True, speed="slow", options={"goal": 6})


def stand_ins(table):
    return [player["position"] for player in table.summary()["players"] if player.get("automatic")]


def total(table):
    return table.view()["game_view"]["total"]


def all_leave_voice(table):
    for person in table.players.values():
        person.leave_voice()


def test_a_bot_stands_in_when_a_grace_ends_until_the_player_is_back_in_voice(world, room, four):
    four.players[1].leave_voice()
    world.advance(29.9)
    assert stand_ins(four) == []
    world.advance(1)
    assert (stand_ins(four), total(four), four.result()) == ([1], 1, None)
    four.players[1].join_voice(room)
    assert (stand_ins(four), column(four, "connected")) == ([], [True] * 4)
    assert told(four)[1:] == [("stand_in", 1), ("added", 1), ("returned", 1)]


@pytest.mark.parametrize("way", ["move", "refused move", "stale move", "sit"])
def test_a_bot_stands_in_after_a_second_timeout_until_the_player_acts(world, room, way):
    table = room.play("relay", casual=True, speed="fast")
    idle = table.players[1]
    for expected in ([], [1]):
        world.advance(5)
        assert stand_ins(table) == expected
        for _ in range(3):
            table.move()
    table.act(idle, {"type": "tick"}).ok()
    assert (stand_ins(table), table.join(idle, 2).refusal) == ([1], CONFLICT)
    if way == "move":
        table.act(idle, ADD).ok()
    elif way == "refused move":
        world.advance(1)
        assert table.act(idle, ADD).refusal == violation("not_your_turn")
    elif way == "stale move":
        assert table.act(idle, ADD, 0).refusal == CONFLICT
    else:
        table.join(idle, 1).ok()
    assert (stand_ins(table), column(table, "timeouts")[0]) == ([], 0)


def test_who_takes_their_seat_back_from_outside_voice_has_a_fresh_grace(world, four):
    four.players[2].leave_voice()
    world.advance(30)
    four.act(four.players[2], ADD)
    world.advance(29)
    assert stand_ins(four) == []
    world.advance(1)
    assert stand_ins(four) == [2]


def test_a_leavers_position_is_a_bots_for_good_and_their_record_is_a_loss(world, room, four):
    leaver = four.players.pop(2)
    four.leave(leaver).ok(204)
    assert four.summary()["players"][1]["bot"]
    assert four.join(leaver, 2).refusal == CONFLICT
    room.table("T02").open(leaver, "count").ok(201)
    while not four.result():
        four.move()
        world.advance(1)
    replay = replay_of(leaver)["replay"]
    assert (replay["result"]["winners"], replay["players"][1]["replaced"]) == ([2], True)
    recorded = world.host.archive.get(replay["id"]).players[1]
    assert (recorded.id, recorded.bot, recorded.place) == (leaver.id, False, 4)


def test_a_leavers_record_is_a_loss_even_if_the_game_is_later_abandoned(world, four):
    for person in four.players.values():
        four.leave(person).ok()
    (record,) = world.host.archive.of_player(four.players[1].id, None, 1)
    assert [player.place for player in record.players] == [4, 4, 4, None]


def test_a_game_is_not_listed_for_a_leaver_whose_account_is_deleted(world, four):
    leaver = four.players.pop(2)
    four.leave(leaver).ok()
    leaver.post("/users/@me/delete", {}).ok()
    four.act(four.players[1], {"type": "resign"}).ok()
    assert world.host.archive.of_player(leaver.id, None, 1) == []


def test_a_player_who_can_no_longer_come_back_is_freed_within_a_minute(world, room, four):
    kicked = four.players[2]
    room.owner.delete(f"/guilds/{room.guild}/members/{kicked.id}").ok()
    world.advance(60)
    assert four.summary()["players"][1]["bot"]
    assert kicked.connect()["table_game"] is None


def test_the_table_is_abandoned_when_its_last_person_leaves(room, four):
    for person in four.players.values():
        assert four.result(room.owner) is None
        four.leave(person).ok()
    assert four.result(room.owner) == canceled("abandoned")


def test_one_of_two_has_five_minutes_in_which_their_turns_do_not_count(world, room):
    table = room.play("count", casual=True)
    table.players[1].leave_voice()
    for _ in range(14):
        world.advance(20)
        table.act(table.players[3], ADD).ok()
    assert (total(table), column(table, "timeouts")) == (28, [0, 0])
    world.advance(20)
    assert table.result() == forfeit(1, "disconnect")


def test_one_of_two_who_is_there_still_loses_by_timeouts_or_by_leaving(world, room):
    idle, left = (room.play("count", slot=slot, casual=True) for slot in ("T01", "T02"))
    left.leave(left.players[3]).ok()
    world.advance(60)
    assert (idle.result(), left.result()) == (forfeit(1, "timeouts"), forfeit(3, "leave"))


def test_an_absent_players_bank_runs(world, room):
    table = room.play("duel", casual=True, speed="fast")
    table.players[1].leave_voice()
    world.advance(60)
    assert table.result()["reason"] == "timeout"


@pytest.mark.parametrize("restart", [False, True])
def test_clocks_and_graces_stop_while_nobody_is_connected(world, room, four, restart):
    world.advance(100)
    all_leave_voice(four)
    world.advance(100)
    if restart:
        world.restart(down=3600)
    world.advance(100)
    assert (four.summary()["paused"], stand_ins(four), total(four)) == (True, [], 0)
    four.players[3].come_back(room)
    assert ("paused" in four.summary(), seconds_left(four)) == (False, 900)
    assert told(four)[1:] == [("paused", None), ("resumed", None)]
    world.advance(29)
    assert stand_ins(four) == []
    world.advance(1)
    assert stand_ins(four) == [1, 2, 4]


def test_a_pause_costs_no_bank_and_stops_a_bot(world, room):
    table, person = room.table(), room.enter()
    table.open(person, "duel", "fast", casual=True).ok()
    person.put(f"{table.path}/bots/3").ok()
    world.advance(10)
    person.leave_voice()
    world.advance(100)
    table.act(person, ADD).ok()
    world.advance(100)
    assert total(table) == 1
    person.join_voice(room)
    world.advance(0.4)
    assert table.view()["game_view"]["clocks_ms"] == {"1": 50_000, "3": 59_600}


def test_a_pause_ends_the_game_after_30_minutes(world, four):
    all_leave_voice(four)
    assert seconds_to_deadline(four) == 1800
    shorten_deadlines(four, 1790)
    world.advance(9)
    assert four.result() is None
    world.advance(1)
    assert (four.result(), "paused" in four.summary()) == (canceled("abandoned"), False)


def test_a_restart_pauses_a_game_until_someone_is_back(world, room, four):
    world.restart(down=60)
    world.advance(120)
    assert four.summary()["paused"]
    four.players[1].come_back(room)
    assert four.move()["summary"]["status"] == "playing"


def test_a_game_pauses_when_its_last_connected_person_leaves_or_goes_out(room):
    for slot, go in (("T02", "leave"), ("T01", "out")):
        table = (
            room.play("relay", slot=slot, casual=True)
            if go == "leave"
            else knockout(room, 4, casual=True)
        )
        stayer = table.players.pop(2)
        all_leave_voice(table)
        (table.leave(stayer) if go == "leave" else table.act(table.players[1], KNOCK)).ok()
        assert table.summary()["paused"]
