"""The plugin's hooks."""

from functools import partial
from typing import Any
from urllib.parse import urlsplit

from oyunhane.kernel import Host, Job, Table, User, hookimpl, in_slices, timestamp
from oyunhane.plugins.kits.notices import Notice, table_link
from oyunhane.plugins.notifications.announcements import Announcements
from oyunhane.plugins.notifications.inbox import Inbox
from oyunhane.plugins.notifications.models import NotificationRow, PushRow, SubscriptionRow
from oyunhane.plugins.notifications.notices import ANNOUNCEMENT, TURN
from oyunhane.plugins.notifications.outbox import Outbox
from oyunhane.plugins.notifications.routes import NotificationRoutes
from oyunhane.plugins.notifications.settings import Settings
from oyunhane.plugins.notifications.subscriptions import Subscriptions
from oyunhane.plugins.notifications.tabs import Tabs
from oyunhane.plugins.notifications.webpush import WebPush
from oyunhane.plugins.notifications.wire import CREATE, DELETE, Notification


class Notifications:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._inbox = Inbox(host)
        self._tabs = Tabs(host)
        self._push = WebPush(host, settings)
        self._subscriptions = Subscriptions(host, self._push)
        self._outbox = Outbox(host, self._inbox, self._subscriptions, self._tabs, self._push)

    @hookimpl
    def routes(self) -> list[object]:
        return [
            NotificationRoutes(self._inbox, self._subscriptions, self._tabs, self._push),
            Announcements(self._host, self._inbox),
        ]

    @hookimpl
    def dispatches(self) -> dict[str, Any]:
        return {CREATE: Notification, DELETE: Notification}

    @hookimpl
    def services(self) -> dict[str, object]:
        return {"notifications": self._inbox}

    @hookimpl
    def notices(self) -> list[Notice]:
        return [TURN, ANNOUNCEMENT]

    @hookimpl
    def jobs(self) -> list[Job]:
        return [
            Job(1, self._outbox.wake),
            Job(3600, self._tabs.prune),
            Job(3600, self._inbox.prune, one_node=True),
            Job(3600, self._subscriptions.prune, one_node=True),
        ]

    @hookimpl
    def started(self) -> None:
        self._tabs.listen()

    @hookimpl
    def ready_fields(self, user: User) -> dict[str, Any]:
        return {"unread_notifications": self._inbox.count_unread(user.id)}

    @hookimpl
    def presence_changed(self, id_: str, online: bool) -> None:
        if online:
            self._tabs.came(id_)
        else:
            self._host.clock.call_at(0, partial(self._tabs.went, id_))

    @hookimpl
    def turn_began(self, table: Table) -> None:
        for player in table.players:
            if player.id in self._tabs.hidden or not player.connected:
                self._host.clock.call_at(0, partial(self._call_back, table, player.id))

    def _call_back(self, table: Table, user_id: str) -> None:
        player, timing = table.player(user_id), table.timing
        if not (player and timing and table.venue == "voice") or timing.turn.intermission:
            return
        if player.position in table.on_turn and not player.automatic:
            _, channel_id, slot = table.location.split("/")
            link = table_link(channel_id, slot)
            # The clocks of a paused table stand still, so its turn has no end.
            until = None if table.stopped_at else timing.deadline_at
            self._inbox.notify([user_id], TURN.text.key, {}, link, until=until)

    @hookimpl
    def export_account(self, user: User) -> dict[str, Any]:
        browsers = [
            {"service": urlsplit(row.endpoint).hostname, "renewed_at": timestamp(row.created_at)}
            for row in self._subscriptions.of(user.id)
        ]
        return {"notifications": self._inbox.all_of(user.id), "push_subscriptions": browsers}

    @hookimpl(optionalhook=True)
    def accounts_joining(self, kept_id: str, gone_id: str) -> None:
        self._subscriptions.pass_on(gone_id, kept_id)

    @hookimpl
    def account_deleted(self, user_id: str) -> None:
        for model in (SubscriptionRow, PushRow, NotificationRow):
            in_slices(self._host, model.delete(), model.user_id == user_id)
        in_slices(self._host, NotificationRow.delete(), NotificationRow.sender_id == user_id)
