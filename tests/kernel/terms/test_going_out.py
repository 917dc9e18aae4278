"""Games that put players out, and that carry on without those who leave."""

import pytest

from oyunhane.kernel import BankClock
from oyunhane.kernel.testing import Sandbox
from tests.kernel.tables.able_toys import KNOCK, Knockout, knockout
from tests.kernel.tables.readings import CONFLICT, replay_of, told, updates, violation
from tests.kernel.tables.toys import ADD

RESIGN = {"type": "resign"}


def out(table):
    return [player["position"] for player in table.summary()["players"] if player.get("out")]


def places(world, person):
    record = world.host.archive.get(replay_of(person)["replay"]["id"])
    return [player.place for player in record.players]


def test_a_turn_with_nobody_on_it_passes_by_running_out(world, room):
    table = knockout(room, 3)
    table.act(table.players[1], KNOCK).ok()
    assert table.act(table.players[3], ADD).refusal == violation("not_your_turn")
    world.advance(3)
    assert table.mover() is table.players[3]
    assert told(table) == [("out", 2), ("rested", None)]


def test_who_is_out_can_sit_elsewhere_or_leave_and_keeps_their_place(world, room):
    table = knockout(room, 4)
    first, second, third, fourth = table.players.values()
    table.act(first, KNOCK).ok()
    assert table.act(second, RESIGN).refusal == violation("not_your_turn")
    room.table("T02").open(second, "count").ok(201)
    world.advance(3)
    table.act(third, KNOCK).ok()
    table.leave(fourth).ok(204)
    assert table.leave(fourth).refusal == CONFLICT
    assert (out(table), table.result()) == ([2, 4], None)
    updates(fourth)
    world.advance(3)
    table.act(first, KNOCK).ok()
    assert (updates(second)[-1]["viewer_position"], updates(fourth)) == (2, [])
    assert places(world, fourth) == [1, 4, 2, 3]
    assert room.table("T03").open(second, "count").refusal == CONFLICT


def test_the_grace_of_a_player_who_goes_out_costs_nothing(world, room):
    table = knockout(room, 3, speed="slow")
    table.players[2].leave_voice()
    table.act(table.players[1], KNOCK).ok()
    world.advance(100)
    assert (out(table), table.result()) == ([2], None)


@pytest.mark.parametrize("reason", ["leave", "resign", "disconnect", "timeouts"])
def test_the_game_carries_on_without_a_player(world, room, reason):
    table = knockout(room, 3, speed="fast" if reason == "timeouts" else "slow")
    first, second, third = table.players.values()
    if reason == "leave":
        table.leave(first).ok()
    elif reason == "resign":
        table.act(first, RESIGN).ok()
    elif reason == "disconnect":
        first.leave_voice()
        world.advance(30)
    else:
        world.advance(5)
        table.act(second, ADD).ok()
        table.act(third, ADD).ok()
        world.advance(5)
    assert table.view(second)["events"][-1] == {
        "key": "out",
        "position": 1,
        "values": {"reason": reason},
    }
    assert table.act(second, KNOCK).ok()["summary"]["result"]["winners"] == [2]
    assert places(world, first) == [3, 1, 2]


def test_those_who_are_out_do_not_win_when_the_game_cannot_carry_on():
    class Strict(Knockout):
        def remove(self, state, position, rng):
            return None

    table = Sandbox(Strict, players=4)
    table.act(1, KNOCK)
    table.act(3, RESIGN)
    assert table.result == {"kind": "win", "winners": [1, 4], "reason": "resign"}


def test_a_fallen_flag_puts_one_player_out_and_nobodys_turn_costs_no_bank():
    class Banked(Knockout):
        clock = BankClock(10, 10, 10)

    table = Sandbox(Banked, players=4)
    table.act(1, KNOCK)
    table.advance(3 + 9)
    assert table.out == (2,)
    table.advance(1)
    assert (table.out, table.turn, table.result) == ((2, 3), (4,), None)


@pytest.mark.parametrize("casual", [False, True])
def test_bots_finish_the_game_of_a_person_who_is_out_and_gone(world, room, casual):
    table, person = room.table(), room.enter()
    table.open(person, "knockout", players=4, casual=casual).ok()
    for position in (2, 3, 4):
        person.put(f"{table.path}/bots/{position}").ok()
    table.act(person, RESIGN).ok()
    table.leave(person).ok()
    person.leave_voice()
    world.advance(10)
    assert places(world, person)[0] == 4


@pytest.mark.parametrize(("fields", "count"), [({}, 2), ({"players": 3}, 3)])
def test_the_test_kit_fills_a_table_of_any_player_count(room, fields, count):
    summary = room.play("knockout", **fields).summary()
    assert (summary["status"], len(summary["players"])) == ("playing", count)
