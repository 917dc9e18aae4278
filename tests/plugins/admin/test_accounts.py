"""Searching for accounts, reset links, and what an export holds."""

import json
from urllib.parse import urlencode

import pytest

from oyunhane.kernel.store import search
from tests.plugins.admin.staff import appoint, log_in, member, ranked_game, suspend


def found(caller, query="", **more):
    terms = urlencode({"query": query, **more})
    return [user["username"] for user in caller.get(f"/admin/users?{terms}").ok()["users"]]


def test_a_search_takes_part_of_a_name_in_any_case_an_email_or_an_id(world):
    isik = world.person("isik_1", global_name="IŞIK İnce", email="lamp@example.com")
    world.person("isikx1", global_name="100% Çağrı")
    own = isik.get("/users/@me").ok()
    for query in ("ışık", "ŞIK in", " LAMP@", isik.id, f"ince #{own['discriminator']}"):
        assert "isik_1" in found(world.admin, query), query
    assert found(world.admin, "k_") == ["isik_1"]
    assert found(world.admin, "%") == found(world.admin, "cagri") == ["isikx1"]
    assert found(world.admin, "' OR 1=1 --") == found(world.admin, "!\\") == []
    assert world.admin.get("/admin/users?query=lamp").ok() == {"users": [own]}
    assert world.admin.get("/admin/users?query=%00").fault == "query"


@pytest.mark.parametrize("query", ["İSKELE@EXAMPLE.COM", "ISKELE@", "ıskele@example"])
def test_a_search_for_an_email_takes_turkish_letters(world, admin, query):
    world.person("pier", email="iskele@example.com")
    assert found(admin, query) == ["pier"]


def test_a_search_for_a_room_takes_turkish_capitals(world, admin):
    guild = world.person().post("/guilds", {"name": "iskele"}).ok()
    [room] = admin.get(f"/admin/guilds?{urlencode({'query': 'İSKELE'})}").ok()["guilds"]
    assert room["id"] == guild["id"]


def test_a_corrected_email_is_audited_without_the_address(world, admin):
    ayse = member(world, "aysse")
    admin.patch(f"/admin/users/{ayse.id}", {"email": "ayse@example.com"}).ok()
    log_in(world, "ayse").ok()
    page = admin.get("/admin/audit")
    assert page.json["entries"][0]["details"] == {"fields": ["email"]}
    assert b"example.com" not in page.body


def test_a_search_follows_a_rename_by_staff(world, admin):
    ayse = world.person(global_name="Rude name")
    admin.patch(f"/admin/users/{ayse.id}", {"username": "fatma", "global_name": None}).ok()
    assert (found(admin, "rude"), found(admin, "fatma")) == ([], ["fatma"])


def test_a_search_pages_across_its_slices_newest_first(world, monkeypatch):
    monkeypatch.setattr(search, "ROWS_PER_SLICE", 3)
    people = [world.person(f"{'even' if n % 2 == 0 else 'odd'}{n}") for n in range(9)]
    assert found(world.admin, "even", limit=3) == ["even8", "even6", "even4"]
    assert found(world.admin, "even", before=people[4].id) == ["even2", "even0"]


def test_a_moderator_neither_sees_emails_nor_finds_by_them(world, moderator):
    ayse = world.person(email="secret@example.com", date_of_birth="1990-01-02")
    assert (found(moderator, "secret@"), found(moderator, "ayse")) == ([], ["ayse"])
    moderator.get(f"/admin/users/{ayse.id}/standing").ok()
    assert not any(b"secret" in reply or b"1990-" in reply for reply in moderator.heard)


def make_link(staff, person):
    return staff.post(f"/admin/users/{person.id}/reset-link")


def use(world, link, password="another password"):
    return world.stranger.post("/auth/reset-link", {"token": link["token"], "password": password})


def test_a_reset_link_works_once_with_no_mail_and_signs_the_account_out(world, admin):
    ayse = member(world, "ayse")
    link = make_link(admin, ayse).ok()
    assert link["url"].endswith(f"/#/new-password/{link['token']}")
    assert use(world, link, "short").fault == "password"
    assert use(world, link).ok() == {"email": "ayse@example.com"}
    assert use(world, link).refusal == (404, "UNKNOWN_RESET_LINK")
    assert ayse.get("/users/@me").status == 401
    log_in(world, "ayse", "another password").ok()
    assert link["token"].encode() not in admin.get("/admin/audit").body
    assert make_link(admin, world.person()).refusal == (400, "ACCOUNT_HAS_NO_EMAIL")


@pytest.mark.parametrize(
    "event", ["a day", "a new link", "a new email", "a promotion", "its maker's dismissal"]
)
def test_a_reset_link_ends_with(world, admin, event):
    ayse = member(world, "ayse")
    link = make_link(admin, ayse).ok()
    {
        "a day": lambda: world.clock.skip(86_400),
        "a new link": lambda: make_link(admin, ayse).ok(),
        "a new email": lambda: admin.patch(f"/admin/users/{ayse.id}", {"email": "a@b.org"}).ok(),
        "a promotion": lambda: appoint(world, ayse, "admin"),
        "its maker's dismissal": lambda: world.admin.delete(f"/admin/users/{admin.id}/role").ok(),
    }[event]()
    assert use(world, link).status == 404


def test_an_export_has_every_plugins_part_and_nothing_secret_or_of_anyone_else(world, room, admin):
    fields = {"password": "a long password", "date_of_birth": "1980-05-06"}
    ayse = room.enter(email="ayse@example.com", password="a long password")
    bora = room.enter(email="bora@example.com", **fields)
    ranked_game(world, room, ayse, bora).leave(bora).ok()
    ayse.post("/reports", {"user_id": bora.id, "reason": "<b>He left</b>"}).ok()
    about_her = bora.post("/reports", {"user_id": ayse.id, "reason": "Bora's own words"}).ok()
    admin.post(f"/admin/reports/{about_her['id']}/resolve", {"note": "Staff only"}).ok()
    admin.put(f"/admin/users/{ayse.id}/mute", {"reason": "Küfür"}).ok()
    suspend(admin, bora, "Bora's reason").ok()
    link, code = make_link(admin, ayse).ok(), ayse.post(f"{room.path}/invites").ok()["code"]

    export = ayse.get("/users/@me/export").ok()

    assert export["user"]["email"] == "ayse@example.com" and len(export["sign_ins"]) == 1
    assert [each["id"] for each in export["guilds"]] == [room.guild]
    assert [each["code"] for each in export["invites"]] == [code]
    assert [(each["game"], each["place"]) for each in export["games"]] == [("chess", 1)]
    assert [each["id"] for each in export["plugins"]["ranking"]["games"]] == [
        export["games"][0]["id"]
    ]
    own = export["plugins"]["admin"]
    assert (own["mute"]["reason"], own["latest_address"]["address"]) == ("Küfür", "127.0.0.1")
    assert [each["reason"] for each in own["reports_sent"]] == ["<b>He left</b>"]
    text = json.dumps(export)
    private = ["bora@", "1980-05", "Bora's", "Staff only", admin.id, room.invite, link["token"]]
    assert [each for each in [*private, "argon2", "flx_", "hash", "sigma"] if each in text] == []
    assert admin.get(f"/admin/users/{ayse.id}/export").ok()["games"] == export["games"]
