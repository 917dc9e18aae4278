"""The queries that run often. Building one with peewee costs far more than running it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import peewee


def run_sql(database: peewee.Database, sql: str, *values: object) -> Any:
    """Run SQL that has a `?` for each value, on either store, and return its cursor.

    It is for what runs often: peewee takes about ten times as long to build a query as to run it.
    """
    return database.execute_sql(sql.replace("?", database.param), values)


def all_rows(database: peewee.Database, sql: str, *values: object) -> list[Any]:
    return list(run_sql(database, sql, *values).fetchall())


def first_value(database: peewee.Database, sql: str, *values: str) -> str | None:
    return next((row[0] for row in all_rows(database, sql, *values)), None)
