"""Many equal nodes on PostgreSQL and Redis."""

from contextlib import AbstractContextManager
from pathlib import Path

from click import Command

from oyunhane.kernel import Clock, Host, Storage, hookimpl
from oyunhane.plugins.cluster.commands import cluster_command
from oyunhane.plugins.cluster.dump import dump
from oyunhane.plugins.cluster.postgres import Postgres
from oyunhane.plugins.cluster.settings import Settings
from oyunhane.plugins.cluster.shared import SharedStorage


@hookimpl
def settings_type() -> type[Settings]:
    return Settings


@hookimpl
def storage(settings: Settings, clock: Clock) -> Storage:
    return SharedStorage(settings, clock)


@hookimpl
def storage_notes(storage: Storage, settings: Settings) -> list[str]:
    return list(storage.notes(settings)) if isinstance(storage, SharedStorage) else []


@hookimpl
def copy_store(storage: Storage, stem: Path) -> Path | None:
    database = storage.database
    return dump(database, stem.with_suffix(".sql")) if isinstance(database, Postgres) else None


@hookimpl
def commands(host: AbstractContextManager[Host]) -> list[Command]:
    return [cluster_command(host)]
