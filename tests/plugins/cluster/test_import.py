"""`oyunhane cluster import`."""

import sqlite3
from contextlib import closing

import peewee
import pytest

from oyunhane.kernel import Schema, StartError
from oyunhane.kernel.cli import oyunhane
from tests.plugins.cluster.nodes import FakeCluster, move_to
from tests.support.live import run, toml
from tests.support.plugins import install_plugin  # noqa: F401
from tests.support.world import settings

pytestmark = pytest.mark.embedded


class Note(peewee.Model):
    text = peewee.TextField()
    picture = peewee.BlobField(null=True)
    pinned = peewee.BooleanField(default=False)
    weight = peewee.FloatField(default=0)


@pytest.fixture
def config(install_plugin):  # noqa: F811
    install_plugin("notes", schema=lambda: Schema([Note]))
    return {"plugins": {"enabled": ["okey", "chess", "notes"]}}


@pytest.fixture
def file(world):
    return world.folder / "data" / "oyunhane.sqlite3"


@pytest.fixture
def import_(world, store, capsys, monkeypatch):
    """Runs the command in this process, and returns what it printed."""
    monkeypatch.chdir(world.folder)

    def import_(*arguments, config=None):
        data = settings(world.config, store.config, config or {})
        (world.folder / "oyunhane.toml").write_text(toml(data))
        # Plugins add their commands to the group, as this process would end after one.
        with monkeypatch.context() as patch:
            patch.setattr(oyunhane, "commands", dict(oyunhane.commands))
            oyunhane(["cluster", "import", *map(str, arguments)], standalone_mode=False)
        return capsys.readouterr().out

    return import_


def edit(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute(statement)


def accounts(store):
    return store.postgres.run(f"SELECT count(*) FROM {store.schema}.users")[0][0]


def test_running_games_go_on_in_the_cluster_with_nobody_charged(world, room, store, import_):
    tables = [room.play("chess"), room.play("okey", slot="T02")]
    before = [[table.move() for _ in range(3)][-1] for table in tables]
    world.kill()

    printed = import_().splitlines()

    assert "game_tables: 2 rows" in printed
    assert printed[-1].startswith("Imported ")
    cluster = FakeCluster(store, world.folder)
    cluster.clock.skip(3600)
    try:
        cluster.add(world.config)
        cluster.add(world.config)
        for table, was in zip(tables, before, strict=True):
            for person in table.players.values():
                move_to(cluster, person, room)
            now = table.view(table.players[was["viewer_position"]])["game_view"]
            for key, value in was["game_view"].items():
                assert now[key] == value or key.endswith("_at")
            assert table.move()["summary"]["status"] == "playing"
    finally:
        cluster.kill()


def test_a_plugins_rows_arrive_as_they_were_and_its_ids_count_on(world, file, store, import_):
    note = {"text": "çay\t\\N\n🀄", "picture": b"\0\xff", "pinned": True, "weight": 1 / 3}
    Note.insert(id=41, **note).execute(world.host.database)
    world.kill()
    import_(file.rename(world.folder / "elsewhere ?#.db"))
    store.postgres.run(f"INSERT INTO {store.schema}.note VALUES (DEFAULT, '', NULL, false, 0)")
    rows = store.postgres.run(f"TABLE {store.schema}.note ORDER BY id")
    assert rows == [(41, *note.values()), (42, "", None, False, 0)]


def test_a_store_that_a_server_holds_is_refused(world, store, file):
    data = settings(store.config)
    (world.folder / "oyunhane.toml").write_text(toml(data))
    done = run("cluster", "import", cwd=world.folder)
    assert done.returncode == 1
    assert done.stderr == f"oyunhane: a running server holds {file}; stop it first\n"
    assert world.person().id


def test_a_database_that_is_not_empty_is_refused(world, room, store, import_):
    world.kill()
    import_()
    with pytest.raises(StartError, match="the PostgreSQL database is not empty"):
        import_()
    assert accounts(store) == 1


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("UPDATE schema_versions SET version = 99", "has format 99, .* upgrade first"),
        ("UPDATE schema_versions SET version = 0", "has format 0, .* serve it once"),
        ("DROP TABLE schema_versions", "cannot read .* as a store"),
        ("ALTER TABLE note DROP COLUMN text", "no such column"),
        ("INSERT INTO note VALUES (1, '', NULL, 'maybe', 0)", "a row of note was refused"),
    ],
)
def test_a_store_that_does_not_fit_leaves_the_database_empty(
    world, room, file, store, import_, statement, message
):
    world.kill()
    edit(file, statement)
    with pytest.raises(StartError, match=message):
        import_()
    assert accounts(store) == 0


def test_data_of_a_plugin_that_is_not_enabled_is_never_left_behind(world, room, store, import_):
    room.play("chess")
    Note.insert(text="keep me").execute(world.host.database)
    world.kill()
    with pytest.raises(StartError, match=r"not enabled: chess, notes$"):
        import_(config={"plugins": {"enabled": ["okey"]}})
    assert accounts(store) == 0


def test_a_plugin_with_no_data_need_not_be_enabled(world, room, store, import_):
    world.kill()
    import_(config={"plugins": {"enabled": []}})
    assert accounts(store) == 1


def test_a_file_that_is_missing_or_no_store_is_named(world, import_):
    with pytest.raises(StartError, match="there is no store at nowhere"):
        import_("nowhere")
    with pytest.raises(StartError, match=r"cannot read oyunhane\.toml as a store"):
        import_("oyunhane.toml")
