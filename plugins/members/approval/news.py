"""Telling staff of the queue."""

from oyunhane.kernel import Host
from oyunhane.plugins.kits.notices import Notice, notify, withdraw
from oyunhane.plugins.kits.words import Word
from oyunhane.plugins.members.approval.models import JoinRequestRow
from oyunhane.plugins.members.approval.wire import QUEUE_UPDATE, QueueLength

LINK = "/#/join-requests"
ASKED = Notice(
    Word("members", "notice.asked", "Someone asks to join.", "Biri katılmak istiyor."),
    Word("members", "switch.asked", "Requests to join", "Katılım istekleri"),
    for_staff=True,
)
# A crowd that asks at once is one push, not one for each.
QUIET_MS = 600_000
_TOLD_AT = "members:asked"


class StaffNews:
    def __init__(self, host: Host) -> None:
        self._host = host

    def roles(self) -> dict[str, str]:
        moderation = self._host.service("moderation")
        return moderation.roles() if moderation else {}

    def length(self) -> QueueLength:
        waiting = JoinRequestRow.select().where(JoinRequestRow.state == "waiting")
        return QueueLength(waiting.count(self._host.database))

    def someone_asked(self) -> None:
        host, now = self._host, self._host.clock.now()
        self.queue_changed()
        told_at, _ = host.scratch.update(
            _TOLD_AT, int, lambda at: at if at and at > now - QUIET_MS else now, QUIET_MS
        )
        if not told_at or told_at <= now - QUIET_MS:
            notify(host, self.roles(), ASKED, LINK)

    def queue_changed(self) -> None:
        host, staff, length = self._host, list(self.roles()), self.length()
        host.dispatch(staff, QUEUE_UPDATE, length)
        if not length.waiting:
            withdraw(host, staff, ASKED, LINK)
            host.scratch.put(_TOLD_AT, None)
