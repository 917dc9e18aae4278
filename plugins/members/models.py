"""What lists and sign-in links store. Times are milliseconds."""

import peewee
from peewee import BigIntegerField, CompositeKey, IntegerField, TextField


class ImportedRow(peewee.Model):
    """How a list had a member, so that it finds them again after they change their account."""

    user_id = TextField(primary_key=True)
    identity = TextField()
    email = TextField()
    imported_at = BigIntegerField()

    class Meta:
        table_name = "members_imported"
        indexes = ((("identity", "email"), True),)


class LinkRow(peewee.Model):
    """An account has one link of each kind at most. That for a `device` has a `token_id`."""

    user_id = TextField()
    kind = TextField()
    hash = TextField(unique=True)
    maker_id = TextField(null=True, index=True)
    token_id = TextField(null=True)
    credentials_version = IntegerField()
    expires_at = BigIntegerField()

    class Meta:
        table_name = "members_links"
        primary_key = CompositeKey("user_id", "kind")
