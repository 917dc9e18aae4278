"""The stored requests to join."""

from typing import Literal

import peewee

State = Literal["waiting", "admitted", "refused"]


class JoinRequestRow(peewee.Model):
    """It outlasts admission, so that staff can see who invited whom. `since` dates the state."""

    user_id = peewee.BigIntegerField(primary_key=True)
    state = peewee.TextField()
    since = peewee.BigIntegerField()
    about = peewee.TextField(default="")
    inviter_id = peewee.TextField(null=True, index=True)
    invite_code = peewee.TextField(null=True)

    class Meta:
        table_name = "members_join_requests"
        indexes = ((("state", "user_id"), False),)
