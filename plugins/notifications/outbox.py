"""The queue of pushes. They wait in the database until any node claims a batch and sends it."""

import logging
import time
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any
from urllib.parse import urlsplit

from msgspec import convert, json

from oyunhane.kernel import Host
from oyunhane.plugins.notifications.inbox import Inbox
from oyunhane.plugins.notifications.models import NotificationRow, PushRow, SubscriptionRow
from oyunhane.plugins.notifications.settings import UserSettings
from oyunhane.plugins.notifications.subscriptions import Subscriptions
from oyunhane.plugins.notifications.tabs import Tabs
from oyunhane.plugins.notifications.webpush import Answer, Message, WebPush
from oyunhane.plugins.notifications.wire import Notification

log = logging.getLogger("oyunhane.notifications")

BATCH = 40
MAX_BATCHES = 3
# Pushes leave one by one, so that their encryption and handshakes never pile up before a move.
SPACING_SECONDS = 0.025
CLAIM_MS = 60_000
RETRY_SECONDS = (5, 30, 300, 1800)
# A service need take only 4,096 bytes, and a character can take six in JSON.
MAX_TEXT = 500
GONE = (404, 410)


class Outbox:
    def __init__(
        self, host: Host, inbox: Inbox, subscriptions: Subscriptions, tabs: Tabs, push: WebPush
    ) -> None:
        self._host = host
        self._inbox = inbox
        self._subscriptions = subscriptions
        self._tabs = tabs
        self._push = push
        self._running = 0

    def wake(self) -> None:
        """Each call can add a sender, so a service that hangs does not hold up later pushes."""
        self._host.clock.call_at(0, self._send_due)

    def _send_due(self) -> None:
        if self._running >= MAX_BATCHES:
            return
        self._running += 1
        try:
            while batch := self._claim():
                self._send(batch)
        finally:
            self._running -= 1

    def _claim(self) -> list[Any]:
        """Postponing claims a push for one node. If that node dies, it is due again."""
        database, now = self._host.database, self._host.clock.now()
        is_due = PushRow.due_at <= now
        soonest = PushRow.select(PushRow.id).where(is_due).order_by(PushRow.expires_at)
        while ids := list(soonest.limit(BATCH).scalars(database)):
            claim = PushRow.update(due_at=now + CLAIM_MS).where(PushRow.id.in_(ids), is_due)
            if claimed := list(claim.returning(PushRow).execute(database)):
                return claimed
        return []

    def _send(self, batch: list[Any]) -> None:
        sent: list[tuple[Any, Future[Answer]]] = []
        later: dict[str, tuple[int, int]] = {}
        with ThreadPoolExecutor(BATCH) as senders:
            for row in batch:
                message = self._prepare(row)
                if isinstance(message, Message):
                    signed = self._push.authorization(message.endpoint)
                    sent.append((row, senders.submit(self._push.send, message, signed)))
                    time.sleep(0 if self._host.simulated else SPACING_SECONDS)
                elif message:
                    later[row.id] = message, row.tries
                self._host.clock.pause()
        for row, answer in sent:
            if retry_at := self._take(row, answer.result()):
                later[row.id] = retry_at, row.tries + 1
        database = self._host.database
        done = [row.id for row in batch if row.id not in later]
        with database.atomic():
            PushRow.delete().where(PushRow.id.in_(done)).execute(database)
            for id_, (at, tries) in later.items():
                PushRow.update(due_at=at, tries=tries).where(PushRow.id == id_).execute(database)
        self._report((row.endpoint, answer.result().status) for row, answer in sent)

    def _report(self, answers: Iterable[tuple[str, int]]) -> None:
        """A service works if it took any push of the batch, or knew the browser to be gone."""
        statuses = defaultdict(list)
        for endpoint, status in answers:
            statuses[urlsplit(endpoint).hostname].append(status)
        if health := self._host.service("health"):
            for service, got in statuses.items():
                if any(200 <= status < 300 or status in GONE for status in got):
                    health.worked("push", service)
                else:
                    health.failed("push", f"HTTP {got[-1]}" if got[-1] else "No answer", service)

    def _prepare(self, row: Any) -> Message | int | None:
        """What to send, or the time until which it is held back, or None to drop it."""
        host, now = self._host, self._host.clock.now()
        if row.expires_at <= now or self._tabs.is_looking(row.user_id):
            return None
        user = host.accounts.get(row.user_id)
        stored = NotificationRow.select().where(NotificationRow.id == row.notification_id)
        browsers = SubscriptionRow.select().where(
            SubscriptionRow.endpoint == row.endpoint, SubscriptionRow.user_id == row.user_id
        )
        found, browser = stored.first(host.database), browsers.first(host.database)
        if not (user and found and browser and self._subscriptions.holds(browser)):
            return None
        notice = self._inbox.notices.get(found.key)
        if found.read or not (notice and self._inbox.is_for(user, notice)):
            return None
        quiet = convert(user.settings, UserSettings).quiet_hours
        if quiet and not notice.playing and (over_at := quiet.over_at(now)) > now:
            return over_at
        language = self._inbox.language(user, browser.language)
        text = self._inbox.text(Notification.of(found), language) or ""
        shown = {"text": text[:MAX_TEXT], "language": language.tag}
        data = json.encode({"key": found.key, "link": found.link, **shown})
        seconds = (row.expires_at - now) // 1000
        urgent = notice.playing or seconds <= 3600
        return Message(row.endpoint, browser.p256dh, browser.auth, data, seconds, urgent)

    def _take(self, row: Any, answer: Answer) -> int | None:
        """When to try again, if that could help. The address is a secret, so it is not logged."""
        status = answer.status
        if status in GONE:
            self._subscriptions.remove(row.user_id, row.endpoint)
        elif (status in (0, 408, 429) or status >= 500) and row.tries < len(RETRY_SECONDS):
            seconds = max(RETRY_SECONDS[row.tries], answer.retry_seconds)
            return int(min(self._host.clock.now() + seconds * 1000, row.expires_at))
        elif not 200 <= status < 300:
            log.warning(
                "push given up user=%s status=%d try=%d", row.user_id, status, row.tries + 1
            )
        return None
