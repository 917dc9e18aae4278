"""The copy that is made before PostgreSQL's tables are migrated."""

import subprocess

import peewee

from oyunhane.kernel import Schema
from oyunhane.kernel.testing.clients import Caller
from tests.support.cluster import SharedWorld, program
from tests.support.plugins import install_plugin  # noqa: F401

CONFIG = {"plugins": {"enabled": ["chess", "notes"]}}
AWKWARD = "Şükrü's\ttab \\. and\n\\.\na line"


class Note(peewee.Model):
    text = peewee.TextField()


def test_psql_brings_back_what_a_migration_destroyed(make_store, install_plugin, tmp_path):  # noqa: F811
    install_plugin("notes", schema=lambda: Schema([Note]))
    with SharedWorld(make_store(), tmp_path / "old", CONFIG) as world:
        table = world.room().play("chess")
        table.move()
        token, path, view = table.players[1].credential, table.path, table.view()["game_view"]
        Note.insert(text=AWKWARD).execute(world.host.database)
        install_plugin("notes", schema=lambda: Schema([Note], [Note.delete().execute]))
        world.restart()
        assert not Note.select().exists(world.host.database)
    [copy] = (tmp_path / "old/data/backups").glob("before-upgrade-*.sql")
    assert copy.stat().st_mode & 0o777 == 0o600

    install_plugin("notes", schema=lambda: Schema([Note]))
    with SharedWorld(store := make_store(), tmp_path / "new", CONFIG) as world:
        world.kill()
        psql = [program("psql"), "--set=ON_ERROR_STOP=1", store.section["database_url"]]
        subprocess.run([*psql, "--file", copy], check=True, capture_output=True)
        world.start()
        database = world.host.database
        Note.insert(text="new").execute(database)
        assert list(database.execute(Note.select())) == [(1, AWKWARD), (2, "new")]
        assert Caller(world, token).get(path).ok()["game_view"]["fen"] == view["fen"]
