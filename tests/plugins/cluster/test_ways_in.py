"""Each step of a sign-in can reach another node."""

import pytest

from oyunhane.kernel.testing.clients import Caller
from tests.plugins.members.authenticator import Authenticator
from tests.plugins.oidc.conftest import provider, started_provider  # noqa: F401
from tests.plugins.oidc.provider import CLUB, arrival

ORIGIN = "https://club.example.com"


@pytest.fixture
def config(provider):  # noqa: F811
    plugins = {"members": {}, "oidc": provider.settings()}
    return {"server": {"public_url": ORIGIN}, "plugins": plugins}


def test_a_passkey_signs_in_and_a_lost_device_is_closed_on_another_node(cluster):
    here, there = cluster.nodes
    lost, phone = here.person(), Authenticator(ORIGIN)
    lost.connect()
    device = lost.get("/users/@me/devices").ok()["current"]
    Caller(there, lost.credential).post("/users/@me/passkeys", phone.creation(lost)).ok()

    answer = phone.assertion(here.stranger)
    found = Caller(there, there.stranger.post("/auth/passkey", answer).ok()["token"])
    assert here.stranger.post("/auth/passkey", answer).refusal == (400, "UNKNOWN_PASSKEY_CHALLENGE")

    found.delete(f"/users/@me/devices/{device}").ok()
    assert lost.socket.closed() == 4004
    assert lost.get("/users/@me").status == 401


def test_a_state_and_a_ticket_work_once_among_all_nodes(cluster):
    here, there = cluster.nodes
    body = arrival(here, "ayse")
    ticket = {"ticket": there.stranger.post(f"{CLUB}/finish", body).ok()["ticket"]}
    assert here.stranger.post(f"{CLUB}/finish", body).refusal == (400, "UNKNOWN_SIGN_IN")
    here.person().post("/users/@me/identities", ticket).ok()
    assert there.stranger.post("/auth/oidc/login", ticket).refusal == (400, "UNKNOWN_SIGN_IN")
