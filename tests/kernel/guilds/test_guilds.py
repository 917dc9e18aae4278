"""Guilds, their channels, members and bans."""

import re

import pytest

from oyunhane.kernel.store.models import MemberRow
from tests.kernel.guilds.masks import (
    ADMINISTRATOR,
    BAN_MEMBERS,
    FORBIDDEN,
    KICK_MEMBERS,
    MOVE_MEMBERS,
)


def member_ids(room, query=""):
    members = room.owner.get(f"/guilds/{room.guild}/members{query}").ok()
    return [member["user"]["id"] for member in members]


def test_a_new_guild_has_its_owner_one_voice_channel_and_the_everyone_role(world):
    ayse = world.person()
    ayse.connect()

    guild = ayse.post("/guilds", {"name": "Çınar <b>'; --"}).ok(200)

    path = f"/guilds/{guild['id']}"
    assert (guild["name"], guild["owner_id"]) == ("Çınar <b>'; --", ayse.id)
    assert ayse.socket.event("GUILD_CREATE")["properties"] == guild
    world.restart()
    assert [ayse.get(path).ok()] == ayse.get("/users/@me/guilds").ok() == [guild]
    (channel,) = ayse.get(f"{path}/channels").ok()
    assert (channel["type"], channel["user_limit"], channel["room_theme"]) == (2, 0, None)
    (role,) = ayse.get(f"{path}/roles").ok()
    assert (role["id"], role["permissions"]) == (guild["id"], str(1 + 1024 + 1048576))
    (member,) = ayse.get(f"{path}/members").ok()
    assert re.fullmatch(r"2026-10-03T07:12:\d\d\.\d{3}Z", member["joined_at"])


def test_a_name_is_one_to_a_hundred_visible_characters(world):
    ayse = world.person()
    ayse.post("/guilds", {"name": "ş" * 100}).ok()
    for name in ("", "   ", "ş" * 101, "a\nb", "a\n", None, 5):
        assert ayse.post("/guilds", {"name": name}).fault == "name"


def test_a_rename_reaches_the_members(room):
    member = room.enter()
    assert room.owner.patch(f"/guilds/{room.guild}", {"name": "Yeni"}).ok(200)["name"] == "Yeni"
    assert member.socket.event("GUILD_UPDATE")["name"] == "Yeni"


def test_only_the_owner_deletes_a_guild_and_all_of_it_goes(room):
    path, admin = f"/guilds/{room.guild}", room.enter()
    room.give_role(admin, ADMINISTRATOR)
    assert admin.post(f"{path}/delete").refusal == FORBIDDEN

    room.owner.post(f"{path}/delete").ok(204)

    assert admin.socket.event("GUILD_DELETE") == {"id": room.guild}
    assert admin.get("/users/@me/guilds").ok() == []
    assert admin.get(path).refusal == (404, "UNKNOWN_GUILD")
    assert admin.get(room.path).refusal == (404, "UNKNOWN_CHANNEL")
    assert admin.get(f"/invites/{room.invite}").refusal == (404, "UNKNOWN_INVITE")


def test_a_member_leaves_but_the_owner_cannot(room):
    path, member = f"/users/@me/guilds/{room.guild}", room.enter()
    assert room.owner.socket.event("GUILD_MEMBER_ADD")["user"]["id"] == member.id
    assert room.owner.delete(path).refusal == (400, "OWNER_CANNOT_LEAVE")

    member.delete(path).ok(204)

    assert member.socket.event("GUILD_DELETE") == {"id": room.guild}
    assert room.owner.socket.event("GUILD_MEMBER_REMOVE")["user"]["id"] == member.id
    assert member.delete(path).refusal == FORBIDDEN


def test_a_channel_is_made_changed_and_deleted_before_the_members_eyes(room):
    owner, member = room.owner, room.enter()
    wanted = {"name": "Oda", "type": 2, "room_theme": "gece-lounge", "user_limit": 4}

    channel = owner.post(f"/guilds/{room.guild}/channels", wanted).ok(200)
    path = f"/channels/{channel['id']}"
    assert wanted.items() <= channel.items()
    assert member.socket.event("CHANNEL_CREATE") == member.get(path).ok() == channel

    channel["room_theme"] = None
    assert owner.patch(path, {"room_theme": None}).ok(200) == channel
    assert member.socket.event("CHANNEL_UPDATE") == channel

    owner.delete(path).ok(204)
    assert member.socket.event("CHANNEL_DELETE") == channel
    assert member.get(path).refusal == (404, "UNKNOWN_CHANNEL")


