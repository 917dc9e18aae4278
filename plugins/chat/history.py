"""Messages in the store."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from oyunhane.kernel import Host, in_slices, run_sql
from oyunhane.plugins.chat.models import IS_SHOWN, BookmarkRow, MessageRow
from oyunhane.plugins.chat.ranked import RankedGame
from oyunhane.plugins.chat.search import Conversation, Search, Span
from oyunhane.plugins.kits.rows import LARGEST_ID, stored_id

ROWS_PER_SLICE = 100
DAY_MS = 86_400_000
REPORTABLE_MS = DAY_MS
_COLUMNS = MessageRow._meta.sorted_field_names
_ADD = f"""INSERT INTO chat_messages ({", ".join(_COLUMNS)})
    VALUES ({", ".join("?" * len(_COLUMNS))}) ON CONFLICT DO NOTHING"""


class Sight(NamedTuple):
    """What a reader gets: talk from `since` on, but not by the `hidden`, or withheld by `game`."""

    since: int
    game: RankedGame | None
    hidden: frozenset[str] = frozenset()

    def includes(self, row: MessageRow) -> bool:
        withheld = self.game and self.game.withholds(row.id, row.author_id)
        return row.sent_at >= self.since and not (withheld or row.author_id in self.hidden)


class History:
    """Reads leave out what is too old but not yet pruned."""

    def __init__(self, host: Host, days: float) -> None:
        self._host = host
        self._database = host.database
        self._clock = host.clock
        self._kept_ms = round(days * DAY_MS)

    def add(self, row: MessageRow) -> MessageRow:
        """Returns the row, or the earlier one that has its author, channel and nonce."""
        if run_sql(self._database, _ADD, *map(row.__data__.get, _COLUMNS)).rowcount:
            return row
        earlier: MessageRow = (
            MessageRow.select()
            .where(MessageRow.author_id == row.author_id, MessageRow.channel_id == row.channel_id)
            .where(MessageRow.nonce == row.nonce)
            .get(self._database)
        )
        return earlier

    def get(self, message_id: str) -> MessageRow | None:
        """A deleted message is found too, for as long as it can be reported."""
        rows = MessageRow.select().where(MessageRow.id == stored_id(message_id))
        row: MessageRow | None = rows.first(self._database)
        return row if row and self._has_text(row) else None

    def page(
        self, conversation: Conversation, span: Span, limit: int, sight: Sight
    ) -> list[MessageRow]:
        """Newest first, with none that is deleted."""
        span = span._replace(after=max(span.after, self._first_id(sight.since) - 1))
        ids = []
        if game := sight.game:
            during = span._replace(after=max(span.after, game.id))
            ids += Search(self._host, conversation, during, limit).by(game.players - sight.hidden)
            span = span._replace(before=min(span.before, game.id))
        ids += Search(self._host, conversation, span, limit).by_all_but(sight.hidden)
        ids = sorted(ids, reverse=not span.oldest_first)[:limit]
        rows = MessageRow.select().where(MessageRow.id.in_(ids)).order_by(MessageRow.id.desc())
        found = rows.execute(self._database)
        return [row for row in found if sight.includes(row) and not row.is_deleted]

    def of_author(self, author_id: str, *, deleted: bool) -> Iterator[MessageRow]:
        """Oldest first: those that are shown, or else the deleted ones that still have text."""
        own = MessageRow.select().where(MessageRow.author_id == author_id).order_by(MessageRow.id)
        last_id = 0
        while some := self._slice(own.where(MessageRow.id > last_id)):
            yield from (row for row in some if row.is_deleted == deleted and self._has_text(row))
            last_id = some[-1].id
            self._clock.pause()

    def erase(self, row: MessageRow) -> None:
        """It is gone for readers at once, and its text once nobody can report it."""
        update = MessageRow.update(erase_at=self._clock.now() + REPORTABLE_MS)
        update.where(MessageRow.id == row.id, IS_SHOWN).execute(self._database)

    def forget_author(self, author_id: str) -> Iterator[list[MessageRow]]:
        """Delete their messages from the newest, and yield each slice once it has gone."""
        own = MessageRow.select().where(MessageRow.author_id == author_id)
        while some := self._slice(own.order_by(MessageRow.id.desc())):
            ids = [row.id for row in some]
            MessageRow.delete().where(MessageRow.id.in_(ids)).execute(self._database)
            yield some
            self._clock.pause()

    def forget_channel(self, channel_id: str) -> None:
        for model in (MessageRow, BookmarkRow):
            in_slices(self._host, model.delete(), model.channel_id == channel_id)

    def prune(self) -> None:
        for model in (MessageRow, BookmarkRow):
            in_slices(self._host, model.delete(), model.sent_at < self._kept_since())
        blank = MessageRow.update(content=None, erase_at=None)
        in_slices(self._host, blank, MessageRow.erase_at <= self._clock.now())

    def _kept_since(self) -> int:
        return self._clock.now() - self._kept_ms + 1

    def _has_text(self, row: MessageRow) -> bool:
        erased = row.content is None or (row.erase_at and row.erase_at <= self._clock.now())
        return not erased and row.sent_at >= self._kept_since()

    def _first_id(self, since: int) -> int:
        """IDs rise with time, so a search can stop at the first message that is late enough."""
        late = MessageRow.sent_at >= max(since, self._kept_since())
        first = MessageRow.select(MessageRow.id).where(late)
        first = first.order_by(MessageRow.sent_at, MessageRow.id).limit(1)
        return first.scalar(self._database) or LARGEST_ID

    def _slice(self, rows: Any) -> list[MessageRow]:
        return list(rows.limit(ROWS_PER_SLICE).execute(self._database))
