"""Who may send, read, report and delete a message."""

import msgspec

from oyunhane.kernel import GameRecord, Host, Table, User, invalid, is_blank
from oyunhane.plugins.chat.bookmarks import Bookmarks
from oyunhane.plugins.chat.history import History, Sight
from oyunhane.plugins.chat.models import MessageRow
from oyunhane.plugins.chat.news import News
from oyunhane.plugins.chat.ranked import RankedGames
from oyunhane.plugins.chat.restrictions import Restrictions
from oyunhane.plugins.chat.search import Conversation, Span
from oyunhane.plugins.chat.threads import Threads
from oyunhane.plugins.chat.wire import (
    MANAGE_MESSAGES,
    MAX_PAGE,
    NOT_AT_TABLE,
    SEND_MESSAGES,
    UNKNOWN_MESSAGE,
    ChatMessage,
    MessagePage,
    NewMessage,
)
from oyunhane.plugins.kits.rows import LARGEST_ID, stored_id

MAX_UNREAD = 99
# Nobody catches up with a hall, so its talk is soon no longer news.
HALL_UNREAD_MS = 3_600_000


class Messages:
    def __init__(
        self,
        host: Host,
        history: History,
        restrictions: Restrictions,
        ranked: RankedGames,
        news: News,
        threads: Threads,
        bookmarks: Bookmarks,
    ) -> None:
        self._host = host
        self._history = history
        self._restrictions = restrictions
        self._ranked = ranked
        self._news = news
        self._threads = threads
        self._bookmarks = bookmarks

    def send(self, user: User, channel_id: str, new: NewMessage) -> ChatMessage:
        if is_blank(new.content):
            raise invalid("content", "A message cannot be empty")
        host = self._host
        guild_id = host.guilds.require_in(user.id, channel_id, SEND_MESSAGES, implied=SEND_MESSAGES)
        self._restrictions.check_can_talk(guild_id, user.id)
        table_id = ""
        if new.slot:
            table = self._table(user.id, channel_id, new.slot)
            self._threads.begin(channel_id, new.slot, table)
            table_id = self._threads.conversation(channel_id, new.slot, table).table_id
        row = MessageRow(
            id=int(host.node.new_id()),
            channel_id=channel_id,
            guild_id=guild_id,
            table_id=table_id,
            slot=new.slot,
            author_id=user.id,
            content=new.content,
            nonce=None if new.nonce is None else msgspec.json.encode(new.nonce).decode(),
            sent_at=host.clock.now(),
        )
        stored = self._history.add(row)
        if stored is row:
            self._news.created(row, user)
        elif stored.is_deleted:
            stored.content = None
        return ChatMessage.of(stored, user)

    def page(self, user_id: str, channel_id: str, page: MessagePage) -> list[ChatMessage]:
        guild_id = self._host.guilds.require_in(user_id, channel_id)
        conversation = Conversation(channel_id)
        if page.slot:
            table = self._table(user_id, channel_id, page.slot)
            conversation = self._threads.conversation(channel_id, page.slot, table)
        sight = self._sight(guild_id, user_id, frozenset(self._restrictions.blocked_by(user_id)))
        pages = [self._history.page(conversation, *part, sight) for part in _parts(page)]
        return self._shown([row for rows in pages for row in rows])

    def unread(self, user_id: str, channel_id: str, slot: str | None) -> list[ChatMessage]:
        host = self._host
        guild_id = host.guilds.require_in(user_id, channel_id)
        hidden = frozenset([user_id, *self._restrictions.blocked_by(user_id)])
        sight = self._sight(guild_id, user_id, hidden)
        sights = {Conversation(channel_id): sight}
        if (guild := host.guilds.find(guild_id)) and guild.site_owned:
            recent = host.clock.now() - HALL_UNREAD_MS
            sights[Conversation(channel_id)] = sight._replace(since=recent)
        table = host.voice.table_at(channel_id, slot) if slot else None
        if slot and table and user_id in self._threads.listeners(table):
            sights[self._threads.conversation(channel_id, slot, table)] = sight
        rows: list[MessageRow] = []
        for conversation, seen in sights.items():
            span = Span(after=self._bookmarks.last_read(user_id, conversation))
            rows += self._history.page(conversation, span, MAX_UNREAD, seen)
        return self._shown(sorted(rows, key=lambda row: -row.id))

    def mark_read(self, user_id: str, channel_id: str, message_id: str) -> None:
        self._host.guilds.require_in(user_id, channel_id)
        row = self.reportable(user_id, message_id)
        if row is None or row.channel_id != channel_id:
            raise UNKNOWN_MESSAGE()
        self._bookmarks.move(user_id, row)

    def reportable(self, user_id: str, message_id: str) -> MessageRow | None:
        """A block makes no difference, since people often block first and report next."""
        row = self._history.get(message_id)
        if row is None or not self._host.guilds.can_view(user_id, row.channel_id):
            return None
        return row if self._sight(row.guild_id, user_id).includes(row) else None

    def delete(self, user_id: str, channel_id: str, message_id: str) -> None:
        self._host.guilds.require_in(user_id, channel_id)
        row = self._history.get(message_id)
        if row is None or row.is_deleted or row.channel_id != channel_id:
            raise UNKNOWN_MESSAGE()
        if row.author_id != user_id:
            self._host.guilds.require_in(user_id, channel_id, MANAGE_MESSAGES)
        self._history.erase(row)
        self._news.deleted(row, user_id)
        if row.author_id != user_id:
            self._restrictions.report(user_id, row.guild_id, row.author_id, "message_deleted")

    def release(self, record: GameRecord) -> None:
        """Send the players of a ranked game that has ended the latest page of what they missed."""
        host, labels = self._host, record.labels
        guild_id, channel_id = labels["guild_id"], labels["channel_id"]
        table = host.voice.table_at(channel_id, labels["slot"])
        if not (table and table.play and table.play.id == record.id):
            return
        players = frozenset(player.id for player in table.humans)
        at_table = self._threads.conversation(channel_id, labels["slot"], table)
        for user_id in players:
            heard = {Conversation(id_) for id_ in self._news.rooms_heard(guild_id, user_id)}
            if host.guilds.can_view(user_id, channel_id):
                heard |= {Conversation(channel_id), at_table}
            hidden = players.union(self._restrictions.blocked_by(user_id))
            sight, span = self._sight(guild_id, user_id, hidden), Span(after=int(record.id))
            missed: list[MessageRow] = []
            for conversation in heard:
                rows = self._history.page(conversation, span, MAX_PAGE, sight)
                missed += [row for row in rows if row.sent_at <= record.ended_at]
                host.clock.pause()
            for message in self._shown(sorted(missed, key=lambda row: row.id)[-MAX_PAGE:]):
                host.dispatch([user_id], "MESSAGE_CREATE", message)

    def _table(self, user_id: str, channel_id: str, slot: str) -> Table:
        table = self._host.voice.table(user_id, channel_id, slot)
        if user_id not in self._threads.listeners(table):
            raise NOT_AT_TABLE()
        return table

    def _sight(self, guild_id: str, user_id: str, hidden: frozenset[str] = frozenset()) -> Sight:
        guilds = self._host.guilds
        guild = guilds.find(guild_id)
        since = 0 if guild and guild.site_owned else guilds.joined_at(guild_id, user_id)
        if since is None:  # They have just left.
            since = self._host.clock.now()
        return Sight(since, self._ranked.of_player(guild_id, user_id), hidden)

    def _shown(self, rows: list[MessageRow]) -> list[ChatMessage]:
        authors = self._host.accounts.get_many({row.author_id for row in rows})
        return [ChatMessage.of(r, authors[r.author_id]) for r in rows if r.author_id in authors]


def _parts(page: MessagePage) -> list[tuple[Span, int]]:
    """The spans that make up a page, newest first, and how many messages each may give."""
    if page.around:
        middle, older = stored_id(page.around), page.limit // 2
        newer = Span(after=middle - 1, oldest_first=True)
        return [(newer, page.limit - older), (Span(before=middle), older)]
    after, before = (
        stored_id(page.after or "0"),
        stored_id(page.before) if page.before else LARGEST_ID,
    )
    return [(Span(after, before, oldest_first=bool(page.after and not page.before)), page.limit)]
