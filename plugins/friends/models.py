"""What the plugin stores. Times are milliseconds."""

import peewee
from peewee import BigIntegerField, BooleanField, CompositeKey, IntegerField, TextField

from oyunhane.kernel import Schema


class LockRow(peewee.Model):
    """Whoever changes an account's entries first writes this, so that nodes take turns."""

    user_id = TextField(primary_key=True)

    class Meta:
        table_name = "friends_locks"


class EntryRow(peewee.Model):
    """One line of an account's list. A request that was dropped has no `incoming` beside it."""

    user_id = TextField()
    other_id = TextField(index=True)
    state = TextField()

    class Meta:
        table_name = "friends_entries"
        primary_key = CompositeKey("user_id", "other_id")


class AskedRow(peewee.Model):
    """Until then, a new request from this account notifies nobody, or if `declined` is dropped."""

    user_id = TextField()
    other_id = TextField(index=True)
    declined = BooleanField()
    until = BigIntegerField(index=True)

    class Meta:
        table_name = "friends_asked"
        primary_key = CompositeKey("user_id", "other_id")


class InvitationRow(peewee.Model):
    """Someone who has yet to answer a challenge. Its table is the truth, and this finds it."""

    challenge_id = TextField()
    user_id = TextField(index=True)
    maker_id = TextField(index=True)
    link = TextField()

    class Meta:
        table_name = "friends_invitations"
        primary_key = CompositeKey("challenge_id", "user_id")


class CallRow(peewee.Model):
    """Someone was told that a friend's table needs one more."""

    table_id = TextField()
    user_id = TextField(index=True)
    friend_id = TextField(index=True)
    link = TextField()
    called_at = BigIntegerField(index=True)

    class Meta:
        table_name = "friends_calls"
        primary_key = CompositeKey("table_id", "user_id")


class TallyRow(peewee.Model):
    """An account's games of one kind in one room: `all` of them, or those `with` or `against` one.

    Private rooms do not last, so they share the empty `channel_id`.
    """

    user_id = TextField()
    relation = TextField()
    other_id = TextField(index=True)
    kind = TextField()
    channel_id = TextField()
    won = IntegerField()
    drawn = IntegerField()
    lost = IntegerField()

    class Meta:
        table_name = "friends_tallies"
        primary_key = CompositeKey("user_id", "relation", "other_id", "kind", "channel_id")


SCHEMA = Schema(models=(LockRow, EntryRow, AskedRow, InvitationRow, CallRow, TallyRow))
