"""What the plugin stores. Times are milliseconds, and a purpose is `verify` or `reset`."""

import peewee
from peewee import BigIntegerField, IntegerField, TextField

from oyunhane.kernel import Schema


class MailRequest(peewee.Model):
    """A letter that was asked for. It holds no token: that is made when the letter is written."""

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

    class Meta:
        table_name = "mail_tokens"


SCHEMA = Schema(models=(MailRequest, MailToken))
