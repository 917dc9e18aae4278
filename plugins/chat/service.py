"""The plugin's hooks: those of the kernel, and those of `admin` and `lobby` where they are on."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from oyunhane.kernel import GameRecord, Host, Job, Table, User, hookimpl, timestamp
from oyunhane.plugins.chat.bookmarks import Bookmarks
from oyunhane.plugins.chat.history import History
from oyunhane.plugins.chat.messages import Messages
from oyunhane.plugins.chat.news import News
from oyunhane.plugins.chat.ranked import VENUE, RankedGames
from oyunhane.plugins.chat.restrictions import Restrictions
from oyunhane.plugins.chat.routes import ChatRoutes
from oyunhane.plugins.chat.settings import Settings
from oyunhane.plugins.chat.threads import Threads
from oyunhane.plugins.chat.wire import DISPATCHES, ChatMessage

PRUNE_SECONDS = 600
REREAD_TABLES_SECONDS = 30


class Chat:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._history = History(host, settings.history_days)
        self._restrictions = Restrictions(host)
        self._ranked = RankedGames(host)
        self._threads = Threads(host)
        self._bookmarks = Bookmarks(host)
        self._news = News(host, self._restrictions, self._ranked, self._threads)
        self._messages = Messages(
            host,
            self._history,
            self._restrictions,
            self._ranked,
            self._news,
            self._threads,
            self._bookmarks,
        )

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
        jobs = [Job(PRUNE_SECONDS, prune, one_node=True) for prune in prunes]
        return [*jobs, Job(REREAD_TABLES_SECONDS, self._ranked.forget_all)]

    @hookimpl
    def check_seat(self, user: User, channel_id: str, table: Table | None) -> None:
        if table:
            self._restrictions.check_can_join(user.id, channel_id, table)

    @hookimpl
    def table_changed(self, channel_id: str, slot: str, table: Table) -> None:
        self._ranked.note_change(table)
        self._threads.follow(channel_id, slot, table)

    @hookimpl
    def game_finished(self, record: GameRecord) -> None:
        if record.ranked and record.venue == VENUE:
            self._host.clock.call_at(0, partial(self._messages.release, record))

    @hookimpl
    def channels_deleted(self, guild_id: str, channel_ids: Sequence[str], with_guild: bool) -> None:
        for channel_id in channel_ids:
            self._history.forget_channel(channel_id)
            self._threads.forget_channel(channel_id)
            self._host.clock.pause()
        if with_guild:
            self._restrictions.forget_guild(guild_id)

    @hookimpl(optionalhook=True)
    def accounts_joining(self, kept_id: str, gone_id: str) -> None:
        self._restrictions.pass_on(gone_id, kept_id)

    @hookimpl
    def account_deleted(self, user_id: str) -> None:
        self._news.author_deleted(self._history.forget_author(user_id))
        self._restrictions.forget(user_id)
        self._bookmarks.forget(user_id)

    @hookimpl
    def export_account(self, user: User) -> dict[str, Any]:
        def messages(*, deleted: bool) -> Iterator[ChatMessage]:
            rows = self._history.of_author(user.id, deleted=deleted)
            return (ChatMessage.of(row, user) for row in rows)

        return {
            "messages": messages(deleted=False),
            "deleted_messages": messages(deleted=True),
            "last_read": self._bookmarks.of_account(user.id),
            "blocked": self._restrictions.blocked_by(user.id),
            "mutes": self._restrictions.mutes_of(user.id),
        }

    @hookimpl(optionalhook=True)
    def avoided_accounts(self, user_id: str) -> list[str]:
        return self._restrictions.blocked_by(user_id)

    @hookimpl(optionalhook=True)
    def reported_message(self, user: User, message_id: str) -> dict[str, str] | None:
        row = self._messages.reportable(user.id, message_id)
        if row is None:
            return None
        sent_at = timestamp(row.sent_at)
        return {"author_id": row.author_id, "content": row.content or "", "timestamp": sent_at}
