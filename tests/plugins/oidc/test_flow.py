"""The code flow against a real provider: what proves an identity, and what does not."""

import json
import re
import sys
from base64 import urlsafe_b64decode
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qsl, urlsplit

import pytest

from oyunhane.kernel import StartError
from oyunhane.kernel.testing.clock import START
from tests.plugins.oidc.provider import CLUB, answer_at, arrival

STALE, REFUSED = (400, "UNKNOWN_SIGN_IN"), (400, "PROVIDER_REFUSED")
UNAVAILABLE = (502, "PROVIDER_UNAVAILABLE")


def finish(server, body):
    return server.stranger.post(f"{CLUB}/finish", body)


def test_the_flow_has_pkce_and_proves_an_identity(world):
    listed = world.stranger.get("/auth/oidc/providers").ok()
    assert listed == {"providers": [{"id": "club", "name": "Kulüp"}]}
    departure = world.stranger.post(f"{CLUB}/begin").ok()
    asked = dict(parse_qsl(urlsplit(departure["url"]).query))
    assert (asked["response_type"], asked["code_challenge_method"]) == ("code", "S256")
    assert asked["redirect_uri"] == "https://club.example.com/oidc/club/callback"
    assert departure["secret"] not in departure["url"]

    proven = finish(world, arrival(world, "ayse")).ok()
    assert (proven["known"], proven["label"]) == (False, "ayse@example.com")
    assert proven["name"] == "ayse Öztürk"


def test_the_callback_hands_the_answer_to_the_page_as_data(world):
    reply = world.request("GET", "/oidc/club/callback?code=a%0D%0A/b&state=s")
    (packed,) = re.fullmatch(r"/#/oidc/club/([\w-]+)", reply.headers["location"]).groups()
    assert reply.status == 303
    assert json.loads(urlsafe_b64decode(packed + "==")) == {"state": "s", "code": "a\r\n/b"}


def test_a_state_works_once_and_for_ten_minutes(world):
    first, second = arrival(world, "ayse"), arrival(world, "ayse")
    world.advance(599)
    finish(world, first).ok()
    assert finish(world, first).refusal == STALE
    world.advance(1)
    assert finish(world, second).refusal == STALE


def test_a_state_works_only_in_the_browser_that_began_it(world):
    hers, his = arrival(world, "ayse"), arrival(world, "bora")
    assert finish(world, {**hers, "secret": his["secret"]}).refusal == STALE
    assert finish(world, {**hers, "secret": hers["state"]}).refusal == STALE
    assert finish(world, {**hers, "state": "wrong"}).refusal == STALE
    finish(world, hers).ok()


def test_a_wrong_used_expired_or_stolen_code_is_refused(world, provider):
    used = arrival(world, "ayse")
    finish(world, used).ok()
    for code in ("wrong", "", used["code"], arrival(world, "ayse")["code"]):
        assert finish(world, {**arrival(world, "bora"), "code": code}).refusal == REFUSED

    slow = arrival(world, "ayse")
    provider.steer(now=START + 90_000)
    assert finish(world, slow).refusal == REFUSED


@pytest.mark.parametrize("iss", ["https://other.example.com", None])
def test_an_answer_must_name_its_issuer(world, iss):
    assert finish(world, {**arrival(world, "ayse"), "iss": iss}).refusal == REFUSED


def test_an_answer_fits_only_its_own_provider(world, provider):
    club = provider.settings()["providers"]["club"]
    providers = {"club": club, "school": {**club, "client_id": "another"}}
    world.restart(config={"plugins": {"oidc": {"providers": providers}}})
    body = arrival(world, "ayse")
    assert world.stranger.post("/auth/oidc/providers/school/finish", body).refusal == STALE
    assert world.stranger.post("/auth/oidc/providers/none/finish", body).status == 404


@pytest.mark.parametrize("change", [("nonce=", "nonce=x"), ("=oyunhane", "=another")])
def test_a_code_for_another_nonce_or_client_is_refused(world, change):
    departure = world.stranger.post(f"{CLUB}/begin").ok()
    answer = answer_at(departure["url"].replace(*change), login="ayse")
    assert finish(world, {**answer, "secret": departure["secret"]}).refusal == REFUSED


@pytest.mark.parametrize(
    ("steering", "cause"),
    [({"now": START, "keys": "other"}, "bad_signature"), ({"now": START - 7_200_000}, "expired")],
)
def test_a_forged_or_expired_id_token_is_refused(world, provider, caplog, steering, cause):
    provider.steer(**steering)
    assert finish(world, arrival(world, "ayse")).refusal == REFUSED
    assert cause in caplog.text


def test_a_wrong_client_secret_shows_in_the_log(world, provider, caplog):
    world.restart(config={"plugins": {"oidc": provider.settings(client_secret="mistyped")}})
    assert finish(world, arrival(world, "ayse")).refusal == REFUSED
    assert "invalid_client" in caplog.text
    assert "mistyped" not in caplog.text


def test_a_provider_under_another_name_is_not_used(world, provider, caplog):
    world.restart(config={"plugins": {"oidc": provider.settings(issuer=f"{provider.issuer}/")}})
    assert world.stranger.post(f"{CLUB}/begin").refusal == UNAVAILABLE
    assert "so set issuer to that" in caplog.text


@pytest.mark.parametrize("path", ["/token", "/jwks"])
def test_a_failing_provider_gives_502_until_it_is_back(world, provider, path):
    provider.steer(now=START, fail="/.well-known/openid-configuration")
    assert world.stranger.post(f"{CLUB}/begin").refusal == UNAVAILABLE
    provider.steer(now=START, fail=path)
    assert finish(world, arrival(world, "ayse")).refusal == UNAVAILABLE
    provider.steer(now=START)
    finish(world, arrival(world, "ayse")).ok()


def test_a_hanging_provider_is_given_up_and_holds_up_nobody(make_live, provider):
    live = make_live({"plugins": {"oidc": {**provider.settings(), "timeout_seconds": 3}}})
    provider.steer(hang="/token")
    body, answered = arrival(live, "ayse"), 0
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(finish, live, body)
        while not waiting.done() and answered < 10:
            live.stranger.get("/time").ok()
            answered += 1
        assert (answered, waiting.result().refusal) == (10, UNAVAILABLE)
    assert "took too long" in live.log


def test_a_faulty_config_stops_the_start(make_world, config, provider):
    with pytest.raises(StartError, match="public_url"):
        make_world({"plugins": config["plugins"]})
    plain = provider.settings(issuer="http://id.example.com")
    with pytest.raises(StartError, match="issuer must begin with https://"):
        make_world({**config, "plugins": {"oidc": plain}})


def test_a_missing_extra_gives_the_install_command(make_world, config, monkeypatch):
    for name in ("service", "provider"):
        monkeypatch.delitem(sys.modules, f"oyunhane.plugins.oidc.{name}", raising=False)
    monkeypatch.setitem(sys.modules, "authlib.common.errors", None)
    with pytest.raises(StartError, match=re.escape("pip install 'oyunhane[oidc]'")):
        make_world(config)
