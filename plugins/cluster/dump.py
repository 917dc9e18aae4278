"""The rows of the store as a script for psql, so that a node needs no pg_dump for its copy."""

from pathlib import Path

from psycopg.sql import SQL, Identifier, Literal

from oyunhane.plugins.cluster.postgres import Postgres

_COLUMNS = """SELECT table_name, array_agg(column_name::text ORDER BY ordinal_position)
    FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
    WHERE table_schema = current_schema() AND table_type = 'BASE TABLE' GROUP BY 1 ORDER BY 1"""
_SEQUENCES = """SELECT quote_ident(sequencename), last_value FROM pg_sequences
    WHERE schemaname = current_schema() AND last_value IS NOT NULL"""


def dump(database: Postgres, file: Path) -> Path:
    """Within a transaction. The script replaces the rows of a store of the same formats."""
    unfinished = file.with_suffix(".part")
    unfinished.touch(0o600)
    with unfinished.open("wb") as script:
        script.write(b"SET client_encoding = 'UTF8';\nBEGIN;\n")
        for name, columns in database.execute_sql(_COLUMNS).fetchall():
            table, names = Identifier(name), SQL(", ").join(map(Identifier, columns))
            start = SQL("TRUNCATE {0};\nCOPY {0} ({1}) FROM stdin;\n").format(table, names)
            script.write(start.as_bytes())
            script.writelines(database.copy_out(name))
            script.write(b"\\.\n")
        for sequence in database.execute_sql(_SEQUENCES).fetchall():
            script.write(SQL("SELECT setval({}, {});\n").format(*map(Literal, sequence)).as_bytes())
        script.write(b"COMMIT;\n")
    return unfinished.replace(file)
