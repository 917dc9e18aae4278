"""Invites, from making to running out."""

import pytest

from tests.kernel.guilds.masks import FORBIDDEN, MANAGE_CHANNELS, MANAGE_GUILD

UNKNOWN = (404, "UNKNOWN_INVITE")


def invite(room, by=None, **limits):
    return f"/invites/{(by or room.owner).post(f'{room.path}/invites', limits).ok(200)['code']}"


def test_anyone_sees_where_an_invite_leads_and_an_account_follows_it(world, room):
    path, ayse = invite(room), world.person()
    ayse.connect()

    shown = world.stranger.get(path).ok()
    assert (shown["guild"]["id"], shown["channel"]["id"]) == (room.guild, room.channel)
    assert (shown["uses"], shown["max_uses"], shown["expires_at"]) == (0, 0, None)
    assert world.stranger.post(path).status == 401

    assert ayse.post(path).ok(200) == shown | {"uses": 1}
    assert ayse.socket.event("GUILD_CREATE")["id"] == room.guild


def test_only_newcomers_use_an_invite_up(world, room):
    path, first = invite(room, max_uses=2), world.person()
    for person in (room.owner, first, first, world.person()):
        person.post(path).ok()

    late = world.person()
    assert late.get(path).refusal == late.post(path).refusal == UNKNOWN
    assert late.get("/users/@me/guilds").ok() == []


def test_an_invite_lasts_its_max_age_to_the_millisecond(world, room):
    path = invite(room, max_age=30)
    world.advance(29.999)
    assert world.stranger.get(path).ok()["expires_at"] == "2026-10-03T07:12:30.000Z"
    world.advance(0.001)
    assert world.person().post(path).refusal == UNKNOWN


def test_its_maker_or_a_manager_withdraws_an_invite(room):
    maker, bystander, *managers = (room.member() for _ in range(4))
    room.give_role(managers[0], MANAGE_GUILD)
    room.give_role(managers[1], MANAGE_CHANNELS)

    for person in (maker, *managers):
        path = invite(room, by=maker)
        assert bystander.delete(path).refusal == FORBIDDEN
        person.delete(path).ok(204)
        assert person.get(path).refusal == person.delete(path).refusal == UNKNOWN


def test_an_invite_goes_with_its_channel(room):
    room.owner.delete(room.path).ok()
    assert room.owner.get(f"/invites/{room.invite}").refusal == UNKNOWN


def test_a_ban_withdraws_the_invites_of_the_banned(room):
    """Nobody else knows their codes, and they could fill the guild's allowance for ever."""
    member = room.member()
    path = invite(room, by=member)

    room.owner.put(f"/guilds/{room.guild}/bans/{member.id}").ok()

    assert room.owner.get(path).refusal == UNKNOWN
    room.owner.get(f"/invites/{room.invite}").ok()


def test_limits_are_whole_numbers_from_zero(room):
    for field in ("max_uses", "max_age"):
        for value in (-1, 1.5, "1", True, 2**63):
            assert room.owner.post(f"{room.path}/invites", {field: value}).fault == field


@pytest.mark.parametrize("how", ["kicked", "leaves"])
def test_a_members_invites_go_with_them(room, how):
    ayse = room.member()
    code = ayse.post(f"{room.path}/invites").ok()["code"]
    if how == "kicked":
        room.owner.delete(f"/guilds/{room.guild}/members/{ayse.id}").ok()
    else:
        ayse.delete(f"/users/@me/guilds/{room.guild}").ok()

    assert ayse.post(f"/invites/{code}").refusal == (404, "UNKNOWN_INVITE")
    ayse.post(f"/invites/{room.invite}").ok()


def test_an_owner_lists_and_withdraws_everyones_invites(world, room):
    ayse, path = room.member(), f"/guilds/{room.guild}/invites"
    world.advance(1)
    theirs = ayse.post(f"{room.path}/invites").ok()
    assert theirs["inviter_id"] == ayse.id
    assert ayse.get(path).refusal == (403, "MISSING_PERMISSIONS")
    assert [each["code"] for each in room.owner.get(path).ok()] == [theirs["code"], room.invite]

    room.owner.delete(f"/invites/{theirs['code']}").ok()

    assert [each["code"] for each in room.owner.get(path).ok()] == [room.invite]
