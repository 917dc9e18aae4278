"""Changing, viewing and deleting an account."""

import pytest

from oyunhane.kernel.testing.clients import Caller

AYSE = {"email": "ayse@example.com", "password": "correct horse"}
CONFIRMED = {"current_password": AYSE["password"]}
ME = "/users/@me"


@pytest.fixture
def ayse(world):
    return world.person(**AYSE)


def test_a_patch_changes_only_what_it_names_and_survives_a_restart(world):
    ayse = world.person(global_name="Ayşe")
    before = ayse.get(ME).ok()

    assert ayse.patch(ME, {"username": "ayse2"}).ok() == before | {"username": "ayse2"}
    assert ayse.patch(ME, {"global_name": None}).ok()["global_name"] is None
    assert ayse.patch(ME, {"verified": True, "id": "1"}).ok()["verified"] is False
    world.restart()
    assert ayse.get(ME).ok() == before | {"username": "ayse2", "global_name": None}


def test_a_guest_adds_an_email_and_password_later(world):
    guest = world.person()
    guest.patch(ME, AYSE).ok()
    assert world.stranger.post("/auth/login", AYSE).ok()["user_id"] == guest.id


@pytest.mark.parametrize("change", [{"email": "new@example.com"}, {"password": "battery staple"}])
def test_changing_a_set_email_or_password_needs_the_current_password(world, ayse, change):
    for attempt in ({}, {"current_password": "wrong horse"}):
        assert ayse.patch(ME, change | attempt | {"username": "x"}).fault == "current_password"
    assert ayse.get(ME).ok()["username"] == "ayse"

    ayse.patch(ME, change | CONFIRMED).ok()

    assert world.stranger.post("/auth/login", AYSE).status == 400
    assert world.stranger.post("/auth/login", AYSE | change).ok()["user_id"] == ayse.id


def test_a_new_password_revokes_the_other_tokens(world, ayse):
    laptop = Caller(world, world.stranger.post("/auth/login", AYSE).ok()["token"])
    ayse.patch(ME, {"password": "battery staple", **CONFIRMED}).ok()
    assert (ayse.get(ME).status, laptop.get(ME).status) == (200, 401)


def test_a_new_email_clears_verified_and_the_same_one_does_not(world, ayse):
    world.admin.patch(f"/admin/users/{ayse.id}", {"verified": True}).ok()

    assert ayse.patch(ME, {"email": " AYSE@example.com"}).ok()["verified"] is True
    assert ayse.patch(ME, {"email": "new@example.com", **CONFIRMED}).ok()["verified"] is False


def test_a_taken_email_is_refused_and_nothing_else_changes(world, ayse):
    guest = world.person("guest")
    before = guest.get(ME).ok()

    assert guest.patch(ME, {"email": "Ayse@example.com", "username": "x"}).fault == "email"
    assert guest.get(ME).ok() == before


def test_the_date_of_birth_is_set_once_and_then_only_by_an_admin(world):
    ayse = world.person()
    ayse.patch(ME, {"date_of_birth": "2015-01-01"}).ok()

    for value in ("1990-01-01", None):
        assert ayse.patch(ME, {"date_of_birth": value}).fault == "date_of_birth"
    world.admin.patch(f"/admin/users/{ayse.id}", {"date_of_birth": "1990-01-01"}).ok()
    assert ayse.get(ME).ok()["date_of_birth"] == "1990-01-01"


def test_a_profile_shows_the_partial_user_alone(world):
    ayse = world.person(email=AYSE["email"], date_of_birth="1990-01-01", global_name="Ayşe")
    other = world.person("other")

    assert other.get(f"/users/{ayse.id}/profile").ok() == {
        "user": {
            "id": ayse.id,
            "username": "ayse",
            "discriminator": ayse.get(ME).ok()["discriminator"],
            "global_name": "Ayşe",
            "avatar": None,
            "avatar_color": None,
            "flags": 0,
        }
    }
    assert other.get("/users/1/profile").refusal == (404, "UNKNOWN_USER")
    assert world.stranger.get(f"/users/{ayse.id}/profile").status == 401


def test_an_admin_reads_verifies_and_limits_an_account(world):
    ayse = world.person()
    path, before = f"/admin/users/{ayse.id}", ayse.get(ME).ok()
    assert world.admin.get(path).ok() == before

    for change in ({"verified": True}, {"account_limited": True}, {"verified": False}):
        before |= change
        assert world.admin.patch(path, change).ok() == ayse.get(ME).ok() == before
    assert world.admin.patch(path, {"verified": "yes"}).fault == "verified"
    for method in ("GET", "PATCH", "DELETE"):
        assert world.admin.call(method, "/admin/users/1").refusal == (404, "UNKNOWN_USER")


def test_a_deleted_account_is_gone_from_everywhere_and_its_email_is_free(world, room):
    ayse, owner = room.enter("ayse", **AYSE), room.owner
    invite = ayse.post(f"{room.path}/invites").ok()["code"]
    elsewhere = owner.post("/guilds", {"name": "Other"}).ok()["id"]
    owner.put(f"/guilds/{elsewhere}/bans/{ayse.id}").ok()
    assert ayse.post(f"{ME}/delete").fault == "current_password"

    ayse.post(f"{ME}/delete", CONFIRMED).ok(204)

    assert ayse.socket.closed() == 4004
    assert owner.socket.event("GUILD_MEMBER_REMOVE")["user"]["id"] == ayse.id
    assert [state["user_id"] for state in owner.connect()["guilds"][0]["voice_states"]] == [
        owner.id
    ]
    assert ayse.get(ME).status == 401
    assert owner.get(f"/users/{ayse.id}/profile").status == 404
    assert len(owner.get(f"/guilds/{room.guild}/members").ok()) == 1
    assert owner.get(f"/guilds/{elsewhere}/bans").ok() == []
    assert owner.get(f"/invites/{invite}").status == 404
    assert world.stranger.post("/auth/login", AYSE).status == 400
    assert world.person(**AYSE).id != ayse.id


def test_an_owner_must_delete_their_guilds_first_but_an_admin_need_not(world, room):
    member = room.enter()
    assert room.owner.post(f"{ME}/delete").refusal == (400, "USER_OWNS_GUILDS")

    world.admin.delete(f"/admin/users/{room.owner.id}").ok(204)

    assert member.socket.event("GUILD_DELETE") == {"id": room.guild}
    assert member.get(f"{ME}/guilds").ok() == []


def test_deleting_an_account_in_mid_game_forfeits(world, room):
    table = room.play("chess", speed="slow")
    table.move()
    table.move()
    (position, leaver), (_, stayer) = table.players.items()

    leaver.post(f"{ME}/delete").ok(204)
    world.advance(31)

    result = table.result(stayer)
    assert (result["kind"], result["loser"]) == ("forfeit", position)


@pytest.mark.embedded
def test_once_its_tables_are_gone_no_row_holds_a_deleted_name_or_email(world, room):
    ayse = room.enter("ayse_k", global_name="Ayse Kaya", email=AYSE["email"])
    table = room.play("chess", [ayse, room.owner])
    table.move()
    table.act(ayse, {"type": "resign"}).ok()

    ayse.post(f"{ME}/delete").ok(204)
    world.advance(301)

    rows = "".join(world.host.database.connection().iterdump()).lower()
    assert "owner" in rows
    assert "ayse" not in rows
