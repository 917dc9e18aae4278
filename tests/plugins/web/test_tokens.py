import json
from http.cookies import SimpleCookie

import pytest


@pytest.fixture
def config():
    return {"plugins": {"enabled": ["web"]}}


class Jar:
    """A browser's cookie, and its requests to the one route that takes it."""

    def __init__(self, world):
        self.world = world
        self.header = ""

    def keep(self, tokens=None, **headers):
        body = json.dumps({"tokens": tokens or {}}).encode()
        reply = self.world.request("POST", "/web/tokens", body, {"Cookie": self.header, **headers})
        if written := reply.headers.get("set-cookie"):
            [self.cookie] = SimpleCookie(written).values()
            self.header = written.partition(";")[0]
        return reply


def test_the_cookie_gives_back_what_was_kept_and_each_visit_renews_it(world):
    jar, token = Jar(world), world.person().credential
    store = jar.keep().ok()["store"]
    jar.keep({token: store, "flx_older": ""}).ok()
    world.restart()
    reply = jar.keep()
    assert reply.ok() == {"store": store, "tokens": {token: store, "flx_older": ""}}
    assert reply.headers["set-cookie"].startswith(jar.header)
    assert reply.headers["cache-control"] == "no-store"
    wanted = {"httponly": True, "samesite": "Strict", "path": "/web/tokens", "max-age": "34560000"}
    assert {name: jar.cookie[name] for name in wanted} == wanted

    assert jar.keep({token: None}).ok()["tokens"] == {"flx_older": ""}
    assert jar.keep({"flx_older": None}).ok()["tokens"] == {}
    assert jar.cookie.value == ""


@pytest.mark.parametrize(
    "header", [{"Origin": "https://app.example"}, {"Sec-Fetch-Site": "same-site"}]
)
def test_another_origin_can_neither_read_nor_set_it_even_if_allowed(make_world, config, header):
    jar = Jar(make_world(config | {"server": {"allowed_origins": ["https://app.example"]}}))
    jar.keep({"flx_mine": ""}).ok()
    reply = jar.keep({"flx_planted": ""}, **header)
    assert reply.refusal == (403, "ACCESS_DENIED")
    assert jar.keep().ok()["tokens"] == {"flx_mine": ""}


@pytest.mark.parametrize(("method", "path"), [("GET", "/v1/users/@me"), ("POST", "/web/rooms")])
def test_no_other_route_takes_the_cookie(world, method, path):
    jar = Jar(world)
    jar.keep({world.person().credential: world.host.store_id()}).ok()
    assert world.request(method, path, None, {"Cookie": jar.header}).status == 401


def test_many_empty_stores_push_out_neither_the_first_token_nor_the_latest(world):
    jar = Jar(world)
    for number in range(30):
        kept = jar.keep({f"t{number}": f"s{number}"}).ok()["tokens"]
    assert list(kept) == [f"t{number}" for number in (0, 1, 2, 3, 4, 25, 26, 27, 28, 29)]


@pytest.mark.parametrize(
    "tokens", [{"a;Path=/": ""}, {"a": "b|c:d"}, {"a" * 65: ""}, {f"t{n}": "" for n in range(101)}]
)
def test_only_a_few_plain_tokens_go_into_the_cookie(world, tokens):
    reply = Jar(world).keep(tokens)
    assert reply.refusal == (400, "INVALID_FORM_BODY")
    assert "set-cookie" not in reply.headers


def test_a_damaged_cookie_counts_as_none(world):
    assert Jar(world).keep(Cookie='oyunhane="%%|:|\\012"').ok()["tokens"] == {}
