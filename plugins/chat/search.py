"""Finding a page of one conversation, at a cost that does not grow with what it leaves out."""

import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from peewee import SqliteDatabase

from oyunhane.kernel import Host
from oyunhane.plugins.kits.rows import LARGEST_ID

ROWS_TRIED = 500
AUTHORS_PER_SLICE = 500

_VALUE = re.compile(r":(\w+)")
_IN_CONVERSATION = "FROM chat_messages WHERE channel_id = :channel_id AND table_id = :table_id"
_IS_SHOWN = "content IS NOT NULL AND erase_at IS NULL"
_SHOWN = f"{_IN_CONVERSATION} AND {_IS_SHOWN}"
_IN_SPAN = "id > :after AND id < :before ORDER BY id {order}"

# One author's messages in the span. Each database seeks its index only for its own spelling.
_SQLITE_OWN = f"author_id = {{author}} AND {_IN_SPAN}"
_POSTGRES_OWN = """
    (author_id, id) > ({author}, :after) AND (author_id, id) < ({author}, :before)
    ORDER BY author_id {order}, id {order}
"""

_NEAREST = f"SELECT id, author_id, {_IS_SHOWN} {_IN_CONVERSATION} AND {_IN_SPAN} LIMIT :limit"
_OF_AUTHOR = f"SELECT id {_SHOWN} AND {{own}} LIMIT :limit"
# Each step seeks the next author in the index, however many messages lie between the two.
_AUTHORS = f"""
    WITH RECURSIVE authors(author, number) AS (
        SELECT CAST(:last AS TEXT), 0
        UNION ALL
        SELECT (SELECT author_id {_SHOWN} AND author_id > author ORDER BY author_id LIMIT 1),
            number + 1
        FROM authors WHERE author IS NOT NULL AND number < :limit
    )
    SELECT author, (SELECT id {_SHOWN} AND {{own}} LIMIT 1)
    FROM authors WHERE author IS NOT NULL AND number > 0 ORDER BY number
"""


class Conversation(NamedTuple):
    """`table_id` is empty for room talk."""

    channel_id: str
    table_id: str = ""


class Span(NamedTuple):
    """The IDs between two, from the newest unless `oldest_first`."""

    after: int = 0
    before: int = LARGEST_ID
    oldest_first: bool = False


class Search:
    """Its answers are IDs of messages that are not deleted, in the order of the span."""

    def __init__(self, host: Host, conversation: Conversation, span: Span, limit: int) -> None:
        self._host = host
        self._conversation = conversation
        self._span = span
        self._limit = limit

    def by(self, author_ids: Collection[str]) -> list[int]:
        found: list[int] = []
        for author_id in author_ids:
            rows = self._run(_OF_AUTHOR, ":author_id", author_id=author_id, limit=self._limit)
            found += [id_ for (id_,) in rows]
            self._host.clock.pause()
        return sorted(found, reverse=not self._span.oldest_first)[: self._limit]

    def by_all_but(self, author_ids: Collection[str]) -> list[int]:
        """The nearest rows nearly always fill the page. Behind a flood, it goes by author."""
        span, limit = self._span, self._limit
        rows = self._run(_NEAREST, limit=ROWS_TRIED)
        found = [id_ for id_, author_id, shown in rows if shown and author_id not in author_ids]
        if len(found) >= limit or len(rows) < ROWS_TRIED:
            return found[:limit]
        nearest = [(id_, by) for by, id_ in self._authors() if id_ and by not in author_ids]
        nearest.sort(reverse=not span.oldest_first)
        return self.by([author_id for _, author_id in nearest[:limit]])

    def _authors(self) -> Iterator[tuple[str, int | None]]:
        """Each author in the conversation, with their nearest message in the span."""
        last = ""
        while some := self._run(_AUTHORS, last=last, limit=AUTHORS_PER_SLICE):
            yield from some
            last = some[-1][0]
            self._host.clock.pause()

    def _run(self, sql: str, author: str = "author", **values: object) -> list[Any]:
        """`author` is the SQL for whose messages `{own}` means. Each `:name` becomes a value."""
        database, order = self._host.database, "ASC" if self._span.oldest_first else "DESC"
        own = _SQLITE_OWN if isinstance(database, SqliteDatabase) else _POSTGRES_OWN
        sql = sql.format(own=own.format(author=author, order=order), order=order)
        values |= self._conversation._asdict() | self._span._asdict()
        ordered = [values[name] for name in _VALUE.findall(sql)]
        return list(database.execute_sql(_VALUE.sub(database.param, sql), ordered).fetchall())
