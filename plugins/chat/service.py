"""The plugin's hooks: those of the kernel, and those of `admin` and `lobby` where they are on."""

from collections.abc import Sequence
from typing import Any

from oyunhane.kernel import Host, Job, Table, User, hookimpl, timestamp
from oyunhane.plugins.chat.history import History
from oyunhane.plugins.chat.messages import Messages
from oyunhane.plugins.chat.restrictions import Restrictions
from oyunhane.plugins.chat.routes import ChatRoutes
from oyunhane.plugins.chat.settings import Settings
from oyunhane.plugins.chat.wire import DISPATCHES, ChatMessage

PRUNE_SECONDS = 600


class Chat:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._history = History(host, settings.history_days)
        self._restrictions = Restrictions(host)
        self._messages = Messages(host, self._history, self._restrictions)

    @hookimpl
    def routes(self) -> list[object]:
        return [ChatRoutes(self._host, self._messages, self._restrictions)]

    @hookimpl
    def dispatches(self) -> dict[str, Any]:
        return DISPATCHES

    @hookimpl
    def services(self) -> dict[str, object]:
        return {"talk": self._restrictions}

    @hookimpl
    def jobs(self) -> list[Job]:
        prunes = (self._history.prune, self._restrictions.prune)
        return [Job(PRUNE_SECONDS, prune, one_node=True) for prune in prunes]

    @hookimpl
    def table_changed(self, table: Table) -> None:
        if table.ranked and table.status == "ended":
            self._messages.release(table)

    @hookimpl
    def channels_deleted(self, channel_ids: Sequence[str]) -> None:
        for channel_id in channel_ids:
            self._history.forget_channel(channel_id)

    @hookimpl
    def account_deleted(self, user_id: str) -> None:
        self._restrictions.forget(user_id)
        self._history.forget_author(user_id)

    @hookimpl
    def export_account(self, user: User) -> dict[str, Any]:
        return {
            "messages": [ChatMessage.of(row, user) for row in self._history.of_author(user.id)],
            "blocked": self._restrictions.blocked_by(user.id),
            "mutes": self._restrictions.mutes_of(user.id),
        }

    @hookimpl(optionalhook=True)
    def avoided_accounts(self, user_id: str) -> list[str]:
        return self._restrictions.blocked_by(user_id)

    @hookimpl(optionalhook=True)
    def reported_message(self, user: User, message_id: str) -> dict[str, str] | None:
        row = self._history.get(message_id)
        if row is None or not self._host.guilds.can_view(user.id, row.channel_id):
            return None
        sent_at = timestamp(row.sent_at)
        return {"author_id": row.author_id, "content": row.content or "", "timestamp": sent_at}
