"""Who may send, read and delete a message, and who is told of one."""

from collections.abc import Collection

import msgspec

from oyunhane.kernel import Host, Table, User, invalid, is_blank
from oyunhane.plugins.chat.history import History
from oyunhane.plugins.chat.models import MessageRow
from oyunhane.plugins.chat.restrictions import Restrictions
from oyunhane.plugins.chat.wire import (
    MANAGE_MESSAGES,
    NOT_AT_TABLE,
    SEND_MESSAGES,
    UNKNOWN_MESSAGE,
    ChatMessage,
    MessageDeleted,
    MessagePage,
    NewMessage,
)


class Messages:
    def __init__(self, host: Host, history: History, restrictions: Restrictions) -> None:
        self._host = host
        self._voice = host.voice
        self._history = history
        self._restrictions = restrictions

    def send(self, user: User, channel_id: str, new: NewMessage) -> ChatMessage:
        if is_blank(new.content):
            raise invalid("content", "A message cannot be empty")
        host = self._host
        guild_id = host.guilds.require_in(user.id, channel_id, SEND_MESSAGES, implied=SEND_MESSAGES)
        self._restrictions.check_can_talk(guild_id, user.id)
        table = self._table(user.id, channel_id, new.slot) if new.slot else None
        watched = self._voice.watching(user.id, channel_id)
        row = MessageRow(
            id=int(host.node.new_id()),
            channel_id=channel_id,
            guild_id=guild_id,
            table_id=table.id if table else "",
            slot=new.slot,
            author_id=user.id,
            content=new.content,
            nonce=None if new.nonce is None else msgspec.json.encode(new.nonce).decode(),
            sent_at=host.clock.now(),
            withheld_table_id=watched.id if watched and _is_rated_play(watched) else None,
        )
        stored = self._history.add(row)
        if stored is row:
            audience = self._voice.audience(table) if table else self._voice.connected(channel_id)
            self._dispatch(row, user, {user.id, *audience} - self._kept_from(row, watched))
        return ChatMessage.of(stored, user)

    def page(self, user_id: str, channel_id: str, page: MessagePage) -> list[ChatMessage]:
        self._host.guilds.require_in(user_id, channel_id)
        table_id = self._table(user_id, channel_id, page.slot).id if page.slot else ""
        own = self._voice.table_of(user_id)
        rows = self._history.page(
            channel_id,
            table_id,
            page,
            blocked=self._restrictions.blocked_by(user_id),
            withheld_table_id=own.id if own and _is_rated_play(own) else None,
        )
        authors = self._host.accounts.get_many({row.author_id for row in rows})
        return [ChatMessage.of(r, authors[r.author_id]) for r in rows if r.author_id in authors]

    def delete(self, user_id: str, channel_id: str, message_id: str) -> None:
        self._host.guilds.require_in(user_id, channel_id)
        row = self._history.get(message_id)
        if row is None or row.channel_id != channel_id:
            raise UNKNOWN_MESSAGE()
        if row.author_id != user_id:
            self._host.guilds.require_in(user_id, channel_id, MANAGE_MESSAGES)
        self._history.erase(row)
        audience = self._voice.connected(channel_id)
        if row.slot:
            table = self._voice.table_at(channel_id, row.slot)
            audience = self._voice.audience(table) if table else ()
        deleted = MessageDeleted(message_id, channel_id, row.guild_id, row.slot)
        self._host.dispatch({user_id, row.author_id, *audience}, "MESSAGE_DELETE", deleted)
        if row.author_id != user_id:
            self._restrictions.report(user_id, row.guild_id, row.author_id, "message_deleted")

    def release(self, table: Table) -> None:
        """Give the players of a ranked game that has ended what its spectators wrote."""
        for row in self._history.release(table.id):
            if author := self._host.accounts.get(row.author_id):
                self._dispatch(row, author, self._readers(table, row.channel_id))

    def _table(self, user_id: str, channel_id: str, slot: str) -> Table:
        table = self._voice.table(user_id, channel_id, slot)
        if user_id not in self._voice.audience(table):
            raise NOT_AT_TABLE()
        return table

    def _kept_from(self, row: MessageRow, watched: Table | None) -> set[str]:
        """Read once the row is stored, so that a game which ends meanwhile cannot miss it."""
        if watched and row.withheld_table_id:
            now = self._host.tables.get(watched.venue, watched.location)
            if now and now.table.id == watched.id and _is_rated_play(now.table):
                return {player.id for player in now.table.humans} - {row.author_id}
        return set()

    def _readers(self, table: Table, channel_id: str) -> list[str]:
        return [p.id for p in table.humans if self._host.guilds.can_view(p.id, channel_id)]

    def _dispatch(self, row: MessageRow, author: User, user_ids: Collection[str]) -> None:
        recipients = self._restrictions.without_blockers(user_ids, author.id)
        self._host.dispatch(recipients, "MESSAGE_CREATE", ChatMessage.of(row, author))


def _is_rated_play(table: Table) -> bool:
    return table.ranked and table.status == "playing"
