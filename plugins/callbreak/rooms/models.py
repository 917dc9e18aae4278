"""The plugin's own database tables. Times are milliseconds."""

import peewee
from peewee import BigIntegerField, TextField

from oyunhane.kernel import Schema


class IdentityRow(peewee.Model):
    id = TextField(primary_key=True)
    token_hash = TextField(unique=True)
    seen_at = BigIntegerField(index=True)

    class Meta:
        table_name = "callbreak_identities"


class LockoutRow(peewee.Model):
    """The wrong Founders passwords of an address or a player, as a JSON list of their times."""

    subject = TextField(primary_key=True)
    tries = TextField()
    changed_at = BigIntegerField()

    class Meta:
        table_name = "callbreak_lockouts"


def _add_lockouts(database: peewee.Database) -> None:
    database.execute_sql(
        "CREATE TABLE callbreak_lockouts "
        "(subject TEXT NOT NULL PRIMARY KEY, tries TEXT NOT NULL, changed_at BIGINT NOT NULL)"
    )


SCHEMA = Schema(models=(IdentityRow, LockoutRow), migrations=(_add_lockouts,))
