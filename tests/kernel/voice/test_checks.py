"""What every table route checks, in which order, and its rate bucket."""

import pytest

from oyunhane.kernel.testing.clients import Caller
from tests.kernel.tables.readings import (
    CONNECT,
    NO_PERMISSION,
    NO_TABLE,
    NOT_IN_VOICE,
    SWITCHED_OFF,
    TICK,
    VIEW_CHANNEL,
    deny,
    switch,
)

ROUTES = {
    "list": ("GET", ""),
    "get": ("GET", "/{slot}"),
    "legal": ("GET", "/{slot}/actions"),
    "open": ("POST", "/{slot}"),
    "join": ("PUT", "/{slot}/players/@me"),
    "leave": ("DELETE", "/{slot}/players/@me"),
    "act": ("POST", "/{slot}/actions"),
    "watch": ("PUT", "/{slot}/spectators/@me"),
    "unwatch": ("DELETE", "/{slot}/spectators/@me"),
    "seat_bot": ("PUT", "/{slot}/bots/3"),
    "remove_bot": ("DELETE", "/{slot}/bots/3"),
}
NEED_VOICE = {"list", "get", "legal", "open", "join", "watch"}


def call(caller, route, channel, connection="none", slot="T01", **fields):
    """Unknown fields are ignored, so one body serves every route."""
    method, path = ROUTES[route]
    body = {"game": "chess", "speed": "fast", "position": 3, "version": 0, "action": TICK}
    body |= {"connection_id": connection, **fields}
    target = f"/channels/{channel}/table-games{path.format(slot=slot)}?connection_id={connection}"
    return caller.call(method, target, None if method in ("GET", "DELETE") else body)


def refusals(caller, channel, routes=ROUTES, **options):
    return {call(caller, route, channel, **options).refusal for route in routes}


@pytest.mark.parametrize(
    ("credential", "refusal"),
    [
        (None, (401, "UNAUTHORIZED")),
        ("flx_" + "a" * 36, (401, "UNAUTHORIZED")),
        ("Admin the-admin-key-of-tests", (401, "UNAUTHORIZED")),
        ("Bot abc", (403, "ACCESS_DENIED")),
        ("Bearer abc", (403, "ACCESS_DENIED")),
    ],
)
def test_the_credential_is_checked_first(world, credential, refusal):
    switch(world, games_enabled=False).ok()
    assert refusals(Caller(world, credential), "not-an-id") == {refusal}


def test_then_validation_the_switch_access_and_the_channels_type(world, room):
    text = room.owner.post(f"/guilds/{room.guild}/channels", {"name": "t", "type": 0}).ok()["id"]
    outsider, blind = world.person(), room.member()
    deny(room, blind, VIEW_CHANNEL)

    switch(world, games_enabled=False).ok()
    assert {call(outsider, route, "not-an-id").fault for route in ROUTES} == {"channel_id"}
    assert refusals(outsider, "123") == {SWITCHED_OFF}
    switch(world, games_enabled=True).ok()
    assert refusals(outsider, "123") == {(404, "UNKNOWN_CHANNEL")}
    assert refusals(outsider, text) == refusals(blind, room.channel) == {NO_PERMISSION}
    assert refusals(room.owner, text) == {(400, "INVALID_CHANNEL_TYPE")}


def test_connect_is_needed_only_to_open_join_watch_list_and_read(room):
    member = room.member()
    deny(room, member, CONNECT)
    assert refusals(member, room.channel, NEED_VOICE) == {NO_PERMISSION}
    assert refusals(member, room.channel, ROUTES.keys() - NEED_VOICE) == {NO_TABLE, (204,)}


def test_the_connection_must_be_the_callers_own_and_in_this_channel(world, room):
    room.play("chess")
    caller, elsewhere = room.enter(), world.room(beside=room)
    left = caller.connection
    caller.leave_voice()
    caller.join_voice(elsewhere)
    away = caller.connection
    caller.join_voice(room)
    for connection in ("made-up", left, away, room.owner.connection):
        assert refusals(caller, room.channel, NEED_VOICE, connection=connection) == {NOT_IN_VOICE}


