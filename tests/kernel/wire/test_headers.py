"""Headers that let a request in: a route's cookie, a plugin's key and a handshake's upgrade."""

import pytest

from oyunhane.kernel import ADMIN, Bucket, Request, route
from oyunhane.kernel.testing.clients import Caller
from oyunhane.kernel.testing.server import HANDSHAKE
from tests.support.plugins import install_plugin  # noqa: F401


class Routes:
    @route("POST", "/v1/jar", Bucket("jar", 10, 1), credential="none")
    def swap(self, request: Request) -> list[str | None]:
        held = request.cookie("biscuit")
        request.set_cookie("biscuit", None if held else "simit")
        return [held]

    @route("GET", "/v1/admin/jar", ADMIN, credential="admin")
    def peek(self) -> None:
        pass


@pytest.fixture
def config(install_plugin):  # noqa: F811
    def vouch_key(key, action):
        return (key, action) == ("jar-key", "GET /v1/admin/jar")

    install_plugin("jar", routes=lambda: [Routes()], vouch_key=vouch_key)
    return {"plugins": {"enabled": ["jar"]}, "server": {"allowed_origins": ["https://app.test"]}}


def swap(world, **headers):
    sent = {name.replace("_", "-"): value for name, value in headers.items()}
    return world.stranger.call("POST", "/jar", None, {"Host": "games.test", **sent})


def test_a_cookie_is_kept_from_scripts_other_paths_and_other_sites(world):
    kept = swap(world, Origin="http://games.test").headers["set-cookie"]
    assert set(kept.split("; ")) == {
        "biscuit=simit",
        "HttpOnly",
        "Max-Age=34560000",
        "Path=/v1/jar",
        "SameSite=Strict",
    }
    assert "Secure" in swap(world, X_Forwarded_Proto="https").headers["set-cookie"]
    read = swap(world, Cookie="biscuit=simit")
    assert (read.json, 'biscuit=""; expires=' in read.headers["set-cookie"]) == (["simit"], True)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://app.test"},
        {"Origin": "null"},
        {"Origin": "http://games.test:81"},
        {"Sec_Fetch_Site": "same-site"},
    ],
    ids=str,
)
def test_no_other_origin_uses_it_not_even_an_allowed_one(world, headers):
    assert swap(world, Cookie="biscuit=simit", **headers).refusal == (403, "ACCESS_DENIED")


@pytest.mark.parametrize("scheme", ["Admin", "Bearer"])
def test_a_plugins_key_opens_only_what_it_vouches_for(world, scheme):
    assert Caller(world, f"{scheme} jar-key").get("/admin/jar").status == 204
    assert Caller(world, f"{scheme} jar-key").get("/admin/tables").status == 401
    assert Caller(world, f"{scheme} wrong").get("/admin/jar").status == 401
    assert world.admin.get("/admin/jar").status == 204


@pytest.mark.parametrize(
    ("asked", "status"), [("keep-alive, Upgrade", 101), ("keep-alive", 426), ("", 426)]
)
def test_a_handshake_must_ask_for_the_upgrade_in_connection(world, asked, status):
    assert (
        world.request("GET", "/gateway?v=1", None, {**HANDSHAKE, "Connection": asked}).status
        == status
    )
