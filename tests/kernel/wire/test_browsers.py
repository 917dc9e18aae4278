"""CORS, socket origins, ETags and discovery."""

import pytest

from oyunhane.kernel.testing.server import HANDSHAKE

APP = "https://app.example.com"


@pytest.fixture
def config():
    return {"server": {"allowed_origins": [APP + "/"]}}


def listed(answer, header):
    return {name.strip().lower() for name in answer.headers.get(header, "").split(",")}


def test_an_allowed_origin_is_echoed_on_every_answer_without_cookies(world):
    for path in ("/healthz", "/v1/users/@me", "/v1/nothing"):
        answer = world.request("GET", path, headers={"Origin": APP})

        assert answer.headers["access-control-allow-origin"] == APP
        assert "origin" in listed(answer, "vary")
        assert not {"set-cookie", "access-control-allow-credentials"} & set(answer.headers)


def test_a_page_may_read_the_etag_and_the_rate_limit_headers(world):
    answer = world.person().get("/experiments", {"Origin": APP})
    rate = {name for name in answer.headers if name.startswith("x-ratelimit-")}

    assert len(rate) == 6
    assert listed(answer, "access-control-expose-headers") >= {"etag", "retry-after", *rate}


def test_other_origins_get_no_cors_header(world):
    for origin in ("https://example.org", APP + ".example.org", "http://app.example.com", "null"):
        for method in ("GET", "OPTIONS"):
            headers = world.request(method, "/healthz", headers={"Origin": origin}).headers
            assert not [name for name in headers if name.startswith("access-control")]


def test_a_preflight_needs_no_credential(world):
    asking = {"Origin": APP, "Access-Control-Request-Method": "PATCH"}
    answer = world.request("OPTIONS", "/v1/users/@me", headers=asking)

    answer.ok()
    assert listed(answer, "access-control-allow-methods") >= {"put", "patch", "delete"}
    wanted = {"authorization", "content-type", "if-none-match"}
    assert listed(answer, "access-control-allow-headers") >= wanted


@pytest.mark.parametrize(
    ("path", "vary"), [("/v1/experiments", "Authorization"), ("/web/kit.js", "Accept-Encoding")]
)
def test_an_echoed_origin_is_added_to_what_a_reply_varies_by(make_world, path, vary):
    world = make_world({"server": {"allowed_origins": [APP]}, "plugins": {"enabled": ["web"]}})
    headers = {"Authorization": world.person().credential}
    assert world.request("GET", path, headers=headers).headers["vary"] == vary

    for status, held in ((200, '"other"'), (304, "*")):
        answer = world.request("GET", path, None, headers | {"Origin": APP, "If-None-Match": held})
        assert (answer.status, answer.headers["vary"]) == (status, f"{vary}, Origin")


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("games.example.com:443", "https://games.example.com", 101),
        ("games.example.com:80", "http://games.example.com", 101),
        ("games.example.com", "https://games.example.com:443", 101),
        ("Games.Example.COM:443", "HTTPS://games.example.com", 101),
        ("[2001:DB8:0::1]:443", "https://[2001:db8::1]", 101),
        ("games.example.com:443", "http://games.example.com", 403),
        ("games.example.com:8443", "https://games.example.com", 403),
        ("games.example.com", "https://someone@games.example.com", 403),
        ("games.example.com", "https://games.example.com:port", 403),
        ("[", "https://[::1", 403),
    ],
)
def test_a_socket_from_the_servers_own_origin_is_known_in_any_spelling(world, host, origin, status):
    headers = HANDSHAKE | {"Host": host, "Origin": origin}
    assert world.request("GET", "/gateway?v=1", headers=headers).status == status


@pytest.mark.parametrize(
    ("configured", "sent"),
    [
        ("https://App.example.com:443/", APP),
        ("http://app.example.com:80", "http://app.example.com"),
        ("https://[2001:db8:0:0::1]:443", "https://[2001:db8::1]"),
        ("https://çay.example", "https://xn--ay-3ia.example"),
    ],
)
def test_a_configured_origin_is_known_as_a_browser_spells_it(make_world, configured, sent):
    allowing = make_world({"server": {"allowed_origins": [configured]}})
    answer = allowing.request("GET", "/healthz", headers={"Origin": sent})
    assert answer.headers["access-control-allow-origin"] == sent

    own = make_world({"server": {"allowed_origins": [], "public_url": configured}})
    for world in (allowing, own):
        headers = HANDSHAKE | {"Origin": sent}
        assert world.request("GET", "/gateway?v=1", headers=headers).status == 101


def test_a_socket_is_accepted_with_no_origin_the_servers_own_or_an_allowed_one(world):
    def status(**origin):
        headers = HANDSHAKE | {"Host": "games.example.com:8000"} | origin
        return world.request("GET", "/gateway?v=1", headers=headers).status

    assert {status(), status(Origin=APP), status(Origin="http://games.example.com:8000")} == {101}
    for origin in ("https://example.org", "http://games.example.com:8001", "null"):
        assert status(Origin=origin) == 403


def test_if_none_match_is_compared_weakly_and_may_be_a_list_or_a_star(world):
    ayse = world.person()
    tag = ayse.get("/experiments").headers["etag"]

    for held in (tag, f"W/{tag}", f'"other", W/{tag}', f'{tag},"other"', "*"):
        answer = ayse.get("/experiments", {"If-None-Match": held})
        assert (answer.status, answer.body, answer.headers["etag"]) == (304, b"", tag), held
    for held in ('"other"', '"', "W/", ",,", "", "\xff"):
        assert ayse.get("/experiments", {"If-None-Match": held}).status == 200, held
    assert world.stranger.get("/experiments", {"If-None-Match": "*"}).status == 401

    world.admin.patch("/admin/instance/config", {"voice_room": {"games_enabled": False}}).ok()
    assert ayse.get("/experiments", {"If-None-Match": tag}).status == 200


@pytest.mark.parametrize(
    ("server", "api", "gateway"),
    [
        ({}, "http://box:8000", "ws://box:8000/gateway"),
        ({"public_url": "https://x.example/"}, "https://x.example", "wss://x.example/gateway"),
    ],
)
def test_discovery_names_the_public_url_or_else_the_host_asked(make_world, server, api, gateway):
    world, host = make_world({"server": server}), {"Host": "box:8000"}

    assert world.request("GET", "/.well-known/fluxer", headers=host).ok() == {
        "api_code_version": 1,
        "endpoints": {"api": api, "api_client": api, "api_public": api, "gateway": gateway},
    }
    found = world.person().get("/gateway/bot", host).ok()
    assert (found["url"], found["shards"]) == (gateway, 1)
    limit = found["session_start_limit"]
    assert set(limit) == {"total", "remaining", "reset_after", "max_concurrency"}
    assert world.stranger.get("/gateway/bot").status == 401
