"""Passwords in either Unicode form, and requests that race a change of email or password."""

from unicodedata import normalize

import argon2
import pytest

from oyunhane.kernel.store.models import TokenRow, UserRow
from oyunhane.kernel.testing.clients import Caller
from tests.plugins.cluster.nodes import FakeCluster
from tests.support.clock import while_hashing

AYSE = {"email": "ayse@example.com", "password": "correct horse"}
CONFIRMED = {"current_password": AYSE["password"]}
NEW = "battery staple"
ME = "/users/@me"

COMPOSED = "şifrem çok gizli"
DECOMPOSED = normalize("NFD", COMPOSED)
MIXED = COMPOSED[:3] + normalize("NFD", COMPOSED[3:])

CHANGES = {
    "password": lambda world, ayse: ayse.patch(ME, {"password": NEW, **CONFIRMED}).ok(),
    "email": lambda world, ayse: ayse.patch(ME, {"email": "new@example.com", **CONFIRMED}).ok(),
    "reset": lambda world, ayse: world.host.accounts.reset_password(ayse.id, NEW),
    "deletion": lambda world, ayse: ayse.post(f"{ME}/delete", CONFIRMED).ok(),
}


@pytest.fixture
def ayse(world):
    return world.person(**AYSE)


def log_in(world, password=AYSE["password"]):
    return world.stranger.post("/auth/login", AYSE | {"password": password})


def count_tokens(world):
    return TokenRow.select().count(world.host.database)


@pytest.mark.parametrize("change", CHANGES)
def test_a_sign_in_that_a_change_overtakes_gets_no_token(world, ayse, change):
    with while_hashing(world.clock, lambda: CHANGES[change](world, ayse)):
        assert log_in(world).fault == "password"
    assert count_tokens(world) == (change in ("password", "email"))


def test_a_sign_in_that_overtakes_a_change_loses_its_token(world, ayse):
    tokens = []
    with while_hashing(world.clock, lambda: tokens.append(log_in(world).ok()["token"]), skip=1):
        CHANGES["password"](world, ayse)
    assert (ayse.get(ME).status, Caller(world, tokens[0]).get(ME).status) == (200, 401)


def test_a_sign_in_that_a_change_on_another_node_overtakes_gets_no_token(make_store, tmp_path):
    cluster = FakeCluster(make_store(), tmp_path)
    try:
        cluster.add({})
        cluster.add({})
        here, there = cluster.nodes
        ayse = there.person(**AYSE)
        cluster.deaf.add(here)
        with while_hashing(here.clock, lambda: CHANGES["password"](there, ayse)):
            assert log_in(here).fault == "password"
        log_in(here, NEW).ok()
    finally:
        cluster.kill()


def test_a_password_is_not_changed_unless_the_old_tokens_go_with_it(world, ayse, monkeypatch):
    def fail():
        raise OSError("the process died")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="died"):
        patch.setattr(TokenRow, "delete", fail)
        CHANGES["reset"](world, ayse)
    log_in(world).ok()


@pytest.mark.parametrize(
    ("method", "path", "body", "skip"),
    [
        ("PATCH", ME, {"password": "thief's password"}, 0),
        ("PATCH", ME, {"password": "thief's password"}, 1),
        ("PATCH", ME, {"email": "thief@example.com"}, 0),
        ("POST", f"{ME}/delete", {}, 0),
    ],
)
def test_a_confirmation_that_a_reset_overtakes_is_refused(world, ayse, method, path, body, skip):
    with while_hashing(world.clock, lambda: CHANGES["reset"](world, ayse), skip):
        assert ayse.call(method, path, body | CONFIRMED).fault == "current_password"
    assert log_in(world, NEW).ok()["user_id"] == ayse.id


def test_a_first_password_that_a_reset_overtakes_is_refused(world):
    guest = world.person(email=AYSE["email"])
    with while_hashing(world.clock, lambda: CHANGES["reset"](world, guest)):
        assert guest.patch(ME, {"password": "thief's password"}).fault == "current_password"
    log_in(world, NEW).ok()


def test_other_changes_to_the_account_do_not_disturb_a_sign_in(world, ayse):
    with while_hashing(world.clock, lambda: ayse.patch(ME, {"username": "ayse2"}).ok()):
        log_in(world).ok()


@pytest.mark.parametrize("change", ["password", "reset"])
def test_a_new_password_ends_a_lockout_and_gets_ten_tries_of_its_own(make_world, change):
    world = make_world({"limits": {"scale": 1}})
    ayse = world.person(**AYSE)
    assert [log_in(world, "wrong").status for _ in range(11)] == [400] * 10 + [429]

    CHANGES[change](world, ayse)

    log_in(world, NEW).ok()
    assert [log_in(world, "wrong").status for _ in range(10)] == [400] * 9 + [429]


@pytest.mark.parametrize("registered", [COMPOSED, DECOMPOSED, MIXED], ids=ascii)
def test_a_password_is_the_same_in_any_unicode_form(world, registered):
    ayse = world.person(**AYSE | {"password": registered})
    for typed in (COMPOSED, DECOMPOSED, MIXED):
        log_in(world, typed).ok()
    assert log_in(world, "sifrem cok gizli").fault == "password"
    ayse.post(f"{ME}/delete", {"current_password": DECOMPOSED}).ok()


def test_the_longest_password_can_be_typed_decomposed(world):
    world.person(**AYSE | {"password": "ᾂ" * 256})
    log_in(world, normalize("NFD", "ᾂ" * 256)).ok()


@pytest.mark.parametrize(
    ("hashed", "accepted"),
    [(COMPOSED, [COMPOSED, DECOMPOSED]), (DECOMPOSED, [COMPOSED, DECOMPOSED]), (MIXED, [MIXED])],
    ids=["composed", "decomposed", "mixed"],
)
def test_a_hash_of_a_password_as_it_was_typed_still_works(world, ayse, hashed, accepted):
    stored = argon2.PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash(hashed)
    UserRow.update(password_hash=stored).execute(world.host.database)
    for typed in accepted:
        log_in(world, typed).ok()


def test_an_unknown_email_costs_as_many_hashes_as_a_wrong_password(world, ayse, monkeypatch):
    calls = []
    monkeypatch.setattr(argon2.PasswordHasher, "hash", lambda *_: calls.append("unknown"))
    verify = argon2.PasswordHasher.verify
    monkeypatch.setattr(
        argon2.PasswordHasher, "verify", lambda *args: calls.append("known") or verify(*args)
    )
    log_in(world, MIXED)
    world.stranger.post("/auth/login", {"email": "nobody@example.com", "password": MIXED})
    assert calls.count("known") == calls.count("unknown") > 0
