"""Roles and overwrites, and what each permission opens."""

import pytest

from tests.kernel.guilds.masks import (
    ADMINISTRATOR,
    BAN_MEMBERS,
    CONNECT,
    CREATE_INSTANT_INVITE,
    FORBIDDEN,
    KICK_MEMBERS,
    MANAGE_CHANNELS,
    MANAGE_GUILD,
    MANAGE_ROLES,
    MOVE_MEMBERS,
    VIEW_CHANNEL,
    overwrite,
)

GUILD, CHANNEL = "/guilds/{guild}", "/channels/{channel}"
ROUTES = [
    (0, "GET", GUILD),
    (0, "GET", GUILD + "/channels"),
    (0, "GET", GUILD + "/members"),
    (0, "GET", GUILD + "/roles"),
    (VIEW_CHANNEL, "GET", CHANNEL),
    (CREATE_INSTANT_INVITE, "POST", CHANNEL + "/invites"),
    (MANAGE_GUILD, "PATCH", GUILD),
    (MANAGE_CHANNELS, "POST", GUILD + "/channels"),
    (MANAGE_CHANNELS, "PATCH", CHANNEL),
    (MANAGE_ROLES, "PUT", CHANNEL + "/permissions/{role}"),
    (MANAGE_ROLES, "DELETE", CHANNEL + "/permissions/{role}"),
    (MANAGE_ROLES, "POST", GUILD + "/roles"),
    (MANAGE_ROLES, "PATCH", GUILD + "/roles/{role}"),
    (MANAGE_ROLES, "PUT", GUILD + "/members/{target}/roles/{role}"),
    (MANAGE_ROLES, "DELETE", GUILD + "/members/{target}/roles/{role}"),
    (MANAGE_ROLES, "DELETE", GUILD + "/roles/{role}"),
    (MOVE_MEMBERS, "PATCH", GUILD + "/members/{target}"),
    (KICK_MEMBERS, "DELETE", GUILD + "/members/{target}"),
    (BAN_MEMBERS, "GET", GUILD + "/bans"),
    (BAN_MEMBERS, "PUT", GUILD + "/bans/{target}"),
    (BAN_MEMBERS, "DELETE", GUILD + "/bans/{target}"),
    (MANAGE_CHANNELS, "DELETE", CHANNEL),
]
ALL_BUT_ADMINISTRATOR = sum({needed for needed, _, _ in ROUTES}) | CONNECT
BODY = {"name": "Yeni", "type": 0, "channel_id": None}


def sees(person, room):
    listed = room.channel in [c["id"] for c in person.get(f"/guilds/{room.guild}/channels").ok()]
    assert person.get(room.path).refusal == ((200,) if listed else FORBIDDEN)
    return listed


def test_each_route_needs_its_own_permission_and_no_other(world, room):
    member, target, outsider = room.member(), room.enter(), world.person()
    roles = f"/guilds/{room.guild}/roles"
    room.owner.patch(f"{roles}/{room.guild}", {"permissions": "0"}).ok()
    room.give_role(target, VIEW_CHANNEL | CONNECT)
    target.come_back(room)
    held = f"{roles}/{room.give_role(member, 0, position=9)}"
    ids = {"guild": room.guild, "channel": room.channel, "target": target.id}
    ids["role"] = room.owner.post(roles).ok()["id"]

    for needed, method, template in ROUTES:
        path = template.format(**ids)
        assert outsider.call(method, path, BODY).refusal == FORBIDDEN, (method, template)
        if needed:
            room.owner.patch(held, {"permissions": str(ALL_BUT_ADMINISTRATOR & ~needed)}).ok()
            assert member.call(method, path, BODY).refusal == FORBIDDEN, (method, template)
        room.owner.patch(held, {"permissions": str(needed | VIEW_CHANNEL)}).ok()
        assert member.call(method, path, BODY).status in (200, 204), (method, template)


@pytest.mark.parametrize(
    ("layers", "visible"),
    [
        ({"everyone": "deny"}, False),
        ({"everyone": "allow deny"}, True),
        ({"everyone": "deny", "low": "allow"}, True),
        ({"everyone": "allow", "low": "deny"}, False),
        ({"low": "allow", "high": "deny"}, True),
        ({"low": "deny", "high": "allow"}, True),
        ({"high": "allow", "member": "deny"}, False),
        ({"everyone": "deny", "high": "deny", "member": "allow"}, True),
        ({"not held": "deny"}, True),
    ],
    ids=str,
)
def test_overwrites_apply_for_everyone_then_roles_then_the_member(room, layers, visible):
    member = room.enter()
    targets = {
        "everyone": room.guild,
        "low": room.give_role(member, 0, position=1),
        "high": room.give_role(member, 0, position=2),
        "not held": room.give_role(room.owner, 0),
        "member": member.id,
    }
    for layer, sides in layers.items():
        masks = dict.fromkeys(sides.split(), VIEW_CHANNEL)
        overwrite(room, targets[layer], member=layer == "member", **masks).ok(204)

    assert sees(member, room) is visible
    hidden, shown = (len(member.socket.events(f"CHANNEL_{e}")) for e in ("DELETE", "CREATE"))
    assert hidden - shown == (0 if visible else 1)


def test_no_overwrite_binds_the_owner_or_an_administrator(room):
    admin = room.member()
    room.give_role(admin, ADMINISTRATOR)
    for person in (admin, room.owner):
        overwrite(room, person.id, member=True, deny=ALL_BUT_ADMINISTRATOR | ADMINISTRATOR).ok()
        assert sees(person, room)
        person.patch(room.path, {"name": "Yeni"}).ok()