def test_a_slot_with_no_table_is_unknown(room):
    routes = ROUTES.keys() - {"list", "open", "unwatch"}
    for slot in ("T01", "T99"):
        found = refusals(
            room.owner, room.channel, routes, connection=room.owner.connection, slot=slot
        )
        assert found == {NO_TABLE}


def test_malformed_values_are_named_before_the_switch_is_checked(world):
    person = world.person()
    switch(world, games_enabled=False).ok()
    for route, fields, path in [
        *(("get", {"slot": slot}, "slot") for slot in ("T1", "t01", "T001", "T01%0A")),
        *((route, {"connection": ""}, "connection_id") for route in NEED_VOICE),
        *((route, {"connection": "c" * 65}, "connection_id") for route in NEED_VOICE),
        ("open", {"game": "poker"}, "game"),
        ("open", {"game": "tavla"}, "game"),
        ("open", {"speed": "blitz"}, "speed"),
        ("open", {"ranked": "yes"}, "ranked"),
        *(("join", {"position": bad}, "position") for bad in (0, 5, "3", 1.5, True, 10**30)),
        *(("act", {"version": bad}, "version") for bad in ("1", 1.5, 10**30)),
        ("act", {"version": None, "action": {"type": "resign"}}, "version"),
        *(("act", {"action": bad}, "action") for bad in (None, "tick", [])),
        *(("act", {"action": {"type": bad}}, "action.type") for bad in ("", "x" * 33, 7, None)),
        ("act", {"action": {}}, "action.type"),
    ]:
        assert call(person, route, "123", **fields).fault == path, (route, fields)
    for position in ("0", "5", "x"):
        for send in (person.put, person.delete):
            assert send(f"/channels/123/table-games/T01/bots/{position}").fault == "position"


@pytest.mark.parametrize(
    ("name", "requests", "seconds", "routes"),
    [
        ("read::channel_id", 60, 10, ["list", "get", "legal"]),
        ("create::channel_id", 5, 60, ["open"]),
        ("seat::channel_id::slot", 10, 30, ["join", "leave", "seat_bot", "remove_bot"]),
        ("action::channel_id::slot", 30, 10, ["act"]),
        ("spectate::channel_id", 10, 60, ["watch", "unwatch"]),
    ],
)
def test_each_bucket_is_shared_by_its_routes_and_refills_evenly(
    make_world, name, requests, seconds, routes
):
    world = make_world({"limits": {"scale": 1}})
    person, other, route = world.person(), world.person("other"), routes[-1]
    for number in range(requests):
        headers = call(person, routes[number % len(routes)], "123").headers
        assert headers["x-ratelimit-bucket"] == f"table_game:{name}"
        assert headers["x-ratelimit-limit"] == str(requests)
        assert headers["x-ratelimit-remaining"] == str(requests - number - 1)

    refused = call(person, route, "123", connection="")
    assert (refused.refusal, refused.json["global"]) == ((429, "RATE_LIMITED"), False)
    assert refused.json["retry_after"] == pytest.approx(seconds / requests, abs=0.001)
    assert refused.headers["x-ratelimit-remaining"] == "0"
    assert int(refused.headers["retry-after"]) >= refused.json["retry_after"]

    assert call(other, route, "123").status == call(person, route, "124").status == 404
    assert call(person, route, "123", slot="T02").status == (404 if "slot" in name else 429)
    world.advance(refused.json["retry_after"])
    assert [call(person, route, "123").status for _ in range(2)] == [404, 429]


def test_made_up_channels_do_not_multiply_buckets(make_world):
    person = make_world({"limits": {"scale": 1}}).person()
    last = [call(person, "open", str(channel)) for channel in range(1, 302)][-1]
    assert (last.status, last.headers["x-ratelimit-bucket"]) == (429, "account")
