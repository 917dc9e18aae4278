"""A release's tables as PostgreSQL had them, so that its store can be migrated there too."""

import re
import subprocess

import psycopg
from psycopg.sql import SQL, Identifier

from tests.support.cluster import program

SERIALS = """SELECT table_name, column_name FROM information_schema.columns
    WHERE table_schema = current_schema() AND column_default LIKE 'nextval%'"""
COLUMNS = """SELECT table_name, column_name, data_type, is_nullable FROM information_schema.columns
    WHERE table_schema = current_schema()"""
INDEXES = """SELECT replace(indexdef, schemaname || '.', '') FROM pg_indexes
    WHERE schemaname = current_schema()"""


def shape_of(store):
    """Its columns and indexes. A column that was added has a default and comes last."""
    with psycopg.connect(store.section["database_url"]) as connection:
        return {*connection.execute(COLUMNS), *connection.execute(INDEXES)}


def tables_of(store):
    """The statements that make its tables and indexes in any schema, one on each line."""
    command = [program("pg_dump"), "--schema-only", "--no-owner", f"--schema={store.schema}"]
    dumped = subprocess.check_output([*command, store.postgres.url], text=True)
    statements = re.findall(r"(?ms)^(?:CREATE|ALTER) (?!SCHEMA).*?;$", dumped)
    return "".join(" ".join(each.split()) + "\n" for each in statements).replace(
        f"{store.schema}.", ""
    )


def load(store, tables, embedded):
    """Make these tables in the store, and give them the rows of the SQLite connection."""
    with psycopg.connect(store.section["database_url"]) as target:
        target.execute(tables)
        for (table,) in embedded.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            rows = embedded.execute(f'SELECT * FROM "{table}"')
            columns = SQL(", ").join(Identifier(column) for column, *_ in rows.description)
            statement = SQL("COPY {} ({}) FROM STDIN").format(Identifier(table), columns)
            with target.cursor().copy(statement) as copy:
                for row in rows:
                    copy.write_row(row)
        for table, column in target.execute(SERIALS).fetchall():
            statement = SQL("SELECT setval(pg_get_serial_sequence(%s, %s), MAX({})) FROM {}")
            target.execute(statement.format(Identifier(column), Identifier(table)), (table, column))
