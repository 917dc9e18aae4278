"""Bringing a store to the formats of this release."""

from collections.abc import Callable, Mapping

import peewee

from oyunhane.kernel.errors import StartError
from oyunhane.kernel.store.models import SchemaVersion
from oyunhane.kernel.store.protocols import Schema, Storage


def readable_versions(database: peewee.Database, schemas: Mapping[str, Schema]) -> dict[str, int]:
    """The stored format of each owner. Refuses a store from a newer release."""
    stored: dict[str, int] = dict(SchemaVersion.select().tuples().execute(database))
    for owner, schema in schemas.items():
        found, current = stored.get(owner, 0), 1 + len(schema.migrations)
        if found > current:
            raise StartError(
                f"the store was written by a newer release: its {owner} data has format "
                f"{found}, and this release reads up to {current}; upgrade, or restore a backup"
            )
    return stored


def migrate(
    storage: Storage,
    schemas: Mapping[str, Schema],
    before_change: Callable[[], None] = lambda: None,
) -> None:
    """All or nothing. The tables of a plugin that is not enabled are left as they are.

    `before_change` runs first if any stored data is to change.
    """
    database = storage.database
    with database.atomic():
        storage.lock_schema()
        peewee.SchemaManager(SchemaVersion, database).create_all()
        stored = readable_versions(database, schemas)
        if any(0 < stored.get(owner, 0) <= len(each.migrations) for owner, each in schemas.items()):
            before_change()
        for owner, schema in schemas.items():
            # An earlier owner's migration may have handed this one its tables.
            found, current = readable_versions(database, {}).get(owner), 1 + len(schema.migrations)
            # A plugin that replaced another of its name finds that one's version, and no tables.
            replaces = found == current and not any(map(database.table_exists, schema.models))
            if found is None or replaces:
                for model in schema.models:
                    peewee.SchemaManager(model, database).create_all(safe=False)
                row = SchemaVersion.insert(owner=owner, version=current)
                row.on_conflict_ignore().execute(database)
            elif found < current:
                for migration in schema.migrations[found - 1 :]:
                    migration(database)
                update = SchemaVersion.update(version=current)
                update.where(SchemaVersion.owner == owner).execute(database)
