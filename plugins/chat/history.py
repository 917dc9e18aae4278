"""Messages in the store."""

from collections.abc import Collection, Iterator
from typing import Any

from oyunhane.kernel import Host
from oyunhane.plugins.chat.models import MessageRow
from oyunhane.plugins.chat.wire import MAX_PAGE, MessagePage

DAY_MS = 86_400_000
ROWS_PER_SLICE = 200
MAX_ID = 2**63 - 1


class History:
    """Reads leave out what is deleted, and what is too old but not yet pruned."""

    def __init__(self, host: Host, days: float) -> None:
        self._database = host.database
        self._clock = host.clock
        self._kept_ms = round(days * DAY_MS)

    def add(self, row: MessageRow) -> MessageRow:
        """Returns the row, or the earlier one that has its author, channel and nonce."""
        if self._database.execute(MessageRow.insert(row.__data__).on_conflict_ignore()).rowcount:
            return row
        earlier: MessageRow = (
            MessageRow.select()
            .where(MessageRow.author_id == row.author_id, MessageRow.channel_id == row.channel_id)
            .where(MessageRow.nonce == row.nonce)
            .get(self._database)
        )
        return earlier

    def get(self, message_id: str) -> MessageRow | None:
        row: MessageRow | None = self._select(MessageRow.id == _id(message_id)).first(
            self._database
        )
        return row

    def page(
        self,
        channel_id: str,
        table_id: str,
        page: MessagePage,
        blocked: Collection[str],
        withheld_table_id: str | None,
    ) -> list[MessageRow]:
        """Newest first, with none by the `blocked` and none that is withheld from this table."""
        rows = self._select(
            MessageRow.channel_id == channel_id,
            MessageRow.table_id == table_id,
            MessageRow.author_id.not_in(list(blocked)),
            MessageRow.id > _id(page.after or "0"),
            MessageRow.id < _id(page.before or str(MAX_ID)),
        )
        if withheld_table_id:
            withheld = MessageRow.withheld_table_id
            rows = rows.where(withheld.is_null() | (withheld != withheld_table_id))
        oldest_first = page.after and not page.before
        rows = rows.order_by(MessageRow.id if oldest_first else MessageRow.id.desc())
        found = rows.limit(page.limit).execute(self._database)
        return sorted(found, key=lambda row: row.id, reverse=True)

    def release(self, table_id: str) -> list[MessageRow]:
        """Stop withholding messages from a table. Returns the latest page of them, oldest first."""
        withheld = MessageRow.withheld_table_id == table_id
        rows = self._select(withheld).order_by(MessageRow.id.desc()).limit(MAX_PAGE)
        if latest := list(rows.execute(self._database)):
            MessageRow.update(withheld_table_id=None).where(withheld).execute(self._database)
        return latest[::-1]

    def of_author(self, author_id: str) -> Iterator[MessageRow]:
        rows, last_id = self._select(MessageRow.author_id == author_id).order_by(MessageRow.id), 0
        while some := list(
            rows.where(MessageRow.id > last_id).limit(ROWS_PER_SLICE).execute(self._database)
        ):
            yield from some
            last_id = some[-1].id
            self._clock.pause()

    def erase(self, row: MessageRow) -> None:
        MessageRow.update(content=None).where(MessageRow.id == row.id).execute(self._database)

    def forget_author(self, author_id: str) -> None:
        self._delete(MessageRow.author_id == author_id)

    def forget_channel(self, channel_id: str) -> None:
        self._delete(MessageRow.channel_id == channel_id)

    def prune(self) -> None:
        self._delete(MessageRow.sent_at <= self._clock.now() - self._kept_ms)

    def _select(self, *conditions: Any) -> Any:
        kept = MessageRow.sent_at > self._clock.now() - self._kept_ms
        return MessageRow.select().where(*conditions, kept, MessageRow.content.is_null(False))

    def _delete(self, condition: Any) -> None:
        """In slices, so that no move waits for it."""
        some = MessageRow.select(MessageRow.id).where(condition).limit(ROWS_PER_SLICE)
        while MessageRow.delete().where(MessageRow.id.in_(some)).execute(self._database):
            self._clock.pause()


def _id(snowflake: str) -> int:
    return min(int(snowflake), MAX_ID)
