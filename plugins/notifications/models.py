"""What the plugin stores. Times are milliseconds."""

import peewee
from peewee import BigIntegerField, BooleanField, IntegerField, TextField

from oyunhane.kernel import Schema


class NotificationRow(peewee.Model):
    """One that names another account goes with that `sender_id`."""

    id = BigIntegerField(primary_key=True)
    user_id = TextField(index=True)
    sender_id = TextField(null=True, index=True)
    key = TextField()
    data = TextField()
    link = TextField()
    read = BooleanField()
    created_at = BigIntegerField(index=True)

    class Meta:
        table_name = "notifications_inbox"
        indexes = ((("key", "user_id"), False),)


class SubscriptionRow(peewee.Model):
    endpoint = TextField(primary_key=True)
    user_id = TextField(index=True)
    token_id = TextField()
    p256dh = TextField()
    auth = TextField()
    language = TextField(null=True)
    created_at = BigIntegerField()

    class Meta:
        table_name = "notifications_subscriptions"


class PushRow(peewee.Model):
    """A notification that waits to be sent to one subscription."""

    id = TextField(primary_key=True)
    notification_id = BigIntegerField()
    user_id = TextField(index=True)
    endpoint = TextField()
    tries = IntegerField()
    due_at = BigIntegerField(index=True)
    expires_at = BigIntegerField(index=True)

    class Meta:
        table_name = "notifications_pushes"


class SiteRow(peewee.Model):
    """The site's VAPID key, and its pinned announcement."""

    name = TextField(primary_key=True)
    value = TextField()

    class Meta:
        table_name = "notifications_site"


SCHEMA = Schema(models=(NotificationRow, SubscriptionRow, PushRow, SiteRow))
