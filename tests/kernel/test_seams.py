"""Refusals, services, jobs on one node, and routes that another package's plugin already has."""

import sys

import pytest

from oyunhane.kernel import StartError
from tests.kernel.cli.installing import install_fixture  # noqa: F401
from tests.plugins.cluster.nodes import FakeCluster
from tests.support.live import run

GUARD = """
    NO = ErrorCode(403, "NO", "No.")
    refused = set()

    def check(what):
        if what in refused:
            raise NO()

    @hookimpl
    def check_registration(address): check(address)

    @hookimpl
    def check_access(action): check(action)

    @hookimpl
    def check_seat(kind): check(kind)
"""
PERMISSIVE = "@hookimpl(tryfirst=True)\ndef check_access(): return True"
OLDER = """
    class Routes:
        @route("GET", "/v1/users/@me/export", Bucket("old", 9, 1))
        def export(self) -> str: return "theirs"

        @route("GET", "/v1/admin/users", ADMIN, credential="admin")
        def users(self) -> str: return "theirs"

        @route("GET", "/v1/admin/reports/{id}", ADMIN, credential="admin")
        def report(self, id: str) -> str: return id

    @hookimpl
    def routes(): return [Routes()]

    @hookimpl
    def commands(): return [click.Command("admin", callback=lambda: print("theirs"))]
"""


@pytest.fixture
def guarded(install, make_world):
    install("guard", GUARD)
    install("permissive", PERMISSIVE)
    world = make_world({"plugins": {"enabled": ["chess", "guard", "permissive"]}})
    return world, sys.modules["guard_plugin"].refused


def test_a_plugin_refuses_a_registration_a_sign_in_and_a_request(guarded):
    world, refused = guarded
    credentials = {"email": "a@example.com", "password": "a long password"}
    ayse = world.person(**credentials)
    refused |= {"sign-in", "GET /v1/users/{user_id}/profile"}
    assert world.stranger.post("/auth/login", credentials).refusal == (403, "NO")
    assert world.stranger.post("/auth/register", {"username": "b"}).refusal == (403, "NO")
    assert [user.id for user in world.host.accounts.search("", None, 9)] == [ayse.id]
    assert (ayse.get(f"/users/{ayse.id}/profile").status, ayse.get("/users/@me").status) == (
        403,
        200,
    )
    refused ^= {"sign-in", world.address}
    assert world.stranger.post("/auth/register", {"username": "b"}).refusal == (403, "NO")


def test_a_plugin_refuses_an_identify_an_op_and_a_seat(guarded):
    world, refused = guarded
    room = world.room()
    table, late = room.play("chess"), room.enter()
    room.table("T02").open(room.owner, "chess").ok()
    refused |= {"op 2", "op 40", "chess"}
    socket = world.connect("/gateway?v=1")
    socket.send({"op": 2, "d": {"token": late.credential}})
    assert socket.close_code == 4004
    move = {"channel_id": room.channel, "slot": "T01", "version": 1, "action": {"type": "resign"}}
    table.players[1].socket.send({"op": 40, "d": move})
    assert table.players[1].socket.event("TABLE_GAME_ERROR")["code"] == "NO"
    assert (
        room.table("T02").join(late, 3).refusal
        == room.table("T03").open(late).refusal
        == (403, "NO")
    )


def test_a_service_is_found_by_what_it_offers_and_not_by_a_plugins_name(install, make_world):
    install("admin", "@hookimpl\ndef setup(): return object()")
    assert make_world({"plugins": {"enabled": ["admin"]}}).host.service("moderation") is None
    for name in ("one", "two"):
        install(name, f"@hookimpl\ndef services(): return {{'tea': {name!r}}}")
    assert make_world({"plugins": {"enabled": ["one"]}}).host.service("tea") == "one"
    with pytest.raises(StartError, match="two plugins provide the service 'tea'"):
        make_world({"plugins": {"enabled": ["one", "two"]}})


def test_a_job_for_one_node_runs_on_one_and_moves_when_that_is_lost(install, make_store, tmp_path):
    source = """
        ran = set()

        @hookimpl
        def setup(host):
            class Once:
                @hookimpl
                def jobs(self): return [Job(1, lambda: ran.add(host.node.id), one_node=True)]
            return Once()
    """
    install("once", source)
    cluster = FakeCluster(make_store(), tmp_path)
    try:
        for _ in range(2):
            cluster.add({"plugins": {"enabled": ["once"]}})
        ran = sys.modules["once_plugin"].ran
        ran.clear()
        cluster.advance(3)
        [runner] = [node for node in cluster.nodes if node.host.node.id in ran]
        cluster.lose(runner)
        cluster.advance(20)
        assert len(ran) == 2
    finally:
        cluster.kill()


def test_a_plugin_keeps_the_routes_and_command_that_a_later_release_also_has(
    install, make_world, tmp_path
):
    install("older", OLDER)
    world = make_world({"plugins": {"enabled": ["admin", "older"]}})
    assert world.person().get("/users/@me/export").ok() == "theirs"
    assert world.admin.get("/admin/users").ok() == "theirs"
    assert world.admin.get("/admin/reports/7").ok() == "7"
    world.admin.get("/admin/reports").ok()
    documented = world.stranger.get("/openapi.json").ok()["paths"]["/v1/admin/users"]["get"]
    assert documented["tags"] == ["older"]

    (tmp_path / "oyunhane.toml").write_text("")
    environment = {"PYTHONPATH": str(tmp_path / "site")}
    assert run("admin", cwd=tmp_path, env=environment).stdout == "theirs\n"
    said = run("check", cwd=tmp_path, env=environment).stdout
    assert "GET /v1/admin/users is served by older, in place of that route of admin" in said
    assert "POST /v1/admin/reports/{report_id}/resolve of admin is not served" in said


def test_disabled_turns_plugins_off_by_name_even_those_with_a_section(make_world):
    plugins = {"enabled": None, "disabled": ["admin", "metrics"], "metrics": {}}
    world = make_world({"plugins": plugins})
    assert "web" in world.host.plugins and not {"admin", "metrics"} & {*world.host.plugins}
    assert (
        "[plugins.metrics] is ignored, because plugins.disabled lists metrics"
        in world.plugins.notes
    )
    with pytest.raises(StartError, match=r"plugins\.disabled: 'amdin'.*'admin'"):
        make_world({"plugins": {"disabled": ["amdin"]}})


@pytest.mark.parametrize(("enabled", "warned"), [('["chess"]', True), ('["web"]', False)])
def test_check_warns_when_no_plugin_serves_the_page(tmp_path, enabled, warned):
    (tmp_path / "oyunhane.toml").write_text(f"[plugins]\nenabled = {enabled}\n")
    warnings = [
        line for line in run("check", cwd=tmp_path).stdout.splitlines() if "warning" in line
    ]
    assert [("no page" in line, "web" in line) for line in warnings] == [(True, True)] * warned
