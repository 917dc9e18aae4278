"""How far each account has read in each conversation."""

from oyunhane.kernel import Host, in_slices
from oyunhane.plugins.chat.models import BookmarkRow, MessageRow
from oyunhane.plugins.chat.search import Conversation
from oyunhane.plugins.chat.wire import MessageRead


class Bookmarks:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._database = host.database

    def last_read(self, user_id: str, conversation: Conversation) -> int:
        found = BookmarkRow.select(BookmarkRow.message_id).where(
            BookmarkRow.user_id == user_id,
            BookmarkRow.channel_id == conversation.channel_id,
            BookmarkRow.table_id == conversation.table_id,
        )
        return found.scalar(self._database) or 0

    def move(self, user_id: str, row: MessageRow) -> None:
        """A bookmark only moves forward. The account's other tabs and devices are told."""
        key = {"user_id": user_id, "channel_id": row.channel_id, "table_id": row.table_id}
        place = {"message_id": row.id, "sent_at": row.sent_at}
        change = BookmarkRow.insert(**key, **place).on_conflict(
            conflict_target=list(key), update=place, where=BookmarkRow.message_id < row.id
        )
        if self._database.execute(change).rowcount:
            read = MessageRead(row.channel_id, row.slot, str(row.id))
            self._host.dispatch([user_id], "MESSAGE_ACK", read)

    def of_account(self, user_id: str) -> list[str]:
        own = BookmarkRow.select(BookmarkRow.message_id).where(BookmarkRow.user_id == user_id)
        return [str(message_id) for message_id in own.scalars(self._database)]

    def forget(self, user_id: str) -> None:
        in_slices(self._host, BookmarkRow.delete(), BookmarkRow.user_id == user_id)
