"""Storing and reading a plugin's rows, where peewee has no single call for it."""

from collections.abc import Iterator, Sized
from typing import Any

from peewee import Database, Tuple

from oyunhane.kernel import Host

LARGEST_ID = 2**63 - 1
ROWS_PER_SLICE = 200


def stored_id(snowflake: str) -> int:
    """An ID for an integer column. A client can write one that is too large for that."""
    return min(int(snowflake), LARGEST_ID)


def marks(values: Sized) -> str:
    """The inside of `IN (...)`, for `run_sql`. With no values it matches nothing."""
    return ", ".join("?" * len(values)) or "NULL"


def put(database: Database, model: Any, **row: Any) -> None:
    """Insert a row, in place of any that has its key."""
    key = model._meta.get_primary_keys()
    model.insert(**row).on_conflict(conflict_target=key, update=row).execute(database)


def read_in_slices(host: Host, rows: Any, *key: Any) -> Iterator[Any]:
    """A query's rows as named tuples, in the order of the `key` columns, which tell them apart.

    It pauses after each slice, and no cursor is open between two rows.
    """
    rest = rows = rows.order_by(*key).limit(ROWS_PER_SLICE).namedtuples()
    while some := list(rest.clone().execute(host.database)):
        yield from some
        rest = rows.where(Tuple(*key) > Tuple(*(getattr(some[-1], field.name) for field in key)))
        host.clock.pause()
