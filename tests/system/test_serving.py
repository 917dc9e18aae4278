"""Starting, stopping, reloading and backing up a real server."""

import os
import re
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest

from oyunhane.kernel.testing.clients import Caller
from oyunhane.kernel.testing.people import ADMIN_KEY
from tests.kernel.wire.raw import Raw, head
from tests.support.live import LiveServer, free_port, needed, run, toml, until
from tests.support.world import settings

pytestmark = pytest.mark.embedded
PASSWORD = "correct horse"
GUNICORN_WAITS_SECONDS = 10


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """For the tests that leave it running."""
    server = LiveServer(tmp_path_factory.mktemp("serving"), {"server": {"log_level": "debug"}})
    yield server
    server.kill()


def the_one_line(finished):
    assert finished.returncode != 0
    (line,) = (finished.stdout + finished.stderr).splitlines()
    return line


def serve(folder, **server):
    (folder / "oyunhane.toml").write_text(toml(settings({"server": server})))
    return run("serve", cwd=folder)


def position(table):
    return table.view()["game_view"]["fen"]


def test_a_bad_config_stops_the_start_with_one_line(tmp_path):
    line = the_one_line(serve(tmp_path, admin_kye="x"))
    assert re.search(r"oyunhane\.toml.*server\.admin_kye.*'admin_key'", line)
    assert not (tmp_path / "data").exists()


def test_a_taken_port_stops_the_start_with_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        bind = f"127.0.0.1:{taken.getsockname()[1]}"
        assert f"{bind}: Address already in use" in the_one_line(serve(tmp_path, bind=bind))


def test_a_locked_data_folder_stops_the_start_with_one_line(shared, tmp_path):
    data = shared.folder / "data"
    line = the_one_line(serve(tmp_path, bind=f"127.0.0.1:{free_port()}", data_dir=str(data)))

    assert f"{data} is locked" in line
    shared.person()


def test_the_master_loads_no_psycopg_and_opens_no_control_socket(shared):
    master = Path(f"/proc/{shared.process.pid}")
    (worker,) = (master / f"task/{shared.process.pid}/children").read_text().split()
    files = {os.readlink(descriptor) for descriptor in (master / "fd").iterdir()}

    # peewee imports psycopg, whose library then shows in the memory map.
    assert "libpq" in Path(f"/proc/{worker}/maps").read_text()
    assert "libpq" not in (master / "maps").read_text()
    assert len([file for file in files if file.startswith("socket:")]) == 1


def test_logs_are_searchable_by_table_and_request_and_hold_no_secret(shared):
    room = shared.room()
    ayse = room.enter(email="ayse@example.com", password=PASSWORD)
    shared.stranger.post("/auth/login", {"email": "ayse@example.com", "password": PASSWORD + "!"})
    shared.admin.get("/admin/tables").ok()
    shared.stranger.get(f"/invites/{room.invite}?token={ayse.credential}").ok()
    table = room.play("chess", [ayse, room.owner])
    resigned = table.act(ayse, {"type": "resign"})
    for malformed in (
        head("GET", "/healthz")[:-2] + f"Authorization {ayse.credential}\r\n\r\n".encode(),
        head("GET", "/healthz", {"Authorization": ayse.credential + "\r\n folded"}),
        head("GET", "/healthz", {"Content-Length": ayse.credential}),
        head("GET", f"http://[/gateway?token={ayse.credential}"),
        f'{{"password": "{PASSWORD}"}}\r\n\r\n'.encode(),
    ):
        with Raw(shared, malformed) as raw:
            assert raw.response().status == 400

    lines = [line for line in shared.log.splitlines() if f"{room.channel}/T01" in line]
    assert [re.search(r"status=(\w+)", line)[1] for line in lines] == ["lobby", "playing", "ended"]
    assert len({re.search(r"table=(\d+)", line)[1] for line in lines}) == 1
    assert lines[-1].endswith(f"request={resigned.headers['x-request-id']}")
    for secret in ("flx_", PASSWORD, ADMIN_KEY, "ayse@example.com", room.invite, ayse.connection):
        assert secret not in shared.log


