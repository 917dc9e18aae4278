"""Passkeys through the API. tests/browser/test_passkeys.py has Chromium's own authenticator."""

import sys

import pytest

from oyunhane.kernel.testing.clients import Caller
from oyunhane.plugins.members.passkeys.models import PasskeyRow
from tests.plugins.members.authenticator import PRESENT, Authenticator

ORIGIN = "https://club.example.com"
LOGIN = {"email": "ayse@example.com", "password": "a long password"}
WAYS, OPTIONS = "/users/@me/ways-in", "/users/@me/passkeys/options"
REFUSED, UNKNOWN, STALE = (
    (400, "PASSKEY_REFUSED"),
    (404, "UNKNOWN_PASSKEY"),
    (400, "UNKNOWN_PASSKEY_CHALLENGE"),
)


@pytest.fixture
def config():
    server = {"public_url": ORIGIN, "guest_days": 1}
    return {"server": server, "plugins": {"enabled": ["admin"], "members": {}}}


@pytest.fixture
def ayse(world):
    return world.person(global_name="Ayşe")


@pytest.fixture
def phone(ayse):
    phone = Authenticator(ORIGIN)
    phone.add_to(ayse).ok()
    return phone


def test_a_guest_adds_a_passkey_and_signs_in_with_it_alone(world, ayse, phone):
    options = ayse.post(OPTIONS).ok()["options"]
    assert options["rp"]["id"] == "club.example.com"
    assert options["authenticatorSelection"]["residentKey"] == "required"
    assert len(options["excludeCredentials"]) == 1

    world.restart(config={"server": {"registration": False}})
    back = Caller(world, phone.sign_in(world).ok()["token"])
    assert back.get("/users/@me").ok()["id"] == ayse.id
    assert len(back.get("/users/@me/devices").ok()["devices"]) == 2
    (way,) = back.get(WAYS).ok()["ways"]
    assert (way["plugin"], way["kind"], way["name"]) == ("members", "passkey", "Phone")


def test_a_challenge_works_once_and_for_five_minutes(world, phone):
    first, second = phone.assertion(world.stranger), phone.assertion(world.stranger)
    world.advance(299)
    world.stranger.post("/auth/passkey", first).ok()
    assert world.stranger.post("/auth/passkey", first).refusal == STALE
    world.advance(1)
    assert world.stranger.post("/auth/passkey", second).refusal == STALE


def test_an_answer_fits_only_its_own_challenge_and_account(world, ayse, phone):
    old, new = phone.assertion(world.stranger), phone.assertion(world.stranger)
    swapped = {**old, "challenge": new["challenge"]}
    assert world.stranger.post("/auth/passkey", swapped).refusal == REFUSED

    hers = Authenticator(ORIGIN).creation(ayse)
    assert world.person("bora").post("/users/@me/passkeys", hers).refusal == STALE
    assert world.stranger.post("/auth/passkey", hers).refusal == STALE
    ayse.post("/users/@me/passkeys", hers).ok()


@pytest.mark.parametrize(
    "fault",
    [
        {"origin": "https://club.example.com.example.net"},
        {"origin": "http://club.example.com"},
        {"flags": PRESENT},
        {"key": Authenticator(ORIGIN).key},
        {"count": 0},
    ],
    ids=["another site", "plain HTTP", "not unlocked", "another key", "a copy"],
)
def test_a_faulty_answer_signs_nobody_in(world, phone, fault):
    phone.sign_in(world).ok()
    vars(phone).update(fault)
    assert phone.sign_in(world).refusal == REFUSED


@pytest.mark.parametrize("junk", ["", "AAAA", "oA", "ş", 5, None])
def test_a_malformed_answer_is_refused(world, ayse, phone, junk):
    for path, make, part in (
        ("/auth/passkey", phone.assertion, "authenticatorData"),
        ("/auth/passkey", phone.assertion, "clientDataJSON"),
        ("/users/@me/passkeys", Authenticator(ORIGIN).creation, "attestationObject"),
    ):
        body = make(ayse)
        body["credential"]["response"][part] = junk
        assert ayse.post(path, body).refusal == REFUSED


