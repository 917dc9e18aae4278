"""Stores that earlier releases wrote open whole, and their games go on."""

import re
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from oyunhane.kernel import StartError
from oyunhane.kernel.testing.clients import Caller
from oyunhane.kernel.testing.clock import FakeClock
from oyunhane.kernel.testing.people import Table
from tests.plugins.callbreak.clients import Client
from tests.stores.make import BOOTH, DECOMPOSED_PASSWORD, PASSWORD, with_mail
from tests.stores.opening import RELEASES, STORES, Returning, keeps, store_in, unpack
from tests.stores.postgres import shape_of
from tests.support.cluster import SharedWorld
from tests.support.world import World, every_plugin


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


@pytest.mark.parametrize("name", RELEASES)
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
    assert booth["venue_data"] == seen["booth"]["room"] | {"notes": ["outage"]}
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
    score = b"1-0" if seen["others"]["ended"]["view"]["game_view"]["white"] == 1 else b"0-1"
    assert score in ended.players[1].get(f"/table-games/replays/{replay['id']}/export").body
    reopened = ended.open(ended.players[1], "chess").ok(201)
    assert reopened["summary"]["status"] == "lobby"


def test_stored_guilds_can_be_searched(reopen):
    search = reopen("release-0.1.0")[0].host.guilds.search
    guild, *_ = search("", None, 100)
    assert guild in search(guild.name.upper(), None, 100)
    assert guild in search(guild.owner_id, None, 100)


@pytest.mark.parametrize("name", RELEASES)
def test_stored_games_are_packed_and_read_the_same(reopen, name):
    world, _ = reopen(name)
    archive, run = world.host.archive, world.host.database.execute_sql
    records, names = archive.ended_after(0, "", 100), dict.fromkeys((1, 2, 3, 4), "Ali")
    loose = "SELECT COUNT(*) FROM history JOIN finished_games ON id = game_id"

    def read():
        return [(archive.frames(each.id, 0, 999), archive.export(each, names)) for each in records]

    before = read()
    assert 0 < run(loose).fetchone()[0] <= sum(len(frames) for frames, _ in before)
    world.advance(20)
    assert (run(loose).fetchone()[0], read()) == (0, before)


def test_stored_accounts_can_be_searched_and_no_stored_guest_is_pruned_early(reopen):
    world, seen = reopen("release-0.1.0")
    keeper = world.host.accounts.by_email("keeper@example.com")
    assert keeper in world.host.accounts.search(keeper.username.upper(), None, 100)
    everyone = world.host.accounts.count(0, seen["now"] + 1)
    for days, is_kept in ((1, True), (0.01, False)):
        world.restart(config={"server": {"guest_days": days}})
        world.serve_idly(600)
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


@pytest.mark.parametrize("name", RELEASES)
@pytest.mark.parametrize("reopen", ["postgresql"], indirect=True)
def test_migrated_tables_are_those_of_a_new_store(reopen, make_store, tmp_path, name):
    """Only PostgreSQL tells an integer from a bigint or a boolean."""
    world, _ = reopen(name)
    with SharedWorld(make_store(), tmp_path, world.config) as new:
        assert shape_of(world.store) == shape_of(new.store)


def test_the_docs_give_the_version_of_every_stored_format(tmp_path):
    text = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text(encoding="utf-8")
    documented = {"tables": {}, "state": {}}
    for part, owners, version in re.findall(
        r"(?m)^\| The (tables|state) of (.*) \| (\d+) \|", text
    ):
        names = re.findall(r"`(\w+)`(?! columns)", owners)
        documented[part] |= dict.fromkeys(names, int(version))
    with with_mail(every_plugin()) as config, World(tmp_path, config) as world:
        stored = world.host.database.execute_sql("SELECT owner, version FROM schema_versions")
        states = {kind: game.state_format for kind, game in world.host.games.items()}
        assert documented == {"tables": dict(stored), "state": states}


@pytest.mark.parametrize("name", STORES)
def test_a_stored_token_is_listed_as_a_device_and_can_be_removed(reopen, name):
    world, seen = reopen(name)
    reader = Caller(world, seen["reader"])
    listed = reader.get("/users/@me/devices").ok()

    agents = {each["id"]: each["user_agent"] for each in listed["devices"]}
    assert (agents[listed["current"]] is None) == (name < "release-0.3")
    reader.delete(f"/users/@me/devices/{listed['current']}").ok()
    assert reader.get("/users/@me").status == 401
