"""Who is told that a message was sent or deleted."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from oyunhane.kernel import Host, User
from oyunhane.plugins.chat.models import MessageRow
from oyunhane.plugins.chat.ranked import RankedGames
from oyunhane.plugins.chat.restrictions import Restrictions
from oyunhane.plugins.chat.search import Conversation
from oyunhane.plugins.chat.threads import Threads
from oyunhane.plugins.chat.wire import ChatMessage, MessageDeleted, MessagesDeleted

TEXT_CHANNEL = 0
MAX_DELETIONS_TOLD = 1_000


class News:
    """Call it once the row is stored, so that a ranked game which ends meanwhile misses nothing."""

    def __init__(
        self, host: Host, restrictions: Restrictions, ranked: RankedGames, threads: Threads
    ) -> None:
        self._host = host
        self._restrictions = restrictions
        self._ranked = ranked
        self._threads = threads

    def created(self, row: MessageRow, author: User) -> None:
        message = ChatMessage.of(row, author)
        self._tell(row, "MESSAGE_CREATE", message, also=[author.id], but=self._kept_from(row))

    def deleted(self, row: MessageRow, deleter_id: str) -> None:
        deleted = MessageDeleted(str(row.id), row.channel_id, row.guild_id, row.slot)
        but = self._kept_from(row) - {deleter_id}
        self._tell(row, "MESSAGE_DELETE", deleted, also=[deleter_id, row.author_id], but=but)

    def author_deleted(self, slices: Iterable[list[MessageRow]]) -> None:
        """Only the latest of each conversation are named, so that a flood makes no second one."""
        told: Counter[Conversation] = Counter()
        for some in slices:
            shown = defaultdict(list)
            for row in some:
                conversation = Conversation(row.channel_id, row.table_id)
                if not row.is_deleted and told[conversation] < MAX_DELETIONS_TOLD:
                    told[conversation] += 1
                    shown[conversation].append(row)
            for rows in shown.values():
                self._tell(rows[0], "MESSAGE_DELETE_BULK", MessagesDeleted.of(rows))
                self._host.clock.pause()

    def rooms_heard(self, guild_id: str, user_id: str) -> list[str]:
        """The channels of a guild whose room talk is dispatched to an account."""
        host = self._host
        guild = host.guilds.find(guild_id)
        return [
            id_
            for id_, channel in (guild.channels.items() if guild else ())
            if channel.type == TEXT_CHANNEL or user_id in host.voice.connected(id_)
            if host.guilds.can_view(user_id, id_)
        ]

    def _kept_from(self, row: MessageRow) -> set[str]:
        games = self._ranked.in_guild(row.guild_id)
        players = [game.players for game in games if game.withholds(row.id, row.author_id)]
        return self._restrictions.blockers_of(row.author_id).union(*players)

    def _tell(
        self,
        row: MessageRow,
        name: str,
        data: object,
        also: Collection[str] = (),
        but: Collection[str] = (),
    ) -> None:
        host = self._host
        guild = host.guilds.of_channel(row.channel_id)
        if guild is None:
            return
        if guild.channels[row.channel_id].type == TEXT_CHANNEL:
            host.dispatch_to_viewers(row.channel_id, name, data, but=but)
        else:
            host.dispatch({*also, *self._listeners(row)}.difference(but), name, data)

    def _listeners(self, row: MessageRow) -> Collection[str]:
        voice = self._host.voice
        if not row.slot:
            return voice.connected(row.channel_id)
        table = voice.table_at(row.channel_id, row.slot)
        now = table and self._threads.conversation(row.channel_id, row.slot, table)
        return (
            self._threads.listeners(table)
            if table and now == (row.channel_id, row.table_id)
            else ()
        )