def test_an_overwrite_is_listed_holds_in_its_channel_alone_and_can_be_removed(room):
    member = room.member()
    overwrite(room, member.id, member=True, allow=MANAGE_CHANNELS, deny=1).ok(204)

    assert member.patch(room.path, {"name": "Benim"}).ok()["permission_overwrites"] == [
        {"id": member.id, "type": 1, "allow": "16", "deny": "1"}
    ]
    assert member.post(f"/guilds/{room.guild}/channels", BODY).refusal == FORBIDDEN
    room.owner.delete(f"{room.path}/permissions/{member.id}").ok(204)
    assert member.patch(room.path, {"name": "Benim"}).refusal == FORBIDDEN


def test_an_overwrite_names_a_real_role_or_member_and_decimal_masks(room):
    assert overwrite(room, room.owner.id).refusal == (404, "UNKNOWN_ROLE")
    assert overwrite(room, room.guild, member=True).refusal == (404, "UNKNOWN_MEMBER")
    for mask in ("-1", "0x10", "", "1" * 20, "٣"):
        assert overwrite(room, room.guild, allow=mask).fault == "allow"


def test_leaving_and_coming_back_lifts_no_denial(room):
    member = room.member()
    overwrite(room, member.id, member=True, deny=VIEW_CHANNEL).ok()
    member.delete(f"/users/@me/guilds/{room.guild}").ok()
    member.post(f"/invites/{room.invite}").ok()
    assert not sees(member, room)


def test_nobody_grants_a_permission_that_they_lack(room):
    manager, roles = room.member(), f"/guilds/{room.guild}/roles"
    room.give_role(manager, MANAGE_ROLES, position=9)
    room.give_role(manager, KICK_MEMBERS)
    own = manager.post(roles, {"permissions": str(KICK_MEMBERS)}).ok(200)["id"]

    for lacked in (BAN_MEMBERS, ADMINISTRATOR):
        mask = {"permissions": str(lacked)}
        theirs = room.owner.post(roles, mask).ok()["id"]
        attempts = [
            manager.post(roles, mask),
            manager.patch(f"{roles}/{own}", mask),
            manager.patch(f"{roles}/{room.guild}", mask),
            manager.put(f"/guilds/{room.guild}/members/{manager.id}/roles/{theirs}"),
            overwrite(room, manager.id, member=True, allow=lacked, by=manager),
        ]
        assert [attempt.refusal for attempt in attempts] == [FORBIDDEN] * 5


def test_nobody_lifts_their_own_denial(room):
    manager = room.member()
    room.give_role(manager, MANAGE_ROLES)
    overwrite(room, manager.id, member=True, deny=CONNECT).ok()

    assert manager.delete(f"{room.path}/permissions/{manager.id}").refusal == FORBIDDEN
    assert overwrite(room, manager.id, member=True, by=manager).refusal == FORBIDDEN


def test_a_manager_reaches_only_the_roles_below_their_own(room):
    manager, roles = room.member(), f"/guilds/{room.guild}/roles"
    top = room.give_role(manager, MANAGE_ROLES, position=5)
    above = room.give_role(room.owner, 0, position=6)
    below = manager.post(roles, {"position": 4}).ok()["id"]

    assert manager.post(roles, {"position": 6}).refusal == FORBIDDEN
    assert manager.patch(f"{roles}/{below}", {"position": 6}).refusal == FORBIDDEN
    for role in (top, above):
        assert manager.patch(f"{roles}/{role}", {"position": 1}).refusal == FORBIDDEN
        assert manager.delete(f"{roles}/{role}").refusal == FORBIDDEN
        assert manager.put(f"/guilds/{room.guild}/members/{manager.id}/roles/{role}").status == 403
    assert [role["id"] for role in manager.get(roles).ok()] == [room.guild, below, top, above]


def test_a_deleted_role_leaves_its_holders_and_its_overwrites(world, room):
    member = room.member()
    role = room.give_role(member, 0)
    overwrite(room, role, deny=VIEW_CHANNEL).ok()

    room.owner.delete(f"/guilds/{room.guild}/roles/{role}").ok(204)
    world.restart()

    assert member.get(room.path).ok()["permission_overwrites"] == []
    assert member.get(f"/guilds/{room.guild}/members").ok()[1]["roles"] == []
    assert room.owner.delete(f"/guilds/{room.guild}/roles/{role}").refusal == (404, "UNKNOWN_ROLE")


def test_the_everyone_role_cannot_be_deleted_taken_or_raised(room):
    guild, owner = f"/guilds/{room.guild}", room.owner

    assert owner.delete(f"{guild}/roles/{room.guild}").fault == "role_id"
    assert owner.delete(f"{guild}/members/{owner.id}/roles/{room.guild}").fault == "role_id"
    assert owner.patch(f"{guild}/roles/{room.guild}", {"position": 9}).ok()["position"] == 0


def test_a_role_of_another_guild_cannot_be_given(room):
    other = room.owner.post("/guilds", {"name": "Other"}).ok()["id"]
    role = room.owner.post(f"/guilds/{other}/roles", {"permissions": "8"}).ok()["id"]
    path = f"/guilds/{room.guild}/members/{room.member().id}/roles/{role}"
    assert room.owner.put(path).refusal == (404, "UNKNOWN_ROLE")
