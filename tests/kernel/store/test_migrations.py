"""Bringing a store to this release's formats, or refusing it."""

from contextlib import closing

import peewee
import pytest

from oyunhane.kernel import Schema, StartError
from oyunhane.kernel.store.migrations import migrate
from oyunhane.kernel.store.opening import open_storage


class Note(peewee.Model):
    text = peewee.TextField(primary_key=True)


def note(text):
    return lambda database: Note.insert(text=text).execute(database)


def broken(database):
    raise ZeroDivisionError


@pytest.fixture
def release(world):
    """Starts a release of a plugin with these migrations, and gives what they have written."""

    def start(*migrations):
        migrate(world.storage, {"notes": Schema([Note], migrations)})
        return list(Note.select().order_by(Note.text).scalars(world.host.database))

    return start


def test_a_new_store_is_made_from_the_models_and_runs_no_migration(release):
    assert release(broken) == release(broken) == []


def test_each_later_migration_runs_once_also_after_a_start_without_the_plugin(world, release):
    release()
    assert release(note("a")) == ["a"]
    world.restart()
    later = note("a"), note("b"), note("c")
    assert release(*later) == release(*later) == ["a", "b", "c"]


def test_a_failed_migration_leaves_the_store_as_the_old_release_needs_it(release):
    release()
    with pytest.raises(ZeroDivisionError):
        release(note("a"), broken)

    assert release() == []
    assert release(note("a"), note("b")) == ["a", "b"]


def test_a_plugins_data_from_a_newer_release_is_refused_by_name(release):
    release(note("a"))
    with pytest.raises(StartError, match=r"newer release.*notes.*format 2.*up to 1"):
        release()


def test_a_store_from_a_newer_release_stops_the_start(world):
    world.host.database.execute_sql("UPDATE schema_versions SET version = 99")
    with pytest.raises(StartError, match=r"newer release.*kernel"):
        world.restart()


@pytest.mark.embedded
@pytest.mark.parametrize(("server", "level"), [({}, 2), ({"synchronous": "normal"}, 1)])
def test_sqlite_is_private_in_wal_mode_and_as_synchronous_as_asked(make_world, server, level):
    world = make_world({"server": server})

    with closing(open_storage(world.app.config, world.plugins, world.clock)) as storage:
        assert (storage.database.journal_mode, storage.database.synchronous) == ("wal", level)
    assert (world.folder / "data").stat().st_mode & 0o777 == 0o700
