"""The staff's announcement, which is pinned on the home page until a time."""

from msgspec import json

from oyunhane.kernel import ADMIN, Bucket, Host, invalid, is_blank, route
from oyunhane.plugins.kits.rows import put
from oyunhane.plugins.notifications.inbox import Inbox
from oyunhane.plugins.notifications.models import NotificationRow, SiteRow
from oyunhane.plugins.notifications.notices import ANNOUNCEMENT
from oyunhane.plugins.notifications.wire import Announcement, PinnedAnnouncement

NAME = "announcement"
ACCOUNTS_AT_ONCE = 100


class Announcements:
    def __init__(self, host: Host, inbox: Inbox) -> None:
        self._host = host
        self._inbox = inbox

    @route("GET", "/v1/announcement", Bucket("notifications:announcement", 60, 60))
    def get_announcement(self) -> PinnedAnnouncement:
        """The pinned announcement, until its time has passed."""
        host = self._host
        stored = SiteRow.select(SiteRow.value).where(SiteRow.name == NAME).scalar(host.database)
        found = json.decode(stored, type=Announcement) if stored else None
        return PinnedAnnouncement(found if found and _ends_at(found) > host.clock.now() else None)

    @route("PUT", "/v1/admin/announcement", ADMIN, credential="admin", role="admin")
    def pin_announcement(self, body: Announcement) -> None:
        """Pin an announcement in place of the last, and notify every account."""
        if is_blank(body.text):
            raise invalid("text", "Expected some text")
        if _ends_at(body) <= self._host.clock.now():
            raise invalid("until", "Expected a time in the future")
        self.unpin_announcement()
        put(self._host.database, SiteRow, name=NAME, value=json.encode(body).decode())
        key, values, before = ANNOUNCEMENT.text.key, {"text": body.text}, None
        while readers := self._host.accounts.search("", before, ACCOUNTS_AT_ONCE):
            ids = [user.id for user in readers]
            self._inbox.notify(ids, key, values, "/#/", until=_ends_at(body))
            before = min(ids)

    @route("DELETE", "/v1/admin/announcement", ADMIN, credential="admin", role="admin")
    def unpin_announcement(self) -> None:
        """Take the announcement down, with its notifications and unsent pushes."""
        database = self._host.database
        with database.atomic():
            SiteRow.delete().where(SiteRow.name == NAME).execute(database)
            sent = NotificationRow.key == ANNOUNCEMENT.text.key
            NotificationRow.delete().where(sent).execute(database)


def _ends_at(announcement: Announcement) -> int:
    return int(announcement.until.timestamp() * 1000)