def test_a_backup_from_mid_game_is_restored_elsewhere_and_played_on(shared, make_world, tmp_path):
    room, backup = shared.room(), tmp_path / "copy of #1.sqlite3"
    table = room.play("chess", speed="slow")
    table.move()
    backed_up = position(table)
    assert run("backup", backup, cwd=shared.folder).returncode == 0
    table.move()
    assert backup.stat().st_mode & 0o777 == 0o600

    (tmp_path / "oyunhane.toml").write_text(toml(settings({"server": {"data_dir": "restored"}})))
    assert run("restore", backup, cwd=tmp_path).returncode == 0
    restored = make_world({"server": {"data_dir": str(tmp_path / "restored")}})

    for person in table.players.values():
        person.server = restored
        person.come_back(room)
    assert position(table) == backed_up
    table.move()
    assert position(table) != backed_up


@pytest.mark.parametrize(
    "stop",
    [lambda pid: os.kill(pid, signal.SIGTERM), lambda pid: os.killpg(pid, signal.SIGINT)],
    ids=["TERM", "Ctrl-C"],
)
def test_a_stop_sends_op_7_then_1012_finishes_requests_and_awaits_no_idler(live, stop):
    ayse, body = live.person(), b'{"username":"late"}'
    ayse.connect()
    with (
        Raw(live, head("POST", "/v1/auth/register", {"Content-Length": len(body)})) as unfinished,
        Raw(live, head("GET", "/healthz")) as idle,
        Raw.gateway(live),
    ):
        assert idle.response().headers.get("connection") != "close"
        began = time.monotonic()

        stop(live.process.pid)

        assert (ayse.socket.closed(), ayse.socket.frames[-1]["op"]) == (1012, 7)
        unfinished.send(body)
        assert unfinished.response().status == 200
        assert live.process.wait(GUNICORN_WAITS_SECONDS) == 0
        assert time.monotonic() - began < GUNICORN_WAITS_SECONDS
    assert not re.search("ERROR|Traceback", live.log)


def test_hup_takes_a_good_config_keeps_the_old_for_a_bad_one_and_loses_no_move(make_live):
    live = make_live(
        {"server": {"admin_key": "the one in the file"}}, env={"OYUNHANE_ADMIN_KEY": ADMIN_KEY}
    )
    room = live.room()
    table = room.play("chess", speed="slow")
    assert Caller(live, "Admin the one in the file").get("/admin/tables").status == 401

    def reload(text):
        starts = live.log.count("serving at")
        live.config_file.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
        live.process.send_signal(signal.SIGHUP)
        # Every request is answered, by the old worker or the new.
        until(lambda: room.owner.get("/users/@me").ok() and live.log.count("serving at") > starts)
        for person in table.players.values():
            assert person.socket.closed() == 1012
            person.come_back(room)

    played = table.move()["game_view"]["fen"]
    reload(toml(settings(live.config, {"server": {"registration": False}})))
    assert position(table) == played

    played = table.move()["game_view"]["fen"]
    reload("[servre]\n")
    assert position(table) == played
    assert re.search("the old config stays in use.*servre", live.log)
    assert live.stranger.post("/auth/register", {"username": "late"}).status == 403
    live.admin.get("/admin/tables").ok()


def test_when_the_master_alone_is_killed_a_new_server_can_start_at_once(live):
    table = live.room().play("chess", speed="slow")
    played, orphaned = table.move()["game_view"]["fen"], live.process.pid

    live.process.kill()
    live.process.wait()
    try:
        live.start()
    except AssertionError:
        os.killpg(orphaned, signal.SIGKILL)
        raise

    assert table.mover().socket.closed()
    until(lambda: live.log.count("serving at") == 2)
    assert position(table) == played
    assert "Traceback" not in live.log


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this system has no IPv6")
def test_the_ipv6_wildcard_also_takes_ipv4(live):
    live.restart({"server": {"bind": f"[::]:{live.port}"}})

    assert live.request("GET", "/healthz").status == 200
    socket.create_connection(("::1", live.port)).close()


def test_a_new_store_is_announced_once(live):
    live.restart()
    assert live.log.count("oyunhane.sqlite3 is a new store") == 1


def test_a_thousand_arrivals_wait_in_the_backlog(shared):
    listening = subprocess.run(
        [needed("ss"), "-Hlnt", f"sport = {shared.port}"], capture_output=True
    )
    allowed = int(Path("/proc/sys/net/core/somaxconn").read_text())
    assert int(listening.stdout.split()[2]) == min(2048, allowed)
