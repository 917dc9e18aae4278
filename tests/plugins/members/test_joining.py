"""Joining a guest to the member whom they turn out to be."""

import pytest

from oyunhane.kernel.testing.clients import Caller
from tests.plugins.admin.staff import appoint, audit, log_in, member, suspend
from tests.plugins.members.club import PLUGINS, exported, imported, make_link, send, use


@pytest.fixture
def config():
    return {"plugins": PLUGINS}


def join(staff, member_id, guest_id):
    return staff.post(f"/admin/users/{member_id}/join", {"guest_id": guest_id})


def play(room, *people):
    room.play("chess", people).act(people[0], {"type": "resign"}).ok()


def test_a_guest_with_games_becomes_the_member_and_keeps_them(world, room):
    admin, guest = appoint(world, world.person("admin"), "admin"), room.enter()
    play(room, guest, room.owner)
    ayse = imported(world, "Ayşe Işık", "ayse@example.com")
    tablet = Caller(world, use(world, make_link(admin, ayse).ok()).ok()["token"])
    card = make_link(admin, ayse).ok()

    assert join(admin, ayse, guest.id).ok()["id"] == guest.id
    me = guest.get("/users/@me").ok()
    assert (me["global_name"], me["email"], me["verified"]) == (
        "Ayşe Işık",
        "ayse@example.com",
        True,
    )
    assert tablet.get("/users/@me").ok() == me
    assert len(world.host.archive.of_player(guest.id, None, 5)) == 1
    assert audit(world)[-1] == (admin.id, "guest_joined", guest.id)
    assert (world.admin.get(f"/admin/users/{ayse}").status, use(world, card).status) == (404, 404)
    send(admin, "Name\nAyşe Işık").ok()
    assert [row["id"] for row in exported(world)] == [guest.id]


def test_a_members_password_comes_along(world, room):
    guest, ayse = room.enter(), member(world, "ayse")
    play(room, guest, room.owner)
    join(world.admin, ayse.id, guest.id).ok()
    assert log_in(world, "ayse").ok()["user_id"] == guest.id


def test_a_guest_with_no_games_is_signed_in_as_the_member_who_gets_their_room(world, room):
    guest, ayse = room.owner, imported(world)
    assert join(world.admin, ayse, guest.id).ok()["id"] == ayse
    assert guest.socket.event("ACCOUNT_JOINED")["id"] == ayse
    assert guest.socket.closed() == 4004
    assert guest.get("/users/@me").ok()["id"] == ayse
    assert guest.get(f"/guilds/{room.guild}").ok()["owner_id"] == ayse
    assert world.admin.get(f"/admin/users/{guest.id}").status == 404


def test_two_who_have_both_played_or_are_playing_stay_apart(world, room):
    guest, ayse = room.owner, room.enter()
    world.admin.patch(f"/admin/users/{ayse.id}", {"email": "ayse@example.com"}).ok()
    table = room.play("chess", [guest, ayse])
    assert join(world.admin, ayse.id, guest.id).refusal[2] == "join_at_table"
    table.act(guest, {"type": "resign"}).ok()
    assert join(world.admin, ayse.id, guest.id).refusal[2] == "join_both_played"


def test_it_takes_one_guest_and_one_member(world):
    ayse, can, guest = imported(world), imported(world, "Can Ak"), world.person("guest")
    assert join(world.admin, ayse, can).refusal[2] == "join_not_guest"
    assert join(world.admin, ayse, ayse).refusal[2] == "join_not_guest"
    assert join(world.admin, guest.id, guest.id).refusal[2] == "join_not_member"
    assert join(world.admin, ayse, "1").refusal == (404, "UNKNOWN_USER")


def test_it_gives_nobody_a_role_that_a_link_could_not_and_lifts_no_suspension(world):
    admin, moderator = (appoint(world, world.person(r), r) for r in ("admin", "moderator"))
    boss, guest = appoint(world, member(world, "boss"), "admin"), world.person("guest")
    ayse = imported(world)
    assert join(moderator, ayse, guest.id).refusal == (403, "STAFF_ROLE_TOO_LOW")
    assert join(admin, boss.id, guest.id).refusal == (403, "STAFF_PROTECTED")
    assert join(admin, ayse, moderator.id).refusal[2] == "join_staff"
    suspend(admin, guest).ok()
    assert join(admin, ayse, guest.id).refusal[2] == "join_staff"
