"""Each account's notifications, and the service through which plugins add to them."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import json
from peewee import chunked

from oyunhane.kernel import ApiError, Host, User, in_slices, run_sql
from oyunhane.plugins.kits.notices import Notice
from oyunhane.plugins.kits.rows import marks, stored_id
from oyunhane.plugins.kits.words import Language, languages_of
from oyunhane.plugins.notifications.models import NotificationRow as Row
from oyunhane.plugins.notifications.wire import CREATE, DELETE, Notification

log = logging.getLogger("oyunhane.notifications")

KEPT_MS = 30 * 86_400_000
PAGE = 100
READERS_AT_ONCE = 20
READING = "GET /v1/users/@me/notifications"


class Stored(NamedTuple):
    id: int
    user_id: str
    sender_id: str | None
    key: str
    data: str
    link: str
    read: bool
    created_at: int


# A match, a turn or an Identify runs these, so they are plain SQL.
_COLUMNS = ", ".join(f'"{name}"' for name in Stored._fields)
_INSERT = f"INSERT INTO notifications_inbox ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
_DELETE = f"""DELETE FROM notifications_inbox WHERE user_id IN ({{}}) AND "key" = ? AND link = ?
    AND data = COALESCE(?, data) RETURNING {_COLUMNS}"""
_ARE_READ = 'SELECT "read" FROM notifications_inbox WHERE user_id = ? ORDER BY id DESC LIMIT ?'
_BROWSERS = "SELECT user_id, endpoint FROM notifications_subscriptions WHERE user_id IN ({})"
_PUSH = """INSERT INTO notifications_pushes
    (id, notification_id, user_id, endpoint, tries, due_at, expires_at)
    VALUES (?, ?, ?, ?, 0, ?, ?)"""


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

    def is_for(self, user: User, notice: Notice) -> bool:
        """False for a kind that they turned off, and for anyone who is shut out of the site."""
        if switch_name(notice) in user.settings.get("muted_notifications", ()):
            return False
        try:
            self._host.gather("check_access", user=user, action=READING)
        except ApiError as refusal:
            if refusal.status != 403:
                raise
            return False
        return True

    def notify(
        self,
        user_ids: Iterable[str],
        key: str,
        values: Mapping[str, Any],
        link: str,
        *,
        until: int | None = None,
        sender_id: str | None = None,
    ) -> None:
        """Tell these accounts. A push that has not arrived by `until` is dropped.

        The notifications are deleted with the account of `sender_id`, which they may name.
        """
        if (notice := self.notices.get(key)) is None:
            log.error("a notification was dropped, as no plugin declares it key=%r", key)
            return
        host = self._host
        data = json.encode(dict(values), order="sorted").decode()
        expires_at = host.clock.now() + notice.seconds * 1000 if until is None else until
        for some in chunked(dict.fromkeys(user_ids), READERS_AT_ONCE):
            users = host.accounts.get_many(some).values()
            now = host.clock.now()
            if rows := [
                Stored(int(host.node.new_id()), user.id, sender_id, key, data, link, False, now)
                for user in users
                if self.is_for(user, notice)
            ]:
                self._tell(DELETE, self._store(rows, expires_at))
                self._tell(CREATE, rows)
            host.clock.pause()

    def withdraw(self, user_ids: Iterable[str], key: str, link: str) -> None:
        """Remove notifications that no longer hold. Their unsent pushes are then dropped."""
        for some in chunked(user_ids, PAGE):
            self._tell(DELETE, self._delete(some, key, link))

    def page(self, user_id: str, before: str | None = None) -> list[Notification]:
        since = self._host.clock.now() - KEPT_MS
        rows = Row.select().where(Row.user_id == user_id, Row.created_at > since)
        if before:
            rows = rows.where(Row.id < stored_id(before))
        rows = rows.order_by(Row.id.desc()).limit(PAGE)
        return [Notification.of(row) for row in rows.execute(self._host.database)]

    def all_of(self, user_id: str) -> Iterator[Notification]:
        before = None
        while page := self.page(user_id, before):
            yield from page
            before = page[-1].id

    def count_unread(self, user_id: str) -> int:
        """Up to a page. The unread are always the newest, so nothing older is looked at."""
        newest = run_sql(self._host.database, _ARE_READ, user_id, PAGE).fetchall()
        return sum(not read for (read,) in newest)

    def mark_read(self, user_id: str, up_to: str) -> None:
        unread = Row.user_id == user_id, Row.id <= stored_id(up_to), ~Row.read
        Row.update(read=True).where(*unread).execute(self._host.database)

    def language(self, user: User, tag: str | None) -> Language:
        return languages_of(self._host).choose(tag, user.settings.get("preferred_language"))

    def text(self, notification: Notification, language: Language) -> str | None:
        """None if its plugin has since been turned off."""
        notice = self.notices.get(notification.key)
        return language.say(notice.text, **notification.values) if notice else None

    def prune(self) -> None:
        in_slices(self._host, Row.delete(), Row.created_at <= self._host.clock.now() - KEPT_MS)

    def _store(self, rows: list[Stored], expires_at: int) -> list[Stored]:
        """The notifications and their pushes are one commit. Returns those that they replace."""
        host, database, first = self._host, self._host.database, rows[0]
        ids = {row.user_id: row.id for row in rows}
        browsers = run_sql(database, _BROWSERS.format(marks(ids)), *ids).fetchall()
        pushes = [(host.node.new_id(), ids[id_], id_, endpoint) for id_, endpoint in browsers]
        with database.atomic():
            replaced = self._delete(list(ids), first.key, first.link, first.data)
            for row in rows:
                run_sql(database, _INSERT, *row)
            for push in pushes:
                run_sql(database, _PUSH, *push, first.created_at, expires_at)
        return replaced

    def _delete(
        self, user_ids: list[str], key: str, link: str, data: str | None = None
    ) -> list[Stored]:
        sql = _DELETE.format(marks(user_ids))
        rows = run_sql(self._host.database, sql, *user_ids, key, link, data).fetchall()
        return list(map(Stored._make, rows))

    def _tell(self, event: str, rows: list[Stored]) -> None:
        for row in rows:
            self._host.dispatch([row.user_id], event, Notification.of(row))


def switch_name(notice: Notice) -> str:
    return f"{notice.switch.owner}:{notice.switch.key}"
