"""What clients send and get."""

from datetime import datetime
from typing import Annotated, Any

from msgspec import Meta, Struct, json

from oyunhane.kernel import Snowflake, matching, timestamp

CREATE, DELETE = "NOTIFICATION_CREATE", "NOTIFICATION_DELETE"

Values = dict[str, str | int | float | bool | None]
Tag = Annotated[str, matching("[A-Za-z0-9-]{1,40}")]
Base64 = Annotated[str, matching("[A-Za-z0-9_-]{1,100}={0,2}", "URL-safe base64")]


class Notification(Struct):
    id: str
    key: str
    values: Values
    link: str
    read: bool
    created_at: str

    @classmethod
    def of(cls, row: Any) -> "Notification":
        values, read = json.decode(row.data), bool(row.read)
        return cls(str(row.id), row.key, values, row.link, read, timestamp(row.created_at))


class NotificationList(Struct):
    """`texts` has the words of each, by its ID."""

    notifications: list[Notification]
    texts: dict[str, str]


class InLanguage(Struct):
    language: Tag | None = None


class NotificationPage(InLanguage):
    before: Snowflake | None = None


class ReadUpTo(Struct):
    id: Snowflake


class NotificationOptions(Struct):
    """`switches` has the label of each name that `muted_notifications` can hold."""

    vapid_key: str
    switches: dict[str, str]


class PushKeys(Struct):
    p256dh: Base64
    auth: Base64


class PushAddress(Struct):
    endpoint: Annotated[str, matching("[!-~]{1,2048}", "a URL of at most 2048 characters")]


class PushSubscription(PushAddress):
    keys: PushKeys
    language: Tag | None = None


class TabState(Struct):
    tab: Tag
    visible: bool


class Announcement(Struct):
    text: Annotated[str, matching(r"[^\x00-\x1f]{1,300}", "1 to 300 characters on one line")]
    until: Annotated[datetime, Meta(tz=True)]


class PinnedAnnouncement(Struct):
    announcement: Announcement | None
