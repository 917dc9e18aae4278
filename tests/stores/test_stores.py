"""Stores that earlier releases wrote open whole, and their games go on."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from oyunhane.kernel import StartError
from oyunhane.kernel.testing.clients import Caller
from oyunhane.kernel.testing.clock import FakeClock
from oyunhane.kernel.testing.people import Person, Table
from tests.plugins.callbreak.clients import Client
from tests.stores.make import BOOTH, CONFIG, DECOMPOSED_PASSWORD, PASSWORD
from tests.support.cluster import SharedWorld
from tests.support.live import run, toml
from tests.support.world import World, settings

HERE = Path(__file__).parent
STORES = sorted(path.stem for path in HERE.glob("*.sql"))


def store_in(folder):
    return closing(sqlite3.connect(folder / "data" / "oyunhane.sqlite3", isolation_level=None))


def unpack(name, folder):
    """Make it the folder's store, and return what its players saw."""
    (folder / "data").mkdir()
    with store_in(folder) as file:
        file.execute("PRAGMA synchronous = OFF")
        file.executescript((HERE / f"{name}.sql").read_text(encoding="utf-8"))
    return json.loads((HERE / f"{name}.json").read_text())


@pytest.fixture(params=["sqlite", "postgresql"])
def reopen(request, tmp_path, released):
    """`reopen(name)` serves a store an hour after it was written, and gives what was seen then."""

    def reopen(name):
        seen = unpack(name, tmp_path)
        options = {"seed": 1, "clock": FakeClock(seen["now"] + 3_600_000)}
        world = World(tmp_path, CONFIG, **options)
        if request.param == "postgresql":
            world.kill()  # `cluster import` takes only a store that this release has served.
            store = request.getfixturevalue("make_store")()
            (tmp_path / "oyunhane.toml").write_text(toml(settings(CONFIG, store.config)))
            done = run("cluster", "import", cwd=tmp_path, env={"PYTHONPATH": str(released)})
            assert done.returncode == 0, done.stderr
            world = SharedWorld(store, tmp_path, CONFIG, **options)
        request.node.addfinalizer(world.kill)
        return world, seen

    return reopen


def keeps(found, stored):
    """A later release may add fields. Timestamps of a running turn move with the outage."""
    if isinstance(stored, dict):
        moved = ("deadline_at", "turn_started_at")
        return all(keeps(found[key], value) for key, value in stored.items() if key not in moved)
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(keeps, found, stored))
    return found == stored


class Returning(Person):
    """The owner of a stored token."""

    def __init__(self, server, token):
        Caller.__init__(self, server, token)
        self.sockets = []


@pytest.mark.parametrize("name", STORES)
def test_a_stored_release_opens_and_plays_on(reopen, name):
    (world, seen), rng = reopen(name), Random(0)

    world.stranger.post("/auth/login", {"email": "keeper@example.com", "password": PASSWORD}).ok()
    for path, answer in seen["answers"].items():
        assert keeps(Caller(world, seen["reader"]).get(path).ok(), answer), path
    guest = Client(world, token=seen["guest"]["token"])
    assert keeps(guest.view, seen["guest"]["view"])
    guest.send("bid", bid=2, seq=guest.state["seq"])

    for game, table in seen["tables"].items():
        path = f"/channels/{table['channel']}/table-games/T01"
        players = {Caller(world, token): view for token, view in table["views"].items()}
        for player, view in players.items():
            assert keeps(player.get(path).ok()["game_view"], view), game
        # PostgreSQL is too slow for the hundreds of moves that end a random game.
        result, moves = None, 8 if world.storage.shared else 10_000
        while result is None and (moves := moves - 1):
            player, legal = next(
                (each, legal)
                for each in players
                if (legal := each.get(f"{path}/actions").ok())["actions"]
            )
            move = {"version": legal["version"], "action": rng.choice(legal["actions"])}
            result = player.post(f"{path}/actions", move).ok()["summary"]["result"]
        assert result["kind"] in ("win", "draw") if result else world.storage.shared


