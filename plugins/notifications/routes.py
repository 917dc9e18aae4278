"""An account's own routes, and the service worker."""

from pathlib import Path

from oyunhane.kernel import Bucket, Content, Request, User, op, route
from oyunhane.plugins.notifications import wire
from oyunhane.plugins.notifications.inbox import Inbox, switch_name
from oyunhane.plugins.notifications.subscriptions import Subscriptions
from oyunhane.plugins.notifications.tabs import Tabs
from oyunhane.plugins.notifications.webpush import WebPush

WORKER = Path(__file__).with_name("static") / "worker.js"
READ = Bucket("notifications:read", 120, 60)
SUBSCRIBE = Bucket("notifications:subscribe", 30, 60)
FILE = Bucket("notifications:worker", 100, 10)
TAB_STATE = 90


class NotificationRoutes:
    def __init__(
        self, inbox: Inbox, subscriptions: Subscriptions, tabs: Tabs, push: WebPush
    ) -> None:
        self._inbox = inbox
        self._subscriptions = subscriptions
        self._tabs = tabs
        self._push = push
        headers = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}
        self._worker = Content("text/javascript; charset=utf-8", WORKER.read_bytes(), headers)

    @route("GET", "/v1/users/@me/notifications", READ)
    def list_notifications(self, user: User, query: wire.NotificationPage) -> wire.NotificationList:
        """The caller's notifications of the last 30 days, newest first and 100 at a time."""
        found = self._inbox.page(user.id, query.before)
        language = self._inbox.language(user, query.language)
        texts = {each.id: text for each in found if (text := self._inbox.text(each, language))}
        return wire.NotificationList(found, texts)

    @route("POST", "/v1/users/@me/notifications/read", READ)
    def read_notifications(self, user: User, body: wire.ReadUpTo) -> None:
        """Mark this notification and all earlier ones as read."""
        self._inbox.mark_read(user.id, body.id)

    @route("GET", "/v1/notifications/options", READ)
    def get_notification_options(
        self, user: User, query: wire.InLanguage
    ) -> wire.NotificationOptions:
        """The key with which a browser subscribes, and the kinds that can be turned off."""
        language, notices = (
            self._inbox.language(user, query.language),
            self._inbox.notices_for(user),
        )
        switches = {switch_name(each): language.say(each.switch) for each in notices}
        return wire.NotificationOptions(self._push.public_key, switches)

    @route("PUT", "/v1/users/@me/push-subscriptions", SUBSCRIBE)
    def put_push_subscription(
        self, user: User, body: wire.PushSubscription, request: Request
    ) -> None:
        """Have pushes sent to a browser, for as long as the caller's token lasts."""
        self._subscriptions.put(user.id, request.header("Authorization") or "", body)

    @route("DELETE", "/v1/users/@me/push-subscriptions", SUBSCRIBE)
    def delete_push_subscription(self, user: User, body: wire.PushAddress) -> None:
        """Stop pushes to a browser."""
        self._subscriptions.remove(user.id, body.endpoint)

    @route("GET", "/push-worker.js", FILE, credential="none", etag=True)
    def get_push_worker(self) -> Content:
        """The service worker. It is at the root, so that its scope covers the page."""
        return self._worker

    @op(TAB_STATE, Bucket("notifications:tab", 120, 60))
    def tab_state(self, user: User, body: wire.TabState) -> None:
        """Say whether a tab is visible. A visible one keeps pushes away for 75 seconds."""
        self._tabs.note(user.id, body.tab, body.visible)
