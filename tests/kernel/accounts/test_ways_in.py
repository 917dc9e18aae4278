"""The account's lists of devices and of ways in."""

from functools import partial

import pytest

from oyunhane.kernel import WayIn
from oyunhane.kernel.testing.clients import Caller
from tests.support.plugins import install_plugin  # noqa: F401

LOGIN = {"email": "ayse@example.com", "password": "a long password"}
CONFIRMED = {"current_password": LOGIN["password"]}
DEVICES, WAYS = "/users/@me/devices", "/users/@me/ways-in"


@pytest.fixture
def keys():
    """A stranger's ways in, as lists of names by account."""
    return {}


@pytest.fixture
def config(install_plugin, keys):  # noqa: F811
    def ways_in(user):
        own = keys.get(user.id, [])
        return (WayIn("key", name, name, 0, partial(own.remove, name)) for name in own)

    install_plugin("locksmith", ways_in=ways_in)
    return {"server": {"guest_days": 1}, "plugins": {"enabled": ["locksmith"]}}


def log_in(world, agent):
    answer = world.stranger.call("POST", "/auth/login", LOGIN, {"User-Agent": agent})
    return Caller(world, answer.ok()["token"])


def remove(person, way, **body):
    return person.call("DELETE", f"{WAYS}/{way['id']}", body)


def test_devices_are_listed_newest_first_and_exported(world):
    ayse = world.person(**LOGIN)
    world.advance(60)
    phone = log_in(world, "Phone/1 " + "x" * 1000)

    listed = phone.get(DEVICES).ok()
    newest, oldest = listed["devices"]
    assert newest["user_agent"] == "Phone/1 " + "x" * 248
    assert (listed["current"], ayse.get(DEVICES).ok()["current"]) == (newest["id"], oldest["id"])
    assert ayse.get("/users/@me/export").ok()["devices"] == [oldest, newest]
    assert not any(phone.credential.encode() in body for body in ayse.heard)


def test_removing_a_device_revokes_its_token_and_closes_its_sockets(world):
    ayse = world.person(**LOGIN)
    ayse.connect()
    phone, lost = log_in(world, "Phone"), ayse.get(DEVICES).ok()["current"]

    assert world.person("bora").delete(f"{DEVICES}/{lost}").refusal == (404, "UNKNOWN_DEVICE")
    ayse.get("/users/@me").ok()

    phone.delete(f"{DEVICES}/{lost}").ok()
    assert ayse.socket.closed() == 4004
    assert ayse.get("/users/@me").status == 401
    assert [each["user_agent"] for each in phone.get(DEVICES).ok()["devices"]] == ["Phone"]
    assert phone.delete(f"{DEVICES}/{lost}").refusal == (404, "UNKNOWN_DEVICE")


def test_the_password_and_a_plugins_ways_are_listed_and_removed(world, keys):
    ayse = world.person(**LOGIN)
    keys[ayse.id] = ["brass/1", "iron"]
    password, brass, iron = ayse.get(WAYS).ok()["ways"]
    assert (password["plugin"], password["kind"]) == (None, "password")
    assert (brass["plugin"], brass["kind"], brass["name"]) == ("locksmith", "key", "brass/1")

    assert remove(ayse, brass).fault == "current_password"
    assert remove(world.person("bora"), brass).refusal == (404, "UNKNOWN_WAY_IN")
    remove(ayse, brass, **CONFIRMED).ok()
    remove(ayse, password, **CONFIRMED).ok()

    assert world.stranger.post("/auth/login", LOGIN).fault == "password"
    assert ayse.get(WAYS).ok() == {"ways": [iron], "has_password": False, "at_risk": False}


def test_the_last_way_in_goes_only_if_its_owner_insists(world):
    ayse = world.person(**LOGIN)
    (password,) = ayse.get(WAYS).ok()["ways"]

    assert remove(ayse, password, **CONFIRMED).refusal == (409, "LAST_WAY_IN")
    world.stranger.post("/auth/login", LOGIN).ok()
    remove(ayse, password, **CONFIRMED, even_if_last=True).ok()
    assert ayse.get(WAYS).ok()["ways"] == []


def test_a_password_without_an_email_is_no_way_in(world):
    listed = world.person(password=LOGIN["password"]).get(WAYS).ok()
    assert (listed["ways"], listed["has_password"]) == ([], True)


def test_an_account_is_at_risk_with_something_to_lose_and_no_way_in(world, keys):
    guest = world.person()
    assert not guest.get(WAYS).ok()["at_risk"]
    world.admin.patch(f"/admin/users/{guest.id}", {"verified": True}).ok()
    assert guest.get(WAYS).ok()["at_risk"]
    keys[guest.id] = ["brass"]
    assert not guest.get(WAYS).ok()["at_risk"]


def test_a_reset_removes_the_ways_that_an_intruder_could_have_added(world, keys):
    ayse = world.person(**LOGIN)
    keys[ayse.id] = ["brass", "iron"]

    ayse.patch("/users/@me", {"password": "one of her own", **CONFIRMED}).ok()
    assert not world.host.accounts.reset_password(ayse.id, "a stale link", 0)
    assert keys[ayse.id] == ["brass", "iron"]
    assert world.host.accounts.reset_password(ayse.id, "from a link")
    assert keys[ayse.id] == []


def test_a_guest_with_a_way_in_is_not_pruned(world, keys):
    kept, idle = world.person(), world.person("bora")
    keys[kept.id], keys[idle.id] = ["brass"], []
    world.serve_idly(2 * 86_400)
    world.advance(3600)
    assert (kept.get("/users/@me").status, idle.get("/users/@me").status) == (200, 401)
