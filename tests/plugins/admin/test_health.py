"""Whether the site is well."""

import shutil
import socket
from contextlib import closing
from types import SimpleNamespace

import pytest

from oyunhane.kernel import timestamp
from tests.plugins.admin.staff import appoint, check, member
from tests.plugins.cluster.conftest import cluster, store  # noqa: F401
from tests.plugins.mail.smtp_server import SmtpServer

DAY = 86_400


@pytest.fixture(autouse=True)
def disk(monkeypatch):
    """The test machine's own free room must not decide."""
    usage = SimpleNamespace(free=50 * 2**30)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    return usage


def is_well(server):
    return server.admin.get("/admin/health").ok()["well"]


def test_only_an_admin_reads_it(world):
    assert appoint(world, world.person(), "admin").get("/admin/health").ok()["well"]
    assert appoint(world, world.person(), "moderator").get("/admin/health").status == 403


def test_a_dead_mail_server_shows_through_a_restart_until_a_mail_leaves(make_world):
    with closing(SmtpServer()) as smtp, socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        mail = {**smtp.settings, "port": dead.getsockname()[1]}
        server = {"public_url": "https://games.example.com"}
        world = make_world({"server": server, "plugins": {"enabled": ["admin"], "mail": mail}})
        member(world, "ayse")
        world.advance(8)
        failing = check(world, "mail")
        assert (failing["state"], failing["failures"]) == ("failing", 2)
        assert "ConnectionRefusedError" in failing["cause"]
        world.restart(config={"plugins": {"mail": smtp.settings}})
        assert not is_well(world)
        world.advance(40)
        assert smtp.take().to == ["ayse@example.com"]
        assert (check(world, "mail")["state"], is_well(world)) == ("well", True)


@pytest.mark.embedded
def test_a_missed_backup_and_a_low_disk_show(world, disk):
    first_day = timestamp(world.clock.now())[:10]
    assert check(world, "backup") == {"name": "backup", "state": "unknown"}
    world.advance(61)
    assert check(world, "backup") == {"name": "backup", "state": "well", "at": first_day}
    assert check(world, "disk")["free_bytes"] == disk.free
    disk.free = 2**20
    world.serve_idly(DAY + 1000)
    assert check(world, "backup") == {"name": "backup", "state": "failing", "at": first_day}
    assert (check(world, "disk")["state"], is_well(world)) == ("failing", False)
    disk.free = 2**31
    world.serve_idly(3700)
    assert is_well(world)
    shutil.rmtree(world.host.config.backup_dir)
    assert check(world, "backup") == {"name": "backup", "state": "failing"}


def test_a_plugins_route_that_raises_counts_for_a_day(install, make_world):
    install(
        "leaky",
        """
class Routes:
    @route("GET", "/v1/leak", Bucket("leaky", 9, 9), credential="none")
    def leak(self) -> None: 1 / 0

@hookimpl
def routes(): return [Routes()]
""",
    )
    world = make_world({"plugins": {"enabled": ["admin", "leaky"]}})
    assert world.stranger.get("/leak").status == 500
    failing = check(world, "plugin")
    assert (failing["subject"], failing["failures"], is_well(world)) == ("leaky", 1, False)
    world.serve_idly(DAY)
    assert check(world, "plugin")["state"] == "well"


def test_every_node_gives_the_reports_and_disks_of_all(cluster):  # noqa: F811
    first, second, *_ = nodes = cluster.nodes
    for node in nodes:
        node.host.service("health").failed("printer", "Out of paper", "hall")
        node.plugins.hook.plugin_failed(name="chess")
    cluster.advance(61)
    for node in nodes:
        assert check(node, "printer")["failures"] == check(node, "plugin")["failures"] == len(nodes)
        checks = node.admin.get("/admin/health").ok()["checks"]
        disks = {each["subject"].partition(":")[0] for each in checks if each["name"] == "disk"}
        assert disks == {each.host.node.id for each in nodes}
        assert check(node, "backup")["cause"] == "not_embedded"
    second.host.service("health").worked("printer", "hall")
    assert check(first, "printer")["state"] == "well"
