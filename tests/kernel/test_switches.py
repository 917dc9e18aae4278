"""The switches, the rollout, and the Admin API that sets them."""

import pytest

from oyunhane.kernel.testing.clients import Caller
from tests.kernel.tables.readings import SWITCHED_OFF, canceled, seats, switch, updates
from tests.support.plugins import install_plugin  # noqa: F401

INSTANCE, LIMITS = "/admin/instance/config", "/admin/limit-config"


def assignment(person):
    return person.get("/experiments").ok()["assignments"]["voice_room"]


def ranked_rules(value):
    rule = {"id": "default", "limits": {"feature_table_game_ranked": value}}
    return {"limit_config": {"rules": [rule]}}


def test_everything_starts_switched_off(world):
    world.config.pop("features")
    world.kill()
    world.start()
    assert assignment(world.person()) == {"rooms": False, "games": False}
    assert world.admin.get(LIMITS).ok() == ranked_rules(0)
    assert world.admin.get(INSTANCE).ok() == {
        "voice_room": {
            "rooms_enabled": False,
            "games_enabled": False,
            "games_rollout_percent": 100,
            "default_room_theme": "kahvehane",
        }
    }


def test_games_need_rooms_and_the_assignment_has_an_etag(world):
    person = world.person()
    first = person.get("/experiments")
    assert first.json.keys() == {"poll_interval_seconds", "poll_jitter_percent", "assignments"}
    assert assignment(person) == {"rooms": True, "games": True}
    held = {"If-None-Match": first.headers["etag"]}
    assert person.get("/experiments", held).status == 304
    assert switch(world, rooms_enabled=False).ok()["voice_room"]["games_enabled"] is True
    assert person.get("/experiments", held).status == 200
    assert assignment(person) == {"rooms": False, "games": False}


@pytest.mark.parametrize(
    "off", [{"games_enabled": False}, {"rooms_enabled": False}, {"games_rollout_percent": 0}]
)
def test_switching_off_ends_every_open_table_at_once(world, room, off):
    game, lobby, watcher = room.play("chess"), room.table("T02"), room.enter()
    over = room.play("chess", slot="T03")
    over.leave(over.players[1]).ok()
    lobby.open(room.owner).ok()
    game.watch(watcher).ok()
    switch(world, **off).ok()
    for person in (*game.players.values(), watcher, room.owner):
        assert updates(person)[-1]["summary"]["result"] == canceled("disabled")
    assert room.owner.get(lobby.path).refusal == SWITCHED_OFF
    assert seats(room, room.owner)[0].startswith("seat_A")
    switch(world, games_enabled=True, rooms_enabled=True, games_rollout_percent=100).ok()
    assert over.result()["reason"] == "leave"
    lobby.open(room.owner).ok(201)


def test_starting_with_games_off_in_the_config_ends_open_tables(world, room):
    room.play("chess")
    world.restart(config={"features": {"games": False}})
    (table,) = world.admin.get("/admin/tables").ok()["tables"]
    assert table["result"] == canceled("disabled")


def test_the_rollout_picks_a_stable_and_growing_share_of_accounts(world):
    people = [world.person(f"p{number}") for number in range(60)]

    def reached(percent):
        switch(world, games_rollout_percent=percent).ok()
        return {person for person in people if assignment(person)["games"]}

    half = reached(50)
    assert 15 <= len(half) <= 45
    assert set() == reached(0) < reached(20) < half < reached(100) == set(people)
    world.restart()
    assert reached(50) == half


def test_a_table_ends_when_the_rollout_no_longer_reaches_one_of_its_players(world, room):
    people = [room.enter() for _ in range(16)]
    switch(world, games_rollout_percent=50).ok()
    *_, outside = inside = sorted(people, key=lambda person: not assignment(person)["games"])
    switch(world, games_rollout_percent=100).ok()
    kept, mixed = room.play("chess", inside[:2]), room.play("chess", [inside[2], outside], "T02")
    bots = room.table("T03")
    bots.open(inside[3], "okey").ok()
    for position in (2, 3, 4):
        inside[3].put(f"{bots.path}/bots/{position}").ok()
    switch(world, games_rollout_percent=50).ok()
    assert [table.result() for table in (kept, bots, mixed)] == [None, None, canceled("disabled")]
    assert outside.get(mixed.path).refusal == SWITCHED_OFF


def test_what_an_admin_set_persists_and_outranks_the_config(world):
    switch(world, games_enabled=False, default_room_theme="oyun-odasi").ok()
    world.admin.put(LIMITS, ranked_rules(0)).ok()
    world.restart(config={"features": {"rooms": False}})
    values = world.admin.get(INSTANCE).ok()["voice_room"]
    assert list(values.values()) == [False, False, 100, "oyun-odasi"]
    assert world.admin.get(LIMITS).ok() == ranked_rules(0)


def test_a_bad_value_is_named_and_none_of_its_request_is_kept(world):
    before = world.admin.get(INSTANCE).ok()
    for name, value in [
        ("games_rollout_percent", 101),
        ("games_rollout_percent", -1),
        ("games_enabled", None),
        ("default_room_theme", "disco"),
    ]:
        assert switch(world, rooms_enabled=False, **{name: value}).fault == f"voice_room.{name}"
    fault = world.admin.put(LIMITS, ranked_rules(2)).fault
    assert fault == "limit_config.rules.0.limits.feature_table_game_ranked"
    assert world.admin.get(INSTANCE).ok() == before


def test_the_limit_key_switches_ranked_tables_which_take_no_bots(install_plugin, make_world):  # noqa: F811
    install_plugin("referee", check_ranked_seat=lambda: True)
    world = make_world({"plugins": {"enabled": ["chess", "referee"]}})
    room = world.room()
    table, owner = room.table(), room.owner
    assert world.admin.put(LIMITS, ranked_rules(0)).ok() == ranked_rules(0)
    assert table.open(owner, ranked=True).refusal == SWITCHED_OFF
    assert owner.get("/table-games/games").ok()["ranked"] is False
    world.admin.put(LIMITS, ranked_rules(1)).ok()
    assert table.open(owner, ranked=True).ok(201)["summary"]["ranked"] is True
    assert owner.put(f"{table.path}/bots/3").status == 409


def test_only_the_admin_key_opens_the_admin_api(world):
    routes = [("GET", INSTANCE), ("PATCH", INSTANCE), ("GET", LIMITS), ("PUT", LIMITS)]

    def statuses(caller):
        return {caller.call(*route).status for route in (*routes, ("GET", "/admin/tables"))}

    for caller in (world.stranger, world.person(), Caller(world, "Admin wrong")):
        assert statuses(caller) == {401}
    world.restart(config={"server": {"admin_key": ""}})
    assert statuses(world.admin) == statuses(Caller(world, "Admin ")) == {401}


def test_an_admin_sees_summaries_and_no_game(world, room):
    table = room.play("okey")
    place = {"guild_id": room.guild, "channel_id": room.channel}
    assert world.admin.get("/admin/tables").ok() == {"tables": [table.summary() | place]}
