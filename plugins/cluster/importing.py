"""Copying an embedded store into PostgreSQL: all of it, or nothing."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import peewee
import psycopg

from oyunhane.kernel import Host, StartError
from oyunhane.plugins.cluster.postgres import Postgres

ROWS_PER_REPORT = 100_000

_FORMATS = "SELECT owner, version FROM schema_versions"
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
_OPEN_GAMES = "SELECT DISTINCT kind FROM game_tables WHERE status != 'ended'"

Report = Callable[[str], object]
Model = type[peewee.Model]


def import_store(file: Path, host: Host, report: Report) -> int:
    """Returns how many rows were copied. The file keeps its data."""
    if not file.is_file():
        raise StartError(f"there is no store at {file}")
    try:
        uri = f"{file.absolute().as_uri()}?mode=rw"
        with closing(sqlite3.connect(uri, uri=True, timeout=0.5)) as source:
            # This fails while a server has the file open, and then keeps servers out.
            source.execute("PRAGMA locking_mode = exclusive")
            return _copy(source, _models(source, file, host), host, report)
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise StartError(f"a running server holds {file}; stop it first") from None
        raise StartError(f"cannot read {file} as a store: {error}") from None


def _models(source: sqlite3.Connection, file: Path, host: Host) -> list[Model]:
    """The models to copy. Raises if the file has data that the import would leave out."""
    formats, current = dict(source.execute(_FORMATS)), dict(host.database.execute_sql(_FORMATS))
    owners = [owner for owner in host.schemas if owner in formats]
    for owner in owners:
        if formats[owner] != current[owner]:
            older = formats[owner] < current[owner]
            remedy = "serve it once with this release" if older else "upgrade"
            raise StartError(
                f"the {owner} data in {file} has format {formats[owner]}, and this release "
                f"writes {current[owner]}; {remedy} first"
            )
    models = [model for owner in owners for model in host.schemas[owner].models]
    known = {"schema_versions", *(model._meta.table_name for model in models)}
    missing = {kind for (kind,) in source.execute(_OPEN_GAMES)} - host.games.keys()
    tables = [name for (name,) in source.execute(_TABLES) if name not in known]
    if unknown_with_rows := [name for name in tables if _count(source, name)]:
        missing |= formats.keys() - host.schemas.keys() or {
            f"whichever made {unknown_with_rows[0]}"
        }
    if missing:
        names = ", ".join(sorted(missing))
        raise StartError(f"{file} has data of plugins that are not enabled: {names}")
    return models


def _copy(source: sqlite3.Connection, models: list[Model], host: Host, report: Report) -> int:
    target = host.database
    assert isinstance(target, Postgres)
    with target.atomic():
        for model in (model for schema in host.schemas.values() for model in schema.models):
            table = model._meta.table_name
            target.execute_sql(f"LOCK TABLE {_quoted(table)}")
            if model.select().exists(target):
                raise StartError(
                    f"the PostgreSQL database is not empty: {table} has rows; "
                    "import into a new one, before any node starts on it"
                )
        return sum(_copy_table(source, model, target, report) for model in models)


def _copy_table(source: sqlite3.Connection, model: Model, target: Postgres, report: Report) -> int:
    table, fields = model._meta.table_name, model._meta.sorted_fields
    columns, total = [field.column_name for field in fields], _count(source, table)

    def rows() -> Iterator[Any]:
        names = ", ".join(f"t.{_quoted(column)}" for column in columns)
        for done, row in enumerate(source.execute(f"SELECT {names} FROM {_quoted(table)} t")):
            if done and done % ROWS_PER_REPORT == 0:
                report(f"{table}: {done} of {total} rows")
            yield row

    try:
        target.copy_in(table, columns, rows())
    except psycopg.Error as error:
        cause = str(error).partition("\n")[0]
        raise StartError(
            f"nothing was imported, as a row of {table} was refused: {cause}"
        ) from None
    for column in (field.column_name for field in fields if field.auto_increment):
        sequence = f"pg_get_serial_sequence(%s, %s), MAX({_quoted(column)})"
        target.execute_sql(
            f"SELECT setval({sequence}) FROM {_quoted(table)}", (_quoted(table), column)
        )
    report(f"{table}: {total} rows")
    return total


def _count(source: sqlite3.Connection, table: str) -> int:
    return int(source.execute(f"SELECT COUNT(*) FROM {_quoted(table)}").fetchone()[0])


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))
