"""Joining a guest to the member whom they turn out to be."""

import pytest

from oyunhane.kernel.testing.clients import Caller
from tests.plugins.admin.staff import appoint, audit, log_in, member, suspend
from tests.plugins.friends.circles import ask, befriend, block, states
from tests.plugins.members.club import PLUGINS, exported, imported, make_link, send, use
from tests.plugins.tournaments.evening import Evening


@pytest.fixture
def config():
    sections = {"friends": {}, "chat": {}, "tournaments": {}}
    return {"plugins": {**PLUGINS, **sections}}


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


def test_friends_and_requests_pass_to_the_account_that_stays(world):
    ayse, guest = member(world, "ayse"), world.person("guest")
    friend, shared, asking, asked, blocker = (world.person(f"p{n}") for n in range(5))
    befriend(guest, friend, shared, ayse, blocker)
    befriend(ayse, shared)
    ask(asking, guest).ok()
    ask(guest, asked).ok()
    block(blocker, ayse)
    join(world.admin, ayse.id, guest.id).ok()
    friends = dict.fromkeys((friend.id, shared.id), "friend")
    assert states(ayse) == {**friends, asking.id: "incoming", asked.id: "outgoing"}
    assert states(friend) == states(shared) == {ayse.id: "friend"}
    assert (states(asked), states(blocker)) == ({ayse.id: "incoming"}, {})


def test_joining_lifts_no_block_and_no_mute(world, room):
    ayse, guest = member(world, "ayse"), room.member()
    blocker, pest = world.person("blocker"), world.person("pest")
    befriend(ayse, blocker, pest)
    for pair in ((blocker, guest), (guest, pest), (guest, ayse)):
        block(*pair)
    room.owner.put(f"/guilds/{room.guild}/mutes/{guest.id}", {"seconds": 600}).ok()
    join(world.admin, ayse.id, guest.id).ok()
    talk = world.host.service("talk")
    assert (talk.blocked_by(ayse.id), talk.blockers_of(ayse.id)) == ([pest.id], {blocker.id})
    assert states(ayse) == {}
    assert ayse.post(f"{room.path}/messages", {"content": "Selam"}).status == 403


def test_tournaments_keep_the_entry_and_the_organiser(world, room):
    guest, ayse = room.owner, imported(world)
    coming, league = Evening(room, 1), Evening(room, 1, format="round_robin", round_days=7)
    for evening in (coming, league):
        evening.enter(guest)
    league.start()
    join(world.admin, ayse, guest.id).ok()
    assert ayse in [entry["user_id"] for entry in coming.read()["entries"]]
    assert coming.read()["organiser_id"] == ayse
    [pairing] = league.unfinished()
    assert ayse in pairing["user_ids"]
    guest.put(f"{league.path}/pairings/{pairing['id']}/ready").ok(204)


def test_of_two_entries_in_one_tournament_one_stays(world, room):
    guest, ayse = room.member(), room.member()
    world.admin.patch(f"/admin/users/{ayse.id}", {"email": "ayse@example.com"}).ok()
    evening = Evening(room)
    for person in (guest, ayse):
        evening.enter(person)
    join(world.admin, ayse.id, guest.id).ok()
    assert [entry["user_id"] for entry in evening.read()["entries"]] == [ayse.id]
