"""Finding a page of one conversation, at a cost that does not grow with what it leaves out."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from oyunhane.kernel import Host

MAX_ID = 2**63 - 1
ROWS_TRIED = 500
AUTHORS_PER_SLICE = 500

_IN_CONVERSATION = "FROM chat_messages WHERE channel_id = ? AND table_id = ?"
_IS_SHOWN = "content IS NOT NULL AND erase_at IS NULL"
_SHOWN = f"{_IN_CONVERSATION} AND {_IS_SHOWN}"
_IN_SPAN = "id > ? AND id < ? ORDER BY id {order}"

_NEAREST = f"SELECT id, author_id, {_IS_SHOWN} {_IN_CONVERSATION} AND {_IN_SPAN} LIMIT ?"
_OF_AUTHOR = f"SELECT id {_SHOWN} AND author_id = ? AND {_IN_SPAN} LIMIT ?"
# Each step seeks the next author in the index, however many messages lie between the two.
_AUTHORS = f"""
    WITH RECURSIVE authors(author, number) AS (
        SELECT CAST(? AS TEXT), 0
        UNION ALL
        SELECT (SELECT author_id {_SHOWN} AND author_id > author ORDER BY author_id LIMIT 1),
            number + 1
        FROM authors WHERE author IS NOT NULL AND number < {AUTHORS_PER_SLICE}
    )
    SELECT author, (SELECT id {_SHOWN} AND author_id = author AND {_IN_SPAN} LIMIT 1)
    FROM authors WHERE author IS NOT NULL AND number > 0 ORDER BY number
"""


class Conversation(NamedTuple):
    """`table_id` is empty for room talk."""

    channel_id: str
    table_id: str = ""


class Span(NamedTuple):
    """The IDs between two, from the newest unless `oldest_first`."""

    after: int = 0
    before: int = MAX_ID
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
            where = *self._conversation, author_id, self._span.after, self._span.before
            found += [id_ for (id_,) in self._run(_OF_AUTHOR, *where, self._limit)]
            self._host.clock.pause()
        return sorted(found, reverse=not self._span.oldest_first)[: self._limit]

    def by_all_but(self, author_ids: Collection[str]) -> list[int]:
        """The nearest rows nearly always fill the page. Behind a flood, it goes by author."""
        span, limit = self._span, self._limit
        rows = self._run(_NEAREST, *self._conversation, span.after, span.before, ROWS_TRIED)
        found = [id_ for id_, author_id, shown in rows if shown and author_id not in author_ids]
        if len(found) >= limit or len(rows) < ROWS_TRIED:
            return found[:limit]
        nearest = [(id_, by) for by, id_ in self._authors() if id_ and by not in author_ids]
        nearest.sort(reverse=not span.oldest_first)
        return self.by([author_id for _, author_id in nearest[:limit]])

    def _authors(self) -> Iterator[tuple[str, int | None]]:
        """Each author in the conversation, with their nearest message in the span."""
        where = *self._conversation, *self._conversation, self._span.after, self._span.before
        last = ""
        while some := self._run(_AUTHORS, last, *where):
            yield from some
            last = some[-1][0]
            self._host.clock.pause()

    def _run(self, sql: str, *values: object) -> list[Any]:
        database, order = self._host.database, "ASC" if self._span.oldest_first else "DESC"
        sql = sql.format(order=order).replace("?", database.param)
        return list(database.execute_sql(sql, values).fetchall())
