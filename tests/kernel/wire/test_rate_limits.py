"""Rate buckets at their real sizes, and whose address they count."""

import pytest

from oyunhane.kernel.testing.clients import Caller

PROXY = "10.0.0.1"


@pytest.fixture
def config():
    return {"limits": {"scale": 1}, "server": {"trusted_proxies": ["10.0.0.0/24"]}}


def create_guild(person):
    """Ten a minute."""
    return person.post("/guilds", {"name": "Kahve"})


def remaining(answer):
    return int(answer.headers["x-ratelimit-remaining"])


def share_a_bucket(world, *clients):
    """Each client is the peer's address and its X-Forwarded-For."""
    left = []
    for world.address, forwarded in clients:
        left.append(remaining(world.stranger.get("/invites/x", {"X-Forwarded-For": forwarded})))
    return left[1] == left[0] - 1


def test_a_bucket_counts_down_and_then_says_how_long_to_wait(world):
    ayse = world.person()
    assert [remaining(create_guild(ayse)) for _ in range(10)] == list(range(9, -1, -1))
    world.advance(1.25)

    answer = create_guild(ayse)

    assert answer.status == 429
    assert answer.json == {
        "code": "RATE_LIMITED",
        "message": answer.json["message"],
        "global": False,
        "retry_after": 4.75,
    }
    assert answer.headers.items() >= {
        ("retry-after", "5"),
        ("x-ratelimit-limit", "10"),
        ("x-ratelimit-remaining", "0"),
        ("x-ratelimit-reset", str((world.clock.now() + 58_750) // 1000)),
        ("x-ratelimit-reset-after", "58.750"),
        ("x-ratelimit-bucket", "guild:create"),
        ("x-ratelimit-scope", "user"),
    }
    assert len(ayse.get("/users/@me/guilds").ok()) == 10
    create_guild(world.person("other")).ok()


def test_a_bucket_refills_evenly_and_a_429_does_not_count(world):
    ayse = world.person()
    for _ in range(40):
        create_guild(ayse)

    world.advance(5.9)
    assert create_guild(ayse).status == 429
    world.advance(0.1)
    assert [create_guild(ayse).status for _ in range(2)] == [200, 429]
    world.advance(120)
    assert remaining(create_guild(ayse)) == 9


def test_a_refused_request_counts_and_the_limit_comes_before_validation(world):
    ayse = world.person()
    assert [ayse.post("/guilds", b"{").status for _ in range(11)] == [400] * 10 + [429]


def test_each_channel_has_its_own_bucket_but_made_up_ids_meet_the_accounts(world):
    ayse = world.person()
    answers = [ayse.get(f"/channels/{number}") for number in range(1, 302)]

    assert {(answer.status, remaining(answer)) for answer in answers[:300]} == {(404, 99)}
    assert (answers[300].status, answers[300].headers["x-ratelimit-bucket"]) == (429, "account")
    world.person("other").get("/users/@me").ok()


def test_guessing_credentials_meets_the_bucket_of_the_address(world):
    ayse = world.person()
    world.address = "192.0.2.1"
    guesses = [Caller(world, f"Admin {number}").get("/admin/tables") for number in range(601)]

    assert [guess.status for guess in guesses] == [401] * 600 + [429]
    assert world.admin.get("/admin/tables").status == 429
    ayse.get("/users/@me").ok()


def test_registration_is_limited_for_each_address(world):
    statuses = [world.stranger.post("/auth/register", {}).status for _ in range(101)]
    assert statuses == [400] * 100 + [429]
    world.address = "192.0.2.1"
    world.person()


def test_login_is_limited_for_each_address(world):
    assert [world.stranger.post("/auth/login", {}).status for _ in range(31)] == [400] * 30 + [429]


@pytest.mark.parametrize(("route", "allowed"), [("login", 10), ("register", 5)])
def test_an_email_is_limited_across_addresses_and_its_429_costs_nothing(world, route, allowed):
    body = {"username": "ayse", "email": "ayse@example.com", "password": "correct horse"}
    for number in range(allowed):
        world.address = f"192.0.2.{number}"
        first = world.stranger.post(f"/auth/{route}", body)
        assert first.status != 429

    world.address = "198.51.100.1"
    assert (
        world.stranger.post(f"/auth/{route}", body | {"email": " AYSE@example.com"}).status == 429
    )
    other = world.stranger.post(f"/auth/{route}", body | {"email": "other@example.com"})
    assert other.status != 429
    assert remaining(other) == remaining(first)


def test_scale_multiplies_a_bucket(make_world):
    ayse = make_world({"limits": {"scale": 0.2}}).person()
    assert [create_guild(ayse).status for _ in range(3)] == [200, 200, 429]


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        (("192.0.2.1", "198.51.100.1"), ("192.0.2.1", "198.51.100.2"), True),
        ((PROXY, "198.51.100.1"), (PROXY, "198.51.100.2"), False),
        ((PROXY, "198.51.100.1"), ("198.51.100.1", ""), True),
        ((PROXY, "203.0.113.1, 198.51.100.1"), (PROXY, "203.0.113.2,198.51.100.1"), True),
        ((PROXY, "198.51.100.1, 10.0.0.2"), (PROXY, "198.51.100.2, 10.0.0.2"), False),
        ((PROXY, "nonsense"), (PROXY, ""), True),
        ((f"::ffff:{PROXY}", "198.51.100.1"), ("::ffff:198.51.100.1", ""), True),
        (("2001:db8::1", ""), ("2001:db8::ffff:2", ""), True),
        (("2001:db8::1", ""), ("2001:db8:0:1::1", ""), False),
    ],
    ids=str,
)
def test_the_client_is_the_nearest_hop_that_is_no_named_proxy(world, first, second, same):
    assert share_a_bucket(world, first, second) is same


