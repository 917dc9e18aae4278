"""The queries of every arrival. Building one with peewee costs far more than running it."""

from typing import Any

import peewee


def all_rows(database: peewee.Database, sql: str, *values: object) -> list[Any]:
    """`sql` has a `?` for each value, whatever the database."""
    return list(database.execute_sql(sql.replace("?", database.param), values).fetchall())


def first_value(database: peewee.Database, sql: str, *values: str) -> str | None:
    return next((row[0] for row in all_rows(database, sql, *values)), None)
