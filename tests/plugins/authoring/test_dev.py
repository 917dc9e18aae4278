import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.plugins.authoring.developing import developing
from tests.support.live import run

BID = {"type": "bid", "count": 2, "face": 3}


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with developing(tmp_path_factory.mktemp("dev")) as dev:
        yield dev


@pytest.fixture
def dev(running):
    running.save()
    running.request("/deal", {}).ok()
    return running


def mover(picture):
    return next(seat["position"] for seat in picture["table"]["seats"] if seat["on_turn"])


def bid(dev):
    return dev.request("/play", {"type": "act", "position": mover(dev.picture()), "action": BID})


def test_it_shows_each_view_and_the_state_for_a_chosen_count_and_options(dev):
    table = dev.request("/deal", {"players": 3, "options": {"dice": 2}}).ok()["table"]
    cups = table["state"]["value"]["cups"]
    assert [len(cup) for cup in cups.values()] == [2, 2, 2]
    assert [seat["view"]["value"]["dice"] for seat in table["seats"]] == [*cups.values(), None]


def test_a_save_replays_the_same_moves_on_the_new_code(dev):
    state = dev.request("/play", {"type": "bot", "position": mover(bid(dev).ok())}).ok()
    for word in ("one", "two"):  # The same size, and within a second.
        dev.save('"game": self.kind,', f'"game": self.kind, "word": "{word}",')
        table = dev.picture()["table"]
        assert table["seats"][0]["view"]["value"]["word"] == word
        assert (table["state"], table["log"]) == (state["table"]["state"], state["table"]["log"])


@pytest.mark.parametrize(
    ("new", "shown"),
    [
        ("FACES = (", "SyntaxError"),
        ("FACES = 1 / 0", ", in <module>\n    FACES = 1 / 0"),
        ("raise SystemExit(3)", "SystemExit: 3"),
    ],
)
def test_a_save_with_an_error_shows_it_and_loses_no_move(dev, new, shown):
    before = bid(dev).ok()["table"]
    dev.save("FACES = range(1, 7)", new)
    picture = dev.picture()
    assert shown in picture["error"]
    assert not re.search("kernel|authoring", picture["error"].replace(str(dev.rules), ""))
    assert (picture["table"], dev.request("/undo", {}).status) == (before, 400)
    dev.save()
    assert (dev.picture()["error"], dev.picture()["table"]) == (None, before)


def test_a_move_that_the_new_rules_refuse_stops_the_replay_until_they_accept_it(dev):
    before = bid(dev).ok()["table"]
    dev.save("action.count > sum(counts.values())", "True")
    picture = dev.picture()
    assert picture["error"] == "The replay stopped before move 1 of 1.\nRefused: bid_too_high"
    assert len(picture["table"]["log"]) == 1
    dev.save()
    assert dev.picture()["table"] == before


def test_a_view_that_raises_is_shown_beside_those_that_work(dev):
    dev.save("cups.get(viewer.position)", "cups[viewer.position]")
    first, _, spectator = dev.picture()["table"]["seats"]
    assert "value" in first["view"]
    assert spectator["view"]["error"].endswith("KeyError: None")


@pytest.mark.parametrize(
    ("path", "body", "said"),
    [
        ("/deal", {"options": {"dice": 9}}, "options.dice"),
        ("/deal", {"players": 7}, "players"),
        ("/play", {"type": "leave", "position": 6}, "The positions at this table are (1, 2)"),
        ("/play", {"type": "act", "position": 1, "action": {}}, 'needs a "type"'),
        ("/play", {"type": "act", "position": 1, "action": {"type": "bid"}}, "count"),
        ("/play", {"type": "act", "position": 1, "action": {"type": "x"}}, "unsupported_action"),
        ("/play", {"type": "act", "position": 1, "action": {"a": "x" * 70_000}}, "at most"),
    ],
)
def test_a_bad_request_names_its_cause_and_changes_nothing(dev, path, body, said):
    before = bid(dev).ok()
    assert said in dev.request(path, body).json["description"]
    assert dev.picture() == before


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "rebound.example"}, 403),
        ({"Host": "127.0.0.1.rebound.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ],
)
def test_another_site_can_neither_read_nor_play(dev, headers, status):
    before = dev.picture()
    assert dev.request("/play", {"type": "expire"}, **headers).status == status
    assert dev.request("/table", **headers).status == (403 if status == 403 else 200)
    assert dev.picture() == before


def test_it_listens_on_loopback_only(dev):
    tables = [path for path in map(Path, ("/proc/net/tcp", "/proc/net/tcp6")) if path.exists()]
    rows = [line.split() for table in tables for line in table.read_text().splitlines()]
    bound = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{dev.port:04X}")]
    assert bound == [f"0100007F:{dev.port:04X}"]


def test_a_fault_in_the_board_is_shown_until_it_is_mended_and_the_table_plays_on(dev):
    static, served = dev.rules.with_name("static"), "/web/games/liars_dice/more.js"
    before = dev.picture()["board"]
    (static / "more.js").write_text('import "./gone.js";')
    (static / "notes.txt").touch()
    assert "notes.txt is not one of" in dev.picture()["error"]
    (static / "notes.txt").unlink()
    assert bid(dev).ok()["error"].startswith("more.js:1: ./gone.js is neither")
    (static / "more.js").write_text("export const mended = true;")
    assert (dev.picture()["error"], dev.picture()["board"] != before) == (None, True)
    assert b"mended" in dev.request(served).body


def test_the_site_behind_the_board_serves_only_its_page(dev):
    assert dev.request("/board").status == 200
    assert dev.request("/board", Host="rebound.example").status == 403
    assert dev.request("/web/rooms", {"name": "Oda"}).status == 401
    assert dev.request("/v1/table-games/games").status == 404


def test_a_port_in_use_and_a_folder_with_no_game_are_named(dev, tmp_path):
    taken = run("dev", dev.rules.parents[1], f"--port={dev.port}")
    assert f"cannot listen on port {dev.port}" in taken.stderr
    assert "has no setup.cfg or pyproject.toml" in run("dev", tmp_path).stderr


def test_a_server_has_none_of_it(world):
    assert [world.request("GET", path).status for path in ("/table", "/dev.js")] == [404, 404]
    imports = (
        "import sys, oyunhane.kernel.cli.nodes, oyunhane.kernel.cli.master; print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", imports], capture_output=True, text=True).stdout
    assert "oyunhane.kernel.app" in loaded
    assert "oyunhane.kernel.testing" not in loaded
