"""Serving a stored release again, and comparing it with what its players saw."""

import json
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from oyunhane.kernel.testing.clients import Caller
from oyunhane.kernel.testing.clock import FakeClock
from oyunhane.kernel.testing.people import Person, Table
from tests.stores.make import FIRST_CONFIG, with_mail, write_files
from tests.stores.postgres import load
from tests.support.cluster import SharedWorld
from tests.support.live import run, toml
from tests.support.world import World, settings

HERE = Path(__file__).parent
STORES = sorted(path.stem for path in HERE.glob("*.sql"))
RELEASES = [name for name in STORES if name.startswith("release-")]


def store_in(folder):
    return closing(sqlite3.connect(folder / "data" / "oyunhane.sqlite3", isolation_level=None))


def unpack(name, folder, moved=None):
    """Make it the folder's store, and return what its players saw.

    `moved` has the new address of each server that stood beside it, by the old one.
    """
    texts = [(HERE / f"{name}.{suffix}").read_text(encoding="utf-8") for suffix in ("sql", "json")]
    for old, new in (moved or {}).items():
        texts = [text.replace(old, new) for text in texts]
    script, seen = texts[0], json.loads(texts[1])
    (folder / "data").mkdir()
    with store_in(folder) as file:
        file.execute("PRAGMA synchronous = OFF")
        file.executescript(script)
    write_files(folder, seen.get("files", {}))
    return seen


def sections_of(name):
    return json.loads((HERE / f"{name}.json").read_text())["config"]["plugins"]


@pytest.fixture(name="reopen", params=["sqlite", "postgresql"])
def reopen_fixture(request, tmp_path, released):
    """`reopen(name)` serves a store an hour after it was written, and gives what was seen then.

    PostgreSQL migrates a release's own tables. Any other store reaches it by `cluster import`.
    """

    def reopen(name, moved=None, imported=False):
        seen = unpack(name, tmp_path, moved)
        config = stack.enter_context(with_mail(seen.get("config", FIRST_CONFIG)))
        options = {"seed": 1, "clock": FakeClock(seen["now"] + 3_600_000)}
        if request.param == "sqlite":
            return stack.enter_context(World(tmp_path, config, **options)), seen
        store = request.getfixturevalue("make_store")()
        if name in RELEASES and not imported:
            with store_in(tmp_path) as embedded:
                load(store, (HERE / f"{name}.postgres").read_text(), embedded)
        else:
            World(tmp_path, config, **options).kill()  # It takes only a store of today's formats.
            (tmp_path / "oyunhane.toml").write_text(toml(settings(config, store.config)))
            done = run("cluster", "import", cwd=tmp_path, env={"PYTHONPATH": str(released)})
            assert done.returncode == 0, done.stderr
        world = SharedWorld(store, tmp_path, config, **options)
        request.node.addfinalizer(world.kill)
        return world, seen

    with ExitStack() as stack:
        yield reopen


def keeps(found, stored):
    """A later release may add fields. The times of a running turn or round move with the outage."""
    if isinstance(stored, dict):
        moved = ("deadline_at", "turn_started_at", "next_at")
        return all(keeps(found[key], value) for key, value in stored.items() if key not in moved)
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(keeps, found, stored))
    return found == stored


class Returning(Person):
    """The owner of a stored token."""

    def __init__(self, server, token):
        Caller.__init__(self, server, token)
        self.sockets = []


def take_seats_again(world, stored):
    """Each player comes back to the table as they left it, apart from what the outage changed."""
    room = SimpleNamespace(**stored, path=f"/channels/{stored['channel']}")
    table = Table(room, "T01")
    for token, view in stored["views"].items():
        player = table.players[view["viewer_position"]] = Returning(world, token)
        found = player.get(table.path).ok()
        del view["summary"]["version"], view["events"]
        for each in view["summary"]["players"]:
            del each["connected"]
        assert keeps(found, view)
    for player in table.players.values():
        player.come_back(room)
    return table
