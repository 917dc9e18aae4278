"""The staff's announcement, which is pinned on the home page until a time."""

from msgspec import json

from oyunhane.kernel import ADMIN, Bucket, Host, invalid, is_blank, route
from oyunhane.plugins.notifications.inbox import Inbox
from oyunhane.plugins.notifications.models import NotificationRow, SiteRow
from oyunhane.plugins.notifications.notices import ANNOUNCEMENT
from oyunhane.plugins.notifications.subscriptions import Subscriptions
from oyunhane.plugins.notifications.wire import Announcement, PinnedAnnouncement

NAME = "announcement"


class Announcements:
    def __init__(self, host: Host, inbox: Inbox, subscriptions: Subscriptions) -> None:
        self._host = host
        self._inbox = inbox
        self._subscriptions = subscriptions

    @route("GET", "/v1/announcement", Bucket("notifications:announcement", 60, 60))
    def get_announcement(self) -> PinnedAnnouncement:
        """The pinned announcement, until its time has passed."""
        host = self._host
        stored = SiteRow.select(SiteRow.value).where(SiteRow.name == NAME).scalar(host.database)
        found = json.decode(stored, type=Announcement) if stored else None
        return PinnedAnnouncement(found if found and _ends_at(found) > host.clock.now() else None)

    @route("PUT", "/v1/admin/announcement", ADMIN, credential="admin", role="admin")
    def pin_announcement(self, body: Announcement) -> None:
        """Pin an announcement in place of the last, and notify all who have allowed pushes."""
        if is_blank(body.text):
            raise invalid("text", "Expected some text")
        if _ends_at(body) <= self._host.clock.now():
            raise invalid("until", "Expected a time in the future")
        self.unpin_announcement()
        row = SiteRow.insert(name=NAME, value=json.encode(body).decode())
        row.on_conflict(conflict_target=[SiteRow.name], preserve=[SiteRow.value]).execute(
            self._host.database
        )
        readers, until = self._subscriptions.accounts(), _ends_at(body)
        self._inbox.notify(readers, ANNOUNCEMENT.text.key, {"text": body.text}, "/#/", until=until)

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
