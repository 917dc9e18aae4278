import json

import pytest


@pytest.fixture
def config():
    return {"plugins": {"enabled": ["web", "chess"]}, "limits": {"scale": 1}}


def open_room(world, person, name="Chess"):
    body = json.dumps({"name": name}).encode()
    return world.request("POST", "/web/rooms", body, {"Authorization": person.credential})


def test_each_room_is_temporary_and_its_link_leads_to_no_other(world):
    ayse = world.person()
    first, second = (open_room(world, ayse).ok() for _ in range(2))
    code = ayse.post(f"/channels/{first['channel_id']}/invites").ok()["code"]
    bora = world.person("bora", invite_code=code)
    guild = {"id": first["guild_id"], "name": "Chess", "owner_id": ayse.id, "temporary": True}
    assert bora.get("/users/@me/guilds").ok() == [guild]
    assert bora.get(f"/channels/{second['channel_id']}").status == 403


@pytest.mark.parametrize("name", ["", " \u200b", "a\nb", "a" * 101])
def test_a_room_needs_a_name(world, name):
    assert open_room(world, world.person(), name).refusal == (400, "INVALID_FORM_BODY")


def test_an_account_opens_twenty_rooms_a_minute_and_keeps_no_more_than_that(world):
    ayse = world.person()
    assert [open_room(world, ayse).status for _ in range(21)] == [200] * 20 + [429]
    world.advance(60)
    open_room(world, ayse).ok()
    assert len(ayse.get("/users/@me/guilds").ok()) == 20
    assert len(world.host.guilds.search("Chess", None, 100)) == 20


def test_an_account_has_a_daily_quota_of_rooms(make_world, config):
    world = make_world(config | {"limits": {"scale": 0.05}})
    ayse = world.person()
    for _ in range(25):
        open_room(world, ayse).ok()
        world.advance(60)
    assert open_room(world, ayse).headers["x-ratelimit-bucket"] == "web:rooms:daily"
