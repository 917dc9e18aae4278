"""The embedded store is private, is backed up each day, and is copied before a migration."""

import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import peewee
import pytest

from oyunhane.kernel import Schema, StartError
from tests.support.plugins import install_plugin  # noqa: F401

pytestmark = pytest.mark.embedded
DAY, GIB = 86_400, 2**30


class Note(peewee.Model):
    text = peewee.TextField(primary_key=True)


def dailies(folder):
    return sorted(file.name[6:16] for file in folder.glob("daily-*"))


def read(file, sql):
    with closing(sqlite3.connect(file)) as database:
        return database.execute(sql).fetchall()


def pass_days(world, days):
    for _ in range(days):
        world.serve_idly(DAY)


def test_with_no_key_set_there_is_a_backup_of_each_of_the_last_seven_days(world):
    ayse, folder = world.person(), world.folder / "data" / "backups"
    world.advance(60)
    (first,) = folder.iterdir()
    assert read(first, "SELECT id FROM users") == [(ayse.id,)]
    assert (first.stat().st_mode & 0o777, folder.stat().st_mode & 0o777) == (0o600, 0o700)

    pass_days(world, 9)

    assert dailies(folder) == [f"2026-10-{day:02}" for day in range(6, 13)]


def test_the_operator_moves_them_and_a_new_store_displaces_none_of_a_lost_ones(make_world):
    world = make_world({"backups": {"folder": "safe", "keep": 2}})
    pass_days(world, 3)
    world.kill()
    shutil.rmtree(world.folder / "data")
    world.start()
    pass_days(world, 3)
    assert dailies(world.folder / "safe") == [f"2026-10-0{day}" for day in (5, 6, 8, 9)]


def test_backups_give_way_on_a_full_disk_but_the_last_one_stays(world, monkeypatch, caplog):
    folder = world.folder / "data" / "backups"
    pass_days(world, 4)

    def leave_room(room):
        free = lambda _: SimpleNamespace(free=room - GIB * len(dailies(folder)))  # noqa: E731
        monkeypatch.setattr(shutil, "disk_usage", free)

    leave_room(3 * GIB)
    world.advance(60)
    assert dailies(folder) == ["2026-10-06", "2026-10-07"]
    leave_room(GIB)
    pass_days(world, 1)
    assert dailies(folder) == ["2026-10-07"]
    assert "backup failed" in caplog.text and "0 MiB free" in caplog.text


def test_a_folder_that_cannot_be_written_is_logged_once_an_hour(make_world, caplog):
    world = make_world({"backups": {"folder": "/proc/nowhere"}})
    world.advance(300)
    assert caplog.text.count("backup failed") == 1
    world.person().post("/users/@me/delete").ok()


def test_the_files_of_a_store_in_an_open_folder_become_private(world):
    data = world.folder / "data"
    world.kill()
    for path, mode in ((data, 0o755), (data / "oyunhane.sqlite3", 0o644)):
        path.chmod(mode)
    world.start()
    modes = {file.name: file.stat().st_mode & 0o777 for file in data.iterdir()}
    assert modes == {f"oyunhane.sqlite3{end}": 0o600 for end in ("", "-wal", "-shm")}


@pytest.fixture
def upgrade(make_world, install_plugin):  # noqa: F811
    """Restarts a server with a release of a plugin that has these migrations."""
    install_plugin("notes", schema=lambda: Schema([Note]))
    world = make_world({"plugins": {"enabled": ["notes"]}})

    def upgrade(*migrations, **config):
        install_plugin("notes", schema=lambda: Schema([Note], migrations))
        world.restart(config=config)

    upgrade.folder = world.folder / "data" / "backups"
    return upgrade


def add_note(database):
    Note.insert(text="new").execute(database)


def test_a_migration_begins_with_a_copy_which_the_log_names(upgrade, caplog):
    upgrade()
    assert not upgrade.folder.exists()

    upgrade(add_note)

    (copy,) = upgrade.folder.iterdir()
    assert str(copy) in caplog.text
    assert read(copy, "SELECT version FROM schema_versions WHERE owner = 'notes'") == [(1,)]
    assert read(copy, "SELECT * FROM note") == []


def test_nothing_is_migrated_without_its_copy(upgrade):
    with pytest.raises(StartError, match=r"nothing was migrated.*backups\.folder"):
        upgrade(add_note, backups={"folder": "/proc/nowhere"})
    upgrade()


def test_a_migration_that_fills_the_disk_says_so_and_its_retries_keep_one_copy(upgrade):
    def fill(database):
        database.execute_sql("PRAGMA max_page_count = 1")
        Note.insert(text="x" * 10**6).execute(database)

    for _ in range(3):
        with pytest.raises(StartError, match="disk is full"):
            upgrade(fill)
    assert len(list(upgrade.folder.iterdir())) == 1
