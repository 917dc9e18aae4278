"""Choosing the storage that a config asks for, and making it ready."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import peewee

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.config import Config
from oyunhane.kernel.errors import StartError
from oyunhane.kernel.hooks import KERNEL
from oyunhane.kernel.logs import log
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.store.backups import copy_store
from oyunhane.kernel.store.embedded import FILE_NAME, EmbeddedStorage, Sqlite, make_private
from oyunhane.kernel.store.heartbeat import GAP_MS
from oyunhane.kernel.store.migrations import migrate, readable_versions
from oyunhane.kernel.store.models import STORAGE_ERRORS, HeartbeatRow, SchemaVersion
from oyunhane.kernel.store.protocols import Schema, Storage
from oyunhane.kernel.store.schema import KERNEL_SCHEMA
from oyunhane.kernel.timestamps import timestamp


def schemas_of(plugins: Plugins) -> dict[str, Schema]:
    """By owner, the kernel first. No two may have a table of the same name."""
    schemas: dict[str, Schema] = {KERNEL: KERNEL_SCHEMA, **dict(plugins.gather("schema"))}
    owners: dict[str, str] = {}
    for owner, schema in schemas.items():
        for table in (model._meta.table_name for model in schema.models):
            if owners.setdefault(table, owner) != owner:
                raise StartError(
                    f"the plugin {owner!r} and {owners[table]!r} both have a table {table!r}"
                )
    return schemas


def choose_storage(config: Config, plugins: Plugins, clock: Clock) -> Storage:
    """Nothing is connected to, or created, until it is used."""
    offered: dict[str, Storage] = dict(plugins.gather("storage", clock=clock))
    if len(offered) > 1:
        raise StartError(f"only one plugin may supply the storage, and {list(offered)} all do")
    embedded = EmbeddedStorage(config.data_dir / FILE_NAME, config.server.synchronous, clock)
    storage = next(iter(offered.values()), embedded)
    if config.server.workers > 1 and not storage.shared:
        raise StartError(f"{config.path}: server.workers: more than 1 needs [plugins.cluster]")
    return storage


def open_storage(config: Config, plugins: Plugins, clock: Clock) -> Storage:
    storage = choose_storage(config, plugins, clock)
    with reporting_faults(config, storage):
        upgrade_store(config, storage, plugins, clock)
    return storage


def upgrade_store(config: Config, storage: Storage, plugins: Plugins, clock: Clock) -> None:
    """Migrate, unless an older release still serves the store: it would not notice the change."""
    if isinstance(storage, EmbeddedStorage):
        make_private(config.data_dir / FILE_NAME)
    beat = _last_beat_of_older_release(storage.database)
    if beat and (wait_ms := beat + GAP_MS - clock.now()) > 0:
        time.sleep(min(wait_ms, GAP_MS) / 1000)
        if _last_beat_of_older_release(storage.database) not in (None, beat):
            raise StartError(
                "a server of an older release is running on this store, and this release "
                "changes its format; stop every such server first"
            )
    migrate(storage, schemas_of(plugins), lambda: _copy_first(config, storage, plugins))


def check_left_out(storage: Storage, plugins: Plugins, clock: Clock) -> None:
    if storage.database.table_exists(SchemaVersion):
        plugins.check_left_out(
            storage.database, readable_versions(storage.database, {}), clock.now()
        )


def _copy_first(config: Config, storage: Storage, plugins: Plugins) -> None:
    """The copy is named for the last heartbeat, so a start that keeps failing keeps only one."""
    beat = HeartbeatRow.select(HeartbeatRow.alive_at).scalar(storage.database) or 0
    folder = config.backup_dir
    stem = folder / f"before-upgrade-{timestamp(beat)[:19].replace(':', '')}"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if isinstance(storage.database, Sqlite):
            copy_store(Path(storage.database.database), copy := stem.with_suffix(".sqlite3"))
        else:
            copy = plugins.hook.copy_store(storage=storage, stem=stem)
    except (OSError, StartError) as error:
        raise StartError(
            f"nothing was migrated, as the store must be copied first: {error}; "
            "make room on the disk, or set backups.folder"
        ) from None
    log.warning(
        "the store is being migrated, and %s",
        f"a copy of it is {copy}" if copy else "its plugin makes no copy",
    )
    for old in sorted(set(folder.glob("before-upgrade-*")) - {copy}, reverse=True)[1:]:
        old.unlink()


def _last_beat_of_older_release(database: peewee.Database) -> int | None:
    """The format is read last, so that a node which has just migrated never counts as older."""
    if not database.table_exists(HeartbeatRow):
        return None
    beat: int | None = HeartbeatRow.select(HeartbeatRow.alive_at).scalar(database)
    found = readable_versions(database, {KERNEL: KERNEL_SCHEMA})[KERNEL]
    return beat if found <= len(KERNEL_SCHEMA.migrations) else None


@contextmanager
def reporting_faults(config: Config, storage: Storage) -> Iterator[None]:
    """Turn a failure of the store into the one line that an operator gets."""
    try:
        yield
    except (OSError, peewee.PeeweeException, *STORAGE_ERRORS) as error:
        cause = " ".join(str(error).split())
        raise StartError(f"cannot use {store_name(config, storage)}: {cause}") from None


def store_name(config: Config, storage: Storage) -> str:
    return "the shared store" if storage.shared else str(config.data_dir / FILE_NAME)