def test_nobody_takes_over_the_id_of_anothers_passkey(world, ayse, phone):
    copy = Authenticator(ORIGIN)
    copy.id = phone.id
    assert copy.add_to(world.person("bora")).refusal == REFUSED
    assert phone.sign_in(world).ok()["user_id"] == ayse.id


def test_a_passkey_works_only_at_the_host_that_it_was_made_for(world, ayse, phone):
    phone.origin = "https://other.example.com"
    world.restart(config={"server": {"public_url": phone.origin}})
    assert [way["works"] for way in ayse.get(WAYS).ok()["ways"]] == [False]
    assert phone.sign_in(world).refusal == UNKNOWN


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("http://localhost:8000", "http://localhost:8000"),
        ("https://Club.example.com:443/", ORIGIN),
        ("https://club.example.com:8443", "https://club.example.com:8443"),
        ("http://club.example.com", None),
        ("http://127.0.0.1:8000", None),
        ("https://[::1]", None),
    ],
)
def test_passkeys_need_https_or_localhost_and_a_name(make_world, config, url, origin):
    world = make_world({**config, "server": {"public_url": url}})
    if origin:
        Authenticator(origin).add_to(world.person()).ok()
    else:
        assert world.person().post(OPTIONS).refusal == (400, "PASSKEYS_UNAVAILABLE")


def test_adding_one_needs_the_password_and_a_reset_removes_it(world):
    ayse, phone = world.person(**LOGIN), Authenticator(ORIGIN)
    assert ayse.post(OPTIONS).fault == "current_password"
    body = phone.creation(ayse, current_password=LOGIN["password"])
    unconfirmed = {**body, "current_password": ""}
    assert ayse.post("/users/@me/passkeys", unconfirmed).fault == "current_password"
    phone.add_to(ayse, current_password=LOGIN["password"]).ok()

    token = world.admin.post(f"/admin/users/{ayse.id}/reset-link").ok()["token"]
    world.stranger.post("/auth/reset-link", {"token": token, "password": "another one"}).ok()
    assert phone.sign_in(world).refusal == UNKNOWN


def test_a_suspended_account_gets_no_token(world, ayse, phone):
    world.admin.put(f"/admin/users/{ayse.id}/suspension", {"reason": "Spam"}).ok()
    assert phone.sign_in(world).refusal[:2] == (403, "ACCOUNT_SUSPENDED")


def test_a_removed_passkey_no_longer_works(world, ayse, phone):
    path = f"{WAYS}/{ayse.get(WAYS).ok()['ways'][0]['id']}"
    assert ayse.delete(path).refusal == (409, "LAST_WAY_IN")
    ayse.call("DELETE", path, {"even_if_last": True}).ok()
    assert phone.sign_in(world).refusal == UNKNOWN


def test_an_account_has_at_most_twenty(ayse):
    late = Authenticator(ORIGIN).creation(ayse)
    for _ in range(20):
        Authenticator(ORIGIN).add_to(ayse).ok()
    assert ayse.post(OPTIONS).refusal == (400, "TOO_MANY_PASSKEYS")
    assert ayse.post("/users/@me/passkeys", late).refusal == (400, "TOO_MANY_PASSKEYS")


@pytest.mark.parametrize("disabled", [[], ["members"]])
def test_a_guest_with_a_passkey_is_not_pruned(world, ayse, phone, disabled):
    world.restart(config={"plugins": {"disabled": disabled}})
    world.serve_idly(2 * 86_400)
    world.advance(700)
    ayse.get("/users/@me").ok()


def test_export_and_deletion_cover_passkeys(world, ayse, phone):
    phone.sign_in(world).ok()
    (exported,) = ayse.get("/users/@me/export").ok()["plugins"]["members"]["passkeys"]
    assert (exported["name"], exported["host"]) == ("Phone", "club.example.com")
    assert exported["used_at"]

    ayse.post("/users/@me/delete").ok()
    assert PasskeyRow.select().count(world.host.database) == 0
    assert phone.sign_in(world).refusal == UNKNOWN


def test_a_missing_extra_gives_the_install_command(ayse, monkeypatch):
    monkeypatch.delitem(sys.modules, "oyunhane.plugins.members.passkeys.ceremonies", raising=False)
    monkeypatch.setitem(sys.modules, "webauthn", None)
    assert "pip install 'oyunhane[members]'" in ayse.post(OPTIONS).json["message"]
