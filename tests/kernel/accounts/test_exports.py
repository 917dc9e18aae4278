"""An export is sent in slices, as its reader takes them."""

import http.client
import json
import socket

import pytest

from tests.support.live import until
from tests.support.plugins import advertise, install_plugin  # noqa: F401

PLUGIN = """
from pathlib import Path
from oyunhane.kernel import hookimpl

def lines(user):
    try:
        for number in range({"endless": 10**9, "failing": 10**4}.get(user.username, 20_000)):
            yield {"number": number, "text": "ş" * 50}
        assert user.username != "failing"
    finally:
        Path("ended").touch()

@hookimpl
def export_account(user):
    return {"lines": lines(user), "by_number": {1: {}}}
"""


@pytest.fixture
def live(make_live, tmp_path):
    advertise(tmp_path / "site", "diary", "diary")
    (tmp_path / "site" / "diary.py").write_text(PLUGIN)
    return make_live(
        {"plugins": {"enabled": ["diary"]}}, env={"PYTHONPATH": str(tmp_path / "site")}
    )


def asking(live, person, version):
    client = socket.create_connection(("127.0.0.1", live.port), timeout=30)
    head = f"Host: x\r\nAuthorization: {person.credential}\r\n\r\n"
    client.sendall(f"GET /v1/users/@me/export HTTP/{version}\r\n{head}".encode())
    return client


def test_other_work_runs_between_the_items_of_an_export(make_world, install_plugin):  # noqa: F811
    order = []

    def items():
        for number in range(3):
            order.append(number)
            yield number

    install_plugin("diary", export_account=lambda user: items())
    world = make_world({"plugins": {"enabled": ["diary"]}})
    ayse = world.person()
    world.clock.pause = lambda: order.append("pause")

    assert ayse.get("/users/@me/export").ok()["plugins"] == {"diary": [0, 1, 2]}
    assert order[order.index(0) :][:5] == [0, "pause", 1, "pause", 2]


def test_a_long_export_arrives_whole_in_either_version_of_http(live):
    ayse = live.person()
    export = ayse.get("/users/@me/export").ok()
    assert [line["number"] for line in export["plugins"]["diary"]["lines"]] == [*range(20_000)]
    assert export["plugins"]["diary"]["by_number"] == {"1": {}}
    with asking(live, ayse, "1.0") as client:
        body = client.makefile("rb").read().partition(b"\r\n\r\n")[2]
    assert json.loads(body)["plugins"] == export["plugins"]


def test_an_export_that_nobody_reads_waits_and_ends_with_its_connection(live):
    with asking(live, live.person("endless"), "1.1") as client:
        assert client.recv(15) == b"HTTP/1.1 200 OK"
        live.person().get("/users/@me").ok()
    until((live.folder / "ended").exists)


def test_an_export_that_fails_midway_cannot_be_taken_for_a_whole_one(live):
    with pytest.raises(http.client.IncompleteRead):
        live.person("failing").get("/users/@me/export")
    assert "unexpected failure" in live.log
