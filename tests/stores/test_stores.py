"""Stores that earlier releases wrote open whole, and their games go on."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tests.plugins.callbreak.clients import Client
from tests.stores.make import CONFIG, PASSWORD
from tests.support.clock import FakeClock
from tests.support.people import Caller
from tests.support.world import World

STORES = sorted(Path(__file__).parent.glob("*.sql"))


def keeps(found, stored):
    """A later release may add fields. Timestamps of a running turn move with the outage."""
    if isinstance(stored, dict):
        moved = ("deadline_at", "turn_started_at")
        return all(keeps(found[key], value) for key, value in stored.items() if key not in moved)
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(keeps, found, stored))
    return found == stored


@pytest.mark.parametrize("dump", STORES, ids=lambda path: path.stem)
def test_a_stored_release_opens_and_plays_on(dump, tmp_path, request):
    seen, rng = json.loads(dump.with_suffix(".json").read_text()), Random(0)
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "oyunhane.sqlite3")) as store:
        store.executescript(dump.read_text(encoding="utf-8"))
    world = World(tmp_path, CONFIG, seed=1, clock=FakeClock(seen["now"] + 3_600_000))
    request.addfinalizer(world.kill)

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
        result = None
        while result is None:
            player, legal = next(
                (each, legal)
                for each in players
                if (legal := each.get(f"{path}/actions").ok())["actions"]
            )
            move = {"version": legal["version"], "action": rng.choice(legal["actions"])}
            result = player.post(f"{path}/actions", move).ok()["summary"]["result"]
        assert result["kind"] in ("win", "draw")