@pytest.mark.parametrize(
    ("server", "told_apart"),
    [
        ({}, True),
        ({"bind": "[::1]:8000"}, True),
        ({"bind": "localhost:8000"}, True),
        ({"bind": "0.0.0.0:8000"}, False),
        ({"trusted_proxies": []}, False),
    ],
    ids=str,
)
def test_a_server_on_loopback_trusts_a_proxy_there_unless_told_not_to(
    make_world, server, told_apart
):
    world = make_world({"limits": {"scale": 1}, "server": server})
    assert (
        share_a_bucket(world, ("127.0.0.1", "192.0.2.1"), ("127.0.0.1", "192.0.2.2")) != told_apart
    )


def test_a_proxy_that_the_config_does_not_name_is_trusted_for_the_last_entry_alone(make_world):
    world = make_world({"limits": {"scale": 1}})
    forged = [("127.0.0.1", f"192.0.2.{number}, 127.0.0.1") for number in (1, 2)]
    assert share_a_bucket(world, *forged)


@pytest.mark.parametrize(("peer", "scheme"), [(PROXY, "https"), ("203.0.113.9", "http")])
def test_only_a_trusted_proxy_can_say_that_a_request_was_secure(world, peer, scheme):
    world.address = peer
    found = world.request("GET", "/.well-known/fluxer", None, {"X-Forwarded-Proto": "https"})
    assert found.ok()["endpoints"]["api"].startswith(f"{scheme}://")


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        ("203.0.113.7:4000", "203.0.113.8:4000", False),
        ("203.0.113.7:4000", "203.0.113.7:4001", True),
        ("203.0.113.7:4000", "203.0.113.7", True),
        ("[2001:db8:1::1]:4000", "[2001:db8:2::1]:4000", False),
        ("[2001:db8:1::1]", "[2001:db8:2::1]", False),
        ("[2001:db8:1::1]:4000", "2001:db8:1::2", True),
        ("[::ffff:203.0.113.7]:4000", "203.0.113.7", True),
        ("203.0.113.7:4000, 10.0.0.2:80", "203.0.113.8:4000, 10.0.0.2:80", False),
    ],
)
def test_a_forwarded_address_may_have_a_port_and_brackets(make_world, first, second, shared):
    world = make_world({"server": {"trusted_proxies": ["10.0.0.0/8"]}})
    assert share_a_bucket(world, ("10.0.0.1", first), ("10.0.0.1", second)) == shared
