"""What is stored of a passkey. Bytes are in base64url, and times are milliseconds."""

import peewee
from peewee import BigIntegerField, TextField


class PasskeyRow(peewee.Model):
    """`host` is the name of the site for which it was made, and the only one where it works."""

    id = TextField(primary_key=True)
    user_id = TextField(index=True)
    host = TextField()
    public_key = TextField()
    sign_count = BigIntegerField()
    name = TextField()
    created_at = BigIntegerField()
    used_at = BigIntegerField(null=True)

    class Meta:
        table_name = "members_passkeys"
