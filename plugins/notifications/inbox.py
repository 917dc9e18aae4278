"""Each account's notifications, and the service through which plugins add to them."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from msgspec import json
from peewee import chunked

from oyunhane.kernel import Host, User
from oyunhane.plugins.kits.notices import Notice
from oyunhane.plugins.kits.words import Language, languages_of
from oyunhane.plugins.notifications.models import NotificationRow as Row
from oyunhane.plugins.notifications.models import PushRow, SubscriptionRow
from oyunhane.plugins.notifications.wire import CREATE, Notification

log = logging.getLogger("oyunhane.notifications")

KEPT_MS = 30 * 86_400_000
PAGE = 100
READERS_AT_ONCE = 20


class Inbox:
    def __init__(self, host: Host) -> None:
        self._host = host

    @cached_property
    def notices(self) -> dict[str, Notice]:
        declared = self._host.gather("notices").values()
        return {notice.text.key: notice for notices in declared for notice in notices}

    def notices_for(self, user: User) -> list[Notice]:
        moderation = self._host.service("moderation")
        is_staff = moderation and user.id in moderation.roles()
        return [each for each in self.notices.values() if is_staff or not each.for_staff]

    def notify(
        self,
        user_ids: Iterable[str],
        key: str,
        values: Mapping[str, Any],
        link: str,
        *,
        until: int | None = None,
    ) -> None:
        """Tell these accounts. A push that has not arrived by `until` is dropped."""
        if (notice := self.notices.get(key)) is None:
            log.error("a notification was dropped, as no plugin declares it key=%r", key)
            return
        host = self._host
        data = json.encode(dict(values), order="sorted").decode()
        expires_at = host.clock.now() + notice.seconds * 1000 if until is None else until
        for some in chunked(dict.fromkeys(user_ids), READERS_AT_ONCE):
            users = host.accounts.get_many(some).values()
            if readers := [user.id for user in users if wants(user, notice)]:
                for row in self._store(readers, key, data, link, expires_at):
                    host.dispatch([row.user_id], CREATE, Notification.of(row))
            host.clock.pause()

    def withdraw(self, user_ids: Iterable[str], key: str, link: str) -> None:
        """Remove notifications that no longer hold. Their unsent pushes are then dropped."""
        for some in chunked(user_ids, PAGE):
            Row.delete().where(Row.user_id.in_(some), Row.key == key, Row.link == link).execute(
                self._host.database
            )

    def page(self, user_id: str, before: str | None = None) -> list[Notification]:
        since = self._host.clock.now() - KEPT_MS
        rows = Row.select().where(Row.user_id == user_id, Row.created_at > since)
        if before:
            rows = rows.where(Row.id < _stored_id(before))
        rows = rows.order_by(Row.id.desc()).limit(PAGE)
        return [Notification.of(row) for row in rows.execute(self._host.database)]

    def all_of(self, user_id: str) -> Iterator[Notification]:
        before = None
        while page := self.page(user_id, before):
            yield from page
            before = page[-1].id

    def count_unread(self, user_id: str) -> int:
        rows = Row.select().where(Row.user_id == user_id, ~Row.read).limit(PAGE)
        return int(rows.count(self._host.database))

    def mark_read(self, user_id: str, up_to: str) -> None:
        unread = Row.user_id == user_id, Row.id <= _stored_id(up_to), ~Row.read
        Row.update(read=True).where(*unread).execute(self._host.database)

    def language(self, user: User, tag: str | None) -> Language:
        return languages_of(self._host).choose(tag, user.settings.get("preferred_language"))

    def text(self, notification: Notification, language: Language) -> str | None:
        """None if its plugin has since been turned off."""
        notice = self.notices.get(notification.key)
        return language.say(notice.text, **notification.values) if notice else None

    def prune(self) -> None:
        host = self._host
        old = Row.select(Row.id).where(Row.created_at <= host.clock.now() - KEPT_MS).limit(500)
        while Row.delete().where(Row.id.in_(old)).execute(host.database):
            host.clock.pause()

    def _store(
        self, user_ids: list[str], key: str, data: str, link: str, expires_at: int
    ) -> list[Any]:
        """The notifications and their pushes are one commit."""
        host, database, now = self._host, self._host.database, self._host.clock.now()
        shared = {"key": key, "data": data, "link": link, "read": False, "created_at": now}
        rows = {
            user_id: {"id": int(host.node.new_id()), "user_id": user_id, **shared}
            for user_id in user_ids
        }
        browsers = SubscriptionRow.select(SubscriptionRow.user_id, SubscriptionRow.endpoint)
        browsers = browsers.where(SubscriptionRow.user_id.in_(user_ids))
        times = {"tries": 0, "due_at": now, "expires_at": expires_at}
        pushes = [
            {"id": host.node.new_id(), "notification_id": rows[each["user_id"]]["id"], **each}
            | times
            for each in list(browsers.dicts().execute(database))
        ]
        same = Row.user_id.in_(user_ids), Row.key == key, Row.data == data, Row.link == link
        with database.atomic():
            Row.delete().where(*same).execute(database)
            Row.insert_many(list(rows.values())).execute(database)
            if pushes:
                PushRow.insert_many(pushes).execute(database)
        return [Row(**row) for row in rows.values()]


def switch_name(notice: Notice) -> str:
    return f"{notice.switch.owner}:{notice.switch.key}"


def wants(user: User, notice: Notice) -> bool:
    return switch_name(notice) not in user.settings.get("muted_notifications", ())


def _stored_id(snowflake: str) -> int:
    return min(int(snowflake), 2**63 - 1)
