"""Invite-only registration, pruning guests, shared addresses, and handing a guild over."""

import pytest

from oyunhane.kernel import StartError

DAY = 86_400


def register(world, **fields):
    return world.stranger.post("/auth/register", {"username": "new", **fields})


def pass_days(world, days):
    world.serve_idly(days * DAY)


def exists(world, person):
    return world.admin.get(f"/admin/users/{person.id}").status == 200


def test_an_invite_only_site_admits_only_a_valid_invite(world, room):
    once = room.owner.post(f"{room.path}/invites", {"max_uses": 1}).ok()["code"]
    world.restart(config={"server": {"registration": "invite"}})
    assert register(world).refusal == (403, "REGISTRATION_CLOSED")
    assert register(world, invite_code="guessed").refusal == (404, "UNKNOWN_INVITE")
    register(world, invite_code=once).ok()
    assert register(world, invite_code=once).refusal == (404, "UNKNOWN_INVITE")


def test_with_no_guest_days_nobody_is_deleted_and_visits_still_count(world):
    gone, regular = world.person(), world.person()
    pass_days(world, 400)
    regular.get("/users/@me").ok()
    world.advance(1)
    assert exists(world, gone)
    world.restart(config={"server": {"guest_days": 30}})
    pass_days(world, 1)
    assert (exists(world, gone), exists(world, regular)) == (False, True)


def test_an_unseen_guest_goes_with_their_empty_rooms_and_a_shared_room_stays(make_world):
    world = make_world({"server": {"guest_days": 30}})
    room = world.room()
    regular, absent = room.member(), room.member()
    kept = world.person(email="kept@example.com", password="a long password")
    alone = room.owner.post("/guilds", {"name": "Boş"}).ok()["id"]
    room.owner.socket.close()
    pass_days(world, 20)
    regular.get("/users/@me").ok()
    assert exists(world, absent)

    pass_days(world, 11)

    assert [exists(world, each) for each in (room.owner, absent, regular, kept)] == [
        False,
        False,
        True,
        True,
    ]
    assert regular.get(f"/guilds/{room.guild}").ok()["owner_id"] == regular.id
    assert (
        regular.get(f"/guilds/{alone}").status
        == world.stranger.get(f"/invites/{room.invite}").status
        == 404
    )


def test_a_guest_who_only_stays_connected_is_seen(make_world):
    world = make_world({"server": {"guest_days": 0.002}})
    connected, gone = world.person(), world.person()
    connected.connect()
    world.advance(400)
    assert (exists(world, connected), exists(world, gone)) == (True, False)


def test_a_shared_address_has_ten_times_the_limits_and_each_account_its_own(make_world, caplog):
    world = make_world(
        {"limits": {"scale": 0.02, "shared_addresses": ["10.1.0.0/16", "2001:db8::5"]}}
    )

    def admitted(attempt):
        return next(count for count in range(99) if not attempt())

    for world.address, factor in (("10.2.0.1", 1), ("10.1.2.3", 10), ("2001:db8::9", 10)):
        ayse = world.person()
        assert admitted(lambda: register(world).status == 200) == 2 * factor - 1
        refused = register(world)
        assert (refused.json["limit"], refused.headers["x-ratelimit-limit"]) == (
            "address",
            str(2 * factor),
        )
        assert admitted(lambda ayse=ayse: ayse.get("/users/@me").status == 200) == 2
        assert "limit" not in ayse.get("/users/@me").json
        assert admitted(lambda: world.connect("/gateway?v=1").close_code is None) == 5 * factor
    assert caplog.text.count("limits.shared_addresses address=10.2.0.1 limit=auth:register") == 1
    assert "address=10.2.0.1 limit=sockets" in caplog.text


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ({"limits": {"shared_addresses": ["wifi"]}}, "limits: shared_addresses: 'wifi'"),
        ({"server": {"guest_days": 0}}, "server.guest_days"),
        ({"server": {"registration": "invites"}}, "server.registration"),
    ],
)
def test_a_bad_setting_is_named(make_world, config, said):
    with pytest.raises(StartError, match=said):
        make_world(config)


def test_only_its_owner_hands_a_guild_over_and_only_to_a_member(world, room):
    path, owner, heir = f"/guilds/{room.guild}", room.owner, room.member()
    room.give_role(heir, 8)
    assert heir.patch(path, {"owner_id": heir.id}).status == 403
    assert heir.patch(path, {"owner_id": owner.id, "name": "Yeni"}).ok()["name"] == "Yeni"
    assert owner.patch(path, {"owner_id": world.person().id}).refusal == (404, "UNKNOWN_MEMBER")
    assert owner.patch(path, {"owner_id": heir.id}).ok()["owner_id"] == heir.id
    assert owner.post(f"{path}/delete").status == 403
    owner.post("/users/@me/delete").ok()
    heir.get(path).ok()


def test_an_old_owner_leaves_a_channel_that_only_ownership_let_them_see(world, room):
    heir = room.member()
    room.owner.put(
        f"{room.path}/permissions/{room.guild}", {"type": 0, "allow": "0", "deny": "1024"}
    ).ok()
    room.owner.patch(f"/guilds/{room.guild}", {"owner_id": heir.id}).ok()
    assert list(world.host.voice.connected(room.channel)) == []