def test_a_channel_is_text_or_voice_with_a_known_theme(room):
    path, text = f"/guilds/{room.guild}/channels", {"name": "Sohbet", "type": 0}
    assert room.owner.post(path, text).ok()["type"] == 0
    for field, value in [("type", 1), ("type", "2"), ("room_theme", "disco"), ("user_limit", -1)]:
        assert room.owner.post(path, text | {field: value}).fault == field
    assert room.owner.patch(room.path, {"room_theme": "disco"}).fault == "room_theme"
    assert len(room.owner.get(path).ok()) == 2


def test_members_and_bans_come_in_pages_by_id(room):
    ids = [room.owner.id, *(room.member().id for _ in range(4))]

    assert member_ids(room) == ids
    assert member_ids(room, f"?after={ids[0]}&limit=2") == ids[1:3]
    for banned in reversed(ids[1:]):
        room.owner.put(f"/guilds/{room.guild}/bans/{banned}").ok()
    bans = room.owner.get(f"/guilds/{room.guild}/bans?after={ids[1]}&limit=2").ok()
    assert [ban["user"]["id"] for ban in bans] == ids[2:4]


def test_after_is_compared_as_a_number(room):
    banned = room.member()
    room.owner.put(f"/guilds/{room.guild}/bans/{banned.id}").ok()
    for listing in ("members", "bans"):
        path = f"/guilds/{room.guild}/{listing}"
        assert len(room.owner.get(f"{path}?after=999").ok()) == 1
        assert room.owner.get(f"{path}?after={10**19}").ok() == []


def test_a_kicked_member_may_come_back_without_their_roles(room):
    member = room.enter()
    room.give_role(member, KICK_MEMBERS)
    path = f"/guilds/{room.guild}/members/{member.id}"

    room.owner.delete(path).ok(204)

    assert member.socket.event("GUILD_DELETE") == {"id": room.guild}
    assert member.get(room.path).refusal == FORBIDDEN
    assert room.owner.delete(path).refusal == (404, "UNKNOWN_MEMBER")
    member.post(f"/invites/{room.invite}").ok()
    assert member.get(f"/guilds/{room.guild}/members").ok()[1]["roles"] == []


def test_a_ban_keeps_an_account_out_until_it_is_lifted(world, room):
    bans, member, outsider = f"/guilds/{room.guild}/bans", room.member(), world.person()
    for person in (member, member, outsider):
        room.owner.put(f"{bans}/{person.id}").ok(204)
    assert room.owner.put(f"{bans}/1").refusal == (404, "UNKNOWN_USER")
    world.restart()

    assert member_ids(room) == [room.owner.id]
    assert [ban["user"]["id"] for ban in room.owner.get(bans).ok()] == [member.id, outsider.id]
    for person in (member, outsider):
        assert person.post(f"/invites/{room.invite}").refusal == (403, "USER_BANNED_FROM_GUILD")
    room.owner.delete(f"{bans}/{member.id}").ok(204)
    assert member.post(f"/invites/{room.invite}").ok()["uses"] == 2


@pytest.mark.parametrize(
    ("permission", "method", "route"),
    [
        (KICK_MEMBERS, "DELETE", "members"),
        (BAN_MEMBERS, "PUT", "bans"),
        (MOVE_MEMBERS, "PATCH", "members"),
        (ADMINISTRATOR, "DELETE", "members"),
    ],
)
def test_kicking_banning_and_moving_need_a_higher_top_role(room, permission, method, route):
    moderator, peer, senior, junior = (room.enter() for _ in range(4))
    role = room.give_role(moderator, permission, position=5)
    room.owner.put(f"/guilds/{room.guild}/members/{peer.id}/roles/{role}").ok()
    room.give_role(senior, 0, position=1)
    room.give_role(senior, 0, position=6)
    room.give_role(junior, 0, position=4)

    def remove(target, by=moderator):
        return by.call(method, f"/guilds/{room.guild}/{route}/{target.id}", {"channel_id": None})

    for target in (peer, senior, room.owner):
        assert remove(target).refusal == FORBIDDEN
    remove(junior).ok()
    remove(senior, by=room.owner).ok()
    in_voice = {state["user_id"] for state in peer.connect()["guilds"][0]["voice_states"]}
    assert in_voice == {room.owner.id, moderator.id, peer.id}


def test_a_guild_has_5000_members_at_most(world, room):
    # Registering them one by one would take a minute.
    others = [(room.guild, str(number), '{"joined_at":0}') for number in range(1, 4999)]
    MemberRow.insert_many(others).execute(world.host.database)
    room.member()

    late = {"username": "late", "email": "late@example.com"}
    refused = world.stranger.post("/auth/register", late | {"invite_code": room.invite})
    assert refused.refusal == (400, "LIMIT_REACHED")
    world.stranger.post("/auth/register", late).ok()
