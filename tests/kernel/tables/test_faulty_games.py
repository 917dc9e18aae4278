"""A game that raises costs its own table, and nothing else."""

import pytest

from oyunhane.kernel import RuleViolation
from tests.kernel.tables.readings import TICK, canceled, seconds_left, switch, updates
from tests.kernel.tables.toys import ADD, Count

FAILED = (500, "INTERNAL_SERVER_ERROR")


class Faulty(Count):
    pass


@pytest.fixture
def world(world_with):
    return world_with(Faulty)


@pytest.fixture
def table(room):
    return room.play("count", speed="fast")


@pytest.fixture
def break_game(monkeypatch):
    def raise_in(method, error=ZeroDivisionError):
        def broken(*_):
            raise error("secret")

        monkeypatch.setattr(Faulty, method, broken)

    return raise_in


@pytest.mark.parametrize("method", ["apply", "result", "turn", "view"])
def test_a_move_that_raises_is_a_logged_500_and_changes_nothing(
    table, break_game, monkeypatch, caplog, method
):
    first, before = table.players[1], table.view()
    updates(first)
    break_game(method)
    refused = table.act(first, ADD, before["summary"]["version"])
    assert refused.refusal == FAILED
    assert b"secret" not in refused.body
    assert "ZeroDivisionError" in caplog.text
    monkeypatch.setattr(Faulty, method, getattr(Count, method))
    assert table.view() == before
    assert updates(first) == []


def test_over_the_socket_it_is_an_error_dispatch_and_the_socket_stays(room, table, break_game):
    socket = table.players[1].socket
    break_game("apply")
    move = {"channel_id": room.channel, "slot": "T01", "version": 1, "action": ADD, "nonce": "n"}
    socket.send({"op": 40, "d": move})
    error = socket.event("TABLE_GAME_ERROR")
    assert (error["nonce"], error["status"], error["code"]) == ("n", *FAILED)
    assert socket.open


def test_a_deal_that_raises_leaves_the_lobby_and_the_joiner_free(room, break_game):
    table, joiner = room.table(), room.enter()
    table.open(room.owner, "count").ok()
    break_game("start")
    assert table.join(joiner, 3).refusal == FAILED
    assert (table.summary()["status"], table.summary()["version"]) == ("lobby", 0)
    room.table("T02").open(joiner).ok(201)


def test_a_timeout_move_that_keeps_raising_abandons_only_its_table(world, room, table, break_game):
    other = room.play("chess", slot="T02")
    break_game("expire")
    world.advance(15)
    assert table.result() == canceled("abandoned")
    assert other.move()["summary"]["version"] == 2
    room.table("T03").open(table.players[1]).ok(201)


def test_a_timeout_move_that_raises_once_is_tried_again(world, table, break_game, monkeypatch):
    break_game("expire")
    world.advance(5)
    monkeypatch.setattr(Faulty, "expire", Count.expire)
    world.advance(2)
    assert updates(table.players[1])[-1]["game_view"]["total"] == 1


def test_a_timeout_move_that_stays_on_its_turn_abandons_the_table(world, table, monkeypatch):
    monkeypatch.setattr(Faulty, "expire", lambda self, state, rng: state)
    world.advance(15)
    assert table.result() == canceled("abandoned")


def test_a_timeout_move_that_breaks_the_rules_is_not_blamed_on_a_reader(world, table, break_game):
    break_game("expire", RuleViolation)
    world.advance(5)
    assert table.act(table.players[3], TICK, 0).refusal == FAILED
    assert table.players[3].get(table.path).status != 400


@pytest.mark.parametrize("error", [ZeroDivisionError, RuleViolation])
def test_a_bot_that_keeps_raising_abandons_its_table(world, room, break_game, error):
    table = room.table()
    table.open(room.owner, "count", "slow").ok()
    room.owner.put(f"{table.path}/bots/3").ok()
    break_game("bot", error)
    table.move()
    world.advance(10)
    assert table.result() == canceled("abandoned")


def test_a_view_that_always_raises_ends_the_table_with_no_view(world, table, break_game):
    break_game("view")
    world.advance(15)
    assert table.result() == canceled("abandoned")
    assert table.view()["game_view"] is None


def test_the_rooms_list_outlives_one_faulty_table(world, room, table, break_game):
    room.play("chess", slot="T02")
    break_game("expire")
    world.advance(5)
    listed = room.owner.get(f"{room.path}/table-games?connection_id={room.owner.connection}")
    assert [summary["slot"] for summary in listed.ok()["tables"]] == ["T01", "T02"]


def test_switching_games_off_ends_every_table_past_a_faulty_one(world, room, table, break_game):
    other = room.play("chess", slot="T02")
    break_game("view")
    switch(world, games_enabled=False).ok()
    for ended in (table, other):
        assert updates(ended.players[1])[-1]["summary"]["result"] == canceled("disabled")


def test_a_player_of_a_faulty_table_can_be_kicked(room, table, break_game):
    kicked = table.players[1]
    break_game("view")
    room.owner.delete(f"/guilds/{room.guild}/members/{kicked.id}").ok(204)
    assert kicked.socket.event("GUILD_DELETE") == {"id": room.guild}


def test_leaving_needs_no_game_code(room, table, break_game):
    break_game("view")
    table.leave(table.players[1]).ok(204)
    room.table("T02").open(table.players[1]).ok(201)


def test_a_listener_that_raises_fails_no_move(world_with):
    failed = []
    hooks = {"move_played": lambda: 1 / 0, "plugin_failed": lambda name: failed.append(name)}
    table = world_with(Count, **hooks).room().play("count")
    assert table.move()["game_view"]["total"] == 1
    assert seconds_left(table) == 20
    assert failed == ["count"]
