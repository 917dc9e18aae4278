"""What the plugin stores. Times are milliseconds, and a purpose is `verify` or `reset`."""

import peewee
from peewee import BigIntegerField, IntegerField, TextField

from oyunhane.kernel import Schema


class MailRequest(peewee.Model):
    """A mail that waits to be sent. Its token is made at sending, so none is stored here."""

    id = TextField(primary_key=True)
    purpose = TextField()
    address = TextField()
    tries = IntegerField()
    due_at = BigIntegerField(index=True)

    class Meta:
        table_name = "mail_requests"


class MailToken(peewee.Model):
    hash = TextField(primary_key=True)
    purpose = TextField()
    user_id = TextField(index=True)
    address = TextField()
    expires_at = BigIntegerField()
    credentials_version = IntegerField(constraints=[peewee.SQL("DEFAULT 0")])

    class Meta:
        table_name = "mail_tokens"


def _add_credentials_version(database: peewee.Database) -> None:
    database.execute_sql(
        "ALTER TABLE mail_tokens ADD COLUMN credentials_version INTEGER NOT NULL DEFAULT 0"
    )


SCHEMA = Schema(models=(MailRequest, MailToken), migrations=(_add_credentials_version,))
