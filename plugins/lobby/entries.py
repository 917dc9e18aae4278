"""The entries in the store. Every match takes these queries, so they are plain SQL."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec
from peewee import Database

from oyunhane.kernel import run_sql, timestamp
from oyunhane.plugins.kits.rows import marks
from oyunhane.plugins.lobby.wire import OwnEntry, QueueRequest


class Entry(NamedTuple):
    """An account's wait for one kind of table. It waits while it has no `match_id`.

    `pool` is the same for all who asked for the same terms, and `ticket` rises with each arrival.
    Only a ranked entry has a `rating`, and only one with `bots_after` a `bots_at`.
    Those whose match fell through are in `front`, unless they were `withdrawn`.
    One that keeps its place with no socket has `away_since`, and is passed over.
    """

    user_id: str
    ticket: str
    since: int
    bots_at: int | None
    rating: float | None
    request: str
    pool: str = ""
    seats: int = 0
    partner_id: str | None = None
    accepts_bots: bool = False
    front: bool = False
    withdrawn: bool = False
    match_id: str | None = None
    away_since: int | None = None

    @property
    def asked(self) -> QueueRequest:
        return msgspec.json.decode(self.request, type=QueueRequest)

    def own(self) -> OwnEntry:
        return OwnEntry(self.pool, self.asked, timestamp(self.since))


class Pool(NamedTuple):
    """The entries in line for the same terms. `agreed` counts those who accept bots now."""

    id: str
    request: str
    people: int
    seats: int
    agreed: int


_COLUMNS = ", ".join(Entry._fields)
_INSERT = f"""INSERT INTO lobby_entries (number, {_COLUMNS})
    VALUES (?{", ?" * len(Entry._fields)}) ON CONFLICT DO NOTHING"""
_WAITS = "match_id IS NULL"
_IN_LINE = "match_id IS NULL AND away_since IS NULL"
# Someone who names a partner counts only while that partner names them too.
_COUNTS = f"""{_IN_LINE} AND (partner_id IS NULL OR EXISTS (
    SELECT 1 FROM lobby_entries WHERE user_id = own.partner_id AND partner_id = own.user_id
    AND pool = own.pool AND {_IN_LINE}))"""
_POOLS = f"""SELECT pool, MIN(request), COUNT(*), MAX(seats), COUNT(NULLIF(accepts_bots, FALSE))
    FROM lobby_entries AS own WHERE {_COUNTS}"""


class Entries:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, user_id: str) -> list[Entry]:
        return self._select("user_id = ? ORDER BY ticket", user_id)

    def of_match(self, match_id: str) -> list[Entry]:
        return self._select("match_id = ?", match_id)

    def naming(self, partner_id: str) -> list[Entry]:
        return self._select(f"partner_id = ? AND {_WAITS} ORDER BY ticket", partner_id)

    def in_line(self, pool: str) -> list[Entry]:
        """From the front."""
        return self._select(f"pool = ? AND {_COUNTS} ORDER BY front DESC, ticket", pool)

    def waiting_accounts(self) -> list[str]:
        sql = f"SELECT DISTINCT user_id FROM lobby_entries WHERE {_WAITS}"
        return [id_ for (id_,) in run_sql(self._database, sql)]

    def promising_pools(self, now: int) -> list[Pool]:
        """Those with enough people for a table, or with someone who would start with bots."""
        may_start = "COUNT(*) >= MAX(seats) OR COUNT(NULLIF(accepts_bots, FALSE)) > 0"
        order = "ORDER BY MIN(ticket)"
        return self._pools(f"GROUP BY pool HAVING {may_start} OR MIN(bots_at) <= ? {order}", now)

    def pools_lacking_one(self, since: int) -> list[Pool]:
        """Those of three seats or more, which nobody has joined `since`."""
        lacks_one = "MAX(seats) > 2 AND COUNT(*) = MAX(seats) - 1"
        return self._pools(f"GROUP BY pool HAVING {lacks_one} AND MAX(since) <= ?", since)

    def fullest_pools(self, limit: int) -> list[Pool]:
        order = "ORDER BY COUNT(*) DESC, MAX(seats) - COUNT(*), MIN(ticket)"
        return self._pools(f"GROUP BY pool {order} LIMIT ?", limit)

    def pool(self, id_: str) -> Pool | None:
        return next(iter(self._pools("AND pool = ? GROUP BY pool", id_)), None)

    def replace(self, user_id: str, old: Sequence[Entry], new: Sequence[Entry]) -> bool:
        """Change all of an account's entries, unless they are no longer the `old` ones.

        Whoever else changes or claims them meets the same rows, or else the same first number.
        """
        database = self._database
        if not old and len(new) == 1:  # The usual case needs no transaction.
            return bool(run_sql(database, _INSERT, 0, *new[0]).rowcount)
        with database.atomic() as transaction:
            is_same = not old or set(self._delete("user_id = ?", user_id)) == set(old)
            inserts = (run_sql(database, _INSERT, n, *entry) for n, entry in enumerate(new))
            if is_same and all(cursor.rowcount for cursor in inserts):
                return True
            transaction.rollback()
        return False

    def claim(self, group: Sequence[Entry], match_id: str) -> bool:
        """Give the match every entry of these accounts, of which only the group's may return.

        Call it in a transaction, and roll that back on False: one of them has gone or changed.
        """
        sql = f"""UPDATE lobby_entries SET match_id = ?, withdrawn = (pool <> ?)
            WHERE user_id IN ({marks(group)}) AND {_WAITS} RETURNING ticket, request"""
        user_ids = (entry.user_id for entry in group)
        claimed = run_sql(self._database, sql, match_id, group[0].pool, *user_ids).fetchall()
        return {(entry.ticket, entry.request) for entry in group} <= set(map(tuple, claimed))

    def put_back(self, match_id: str, user_ids: Collection[str]) -> list[Entry]:
        """These go to the front, unless they were withdrawn."""
        sql = f"""UPDATE lobby_entries SET match_id = NULL, front = TRUE WHERE match_id = ?
            AND user_id IN ({marks(user_ids)}) AND NOT withdrawn RETURNING {_COLUMNS}"""
        return self._run(sql, match_id, *user_ids) if user_ids else []

    def withdraw(self, user_id: str, pool: str | None = None) -> None:
        sql = """UPDATE lobby_entries SET withdrawn = TRUE WHERE user_id = ?
            AND pool = COALESCE(?, pool) AND match_id IS NOT NULL AND NOT withdrawn"""
        run_sql(self._database, sql, user_id, pool)

    def remove_waiting(self, user_ids: Collection[str]) -> list[Entry]:
        return self._delete(f"user_id IN ({marks(user_ids)}) AND {_WAITS}", *user_ids)

    def remove_matched(self, match_id: str, user_id: str | None = None) -> list[Entry]:
        return self._delete("match_id = ? AND user_id = COALESCE(?, user_id)", match_id, user_id)

    def forget(self, user_id: str) -> None:
        self._delete("user_id = ?", user_id)

    def _select(self, condition: str, *values: object) -> list[Entry]:
        return self._run(f"SELECT {_COLUMNS} FROM lobby_entries AS own WHERE {condition}", *values)

    def _delete(self, condition: str, *values: object) -> list[Entry]:
        sql = f"DELETE FROM lobby_entries WHERE {condition} RETURNING {_COLUMNS}"
        return self._run(sql, *values)

    def _run(self, sql: str, *values: object) -> list[Entry]:
        return list(map(Entry._make, run_sql(self._database, sql, *values).fetchall()))

    def _pools(self, rest: str, *values: object) -> list[Pool]:
        return list(map(Pool._make, run_sql(self._database, f"{_POOLS} {rest}", *values)))