@pytest.mark.parametrize("name", [name for name in STORES if name.startswith("release-")])
def test_a_stored_release_keeps_its_lobbies_bots_histories_and_plugins(reopen, name):
    world, seen = reopen(name)
    login = {"email": "typist@example.com", "password": DECOMPOSED_PASSWORD}
    world.stranger.post("/auth/login", login).ok()
    timeouts = seen["timeouts"]
    player = Caller(world, timeouts["token"])
    timeouts["page"]["replay"]["exportable"] = True  # Tavla has gained an export.
    assert keeps(player.get(timeouts["path"]).ok(), timeouts["page"])
    assert b"  1) " in player.get(f"{timeouts['path']}/export").body

    owner = Caller(world, seen["booth"]["token"])
    booth = owner.get(BOOTH).ok()
    assert keeps(booth["view"], seen["booth"]["view"])
    assert booth["room"] == seen["booth"]["room"] | {"notes": ["outage"]}
    assert owner.get("/teahouse/booths").ok()["mine"] == "corner"
    assert owner.post("/teahouse/orders", {"sugar": 1}).ok() == [2, 1]

    tables = {}
    for kind, stored in seen["others"].items():
        room = SimpleNamespace(**stored, path=f"/channels/{stored['channel']}")
        table = tables[kind] = Table(room, "T01")
        table.players[1] = Returning(world, stored["token"])
        table.players[1].come_back(room)
    for kind in ("lobby", "bot"):
        found, stored = tables[kind].summary(), seen["others"][kind]["view"]["summary"]
        assert (found["game"], found["status"]) == (stored["game"], stored["status"])
        assert [p["user_id"] for p in found["players"]] == [p["user_id"] for p in stored["players"]]

    lobby = tables["lobby"]
    for position in (2, 4):
        newcomer = world.person(invite_code=lobby.room.invite)
        newcomer.come_back(lobby.room)
        view = lobby.join(newcomer, position).ok()
    assert view["summary"]["status"] == "playing"

    assert keeps(tables["bot"].view()["game_view"], seen["others"]["bot"]["view"]["game_view"])
    version = tables["bot"].move()["summary"]["version"]
    world.advance(1)
    assert tables["bot"].summary()["version"] > version
    assert tables["bot"].legal(tables["bot"].players[1])["actions"]

    ended = tables["ended"]
    [replay] = ended.players[1].get("/users/@me/table-game-replays").ok()["replays"]
    assert replay["result"] == seen["others"]["ended"]["view"]["summary"]["result"]
    assert b"1-0" in ended.players[1].get(f"/table-games/replays/{replay['id']}/export").body
    reopened = ended.open(ended.players[1], "chess").ok(201)
    assert reopened["summary"]["status"] == "lobby"


def test_stored_accounts_can_be_searched_and_no_stored_guest_is_pruned_early(reopen):
    world, seen = reopen("release-0.1.0")
    keeper = world.host.accounts.by_email("keeper@example.com")
    assert keeper in world.host.accounts.search(keeper.username.upper(), None, 100)
    everyone = world.host.accounts.count(0, seen["now"] + 1)
    for days, is_kept in ((1, True), (0.01, False)):
        world.restart(config={"server": {"guest_days": days}})
        world.clock.skip(600)
        world.advance(20)
        assert (world.host.accounts.count(0, seen["now"] + 1) == everyone) == is_kept


def test_a_store_is_migrated_only_once_the_older_release_has_stopped(tmp_path, monkeypatch):
    clock = FakeClock(unpack("release-0.1.0", tmp_path)["now"])
    with store_in(tmp_path) as older:
        beat = "UPDATE heartbeat SET alive_at = alive_at + 1000"
        monkeypatch.setattr("time.sleep", lambda seconds: older.execute(beat))
        with pytest.raises(StartError, match="older release is running"):
            World(tmp_path, clock=clock)
        kernel = "SELECT version FROM schema_versions WHERE owner = 'kernel'"
        assert older.execute(kernel).fetchall() == [(1,)]

    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with World(tmp_path, clock=clock) as world:
        world.stranger.post(
            "/auth/login", {"email": "keeper@example.com", "password": PASSWORD}
        ).ok()
