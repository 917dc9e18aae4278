"""Reading and appending ledger entries."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from peewee import Database, Tuple, fn

from oyunhane.kernel import GameRecord, run_sql
from oyunhane.plugins.ranking.models import EntryRow
from oyunhane.plugins.ranking.periods import Period
from oyunhane.plugins.ranking.policy import Entry, opponents

ENTRIES_PER_READ = 500


class Ledger:
    def __init__(self, database: Database) -> None:
        self._database = database

    def append(self, entries: Sequence[Entry]) -> None:
        self._database.execute(EntryRow.insert_many(entries, Entry._fields).returning())

    def has(self, game_id: str) -> bool:
        return bool(EntryRow.select().where(EntryRow.game_id == game_id).exists(self._database))

    def of_game(self, game_id: str) -> dict[str, Entry]:
        rows = EntryRow.select().where(EntryRow.game_id == game_id).order_by(EntryRow.user_id)
        return {entry.user_id: entry for entry in self._entries(rows)}

    def rated_before(self, entry: Entry, enough: int, pause: Callable[[], object]) -> int:
        """How many rated games of this kind its player had. Counting stops once it has `enough`."""
        sql = """SELECT number FROM ranking_ledger
            WHERE user_id = ? AND kind = ? AND number BETWEEN ? AND ? AND unrated IS NULL LIMIT ?"""
        found = 0
        for first in range(1, entry.number, ENTRIES_PER_READ):
            last = min(first + ENTRIES_PER_READ, entry.number) - 1
            values = entry.user_id, entry.kind, first, last, enough
            found += len(run_sql(self._database, sql, *values).fetchall())
            if found >= enough:
                break
            pause()
        return found

    def of_player(self, user_id: str) -> Iterator[Entry]:
        """By kind and then in order, a page at a time."""
        order = EntryRow.kind, EntryRow.number
        rows = EntryRow.select().where(EntryRow.user_id == user_id).order_by(*order)
        rows, after = rows.limit(ENTRIES_PER_READ), ("", 0)
        while page := self._entries(rows.where(Tuple(*order) > Tuple(*after))):
            yield from page
            after = page[-1].kind, page[-1].number

    def rated_in(self, kind: str, season: Period) -> Iterator[Entry]:
        """A season's rated entries, in no order. This is slow."""
        rows = EntryRow.select().where(
            EntryRow.ended_at.between(season.starts_at, season.ends_at - 1),
            EntryRow.kind == kind,
            EntryRow.unrated.is_null(),
        )
        return map(Entry._make, self._database.execute(rows))

    def latest(self, user_ids: Collection[str], kind: str) -> dict[str, Entry]:
        newest = EntryRow.select().where(EntryRow.kind == kind).order_by(EntryRow.number.desc())
        return {
            user_id: entry
            for user_id in user_ids
            for entry in self._entries(newest.where(EntryRow.user_id == user_id).limit(1))
        }

    def of_players(self, user_ids: Collection[str]) -> dict[str, list[Entry]]:
        rows = EntryRow.select().where(EntryRow.user_id.in_(user_ids))
        found: dict[str, list[Entry]] = {user_id: [] for user_id in user_ids}
        for entry in self._entries(rows.order_by(EntryRow.user_id, EntryRow.kind, EntryRow.number)):
            found[entry.user_id].append(entry)
        return found

    def count(self, user_ids: Collection[str]) -> int:
        rows = EntryRow.select(fn.COUNT(EntryRow.user_id)).where(EntryRow.user_id.in_(user_ids))
        return int(rows.scalar(self._database))

    def over_pairing_limit(self, record: GameRecord, since: int, games: int) -> set[str]:
        """The game's players who have had `games` rated games with one opponent after `since`.

        Two players are a pairing only in the games that they play on different sides.
        """
        against, other = opponents(record), EntryRow.alias()
        user_ids = list(against)
        pairs = (
            EntryRow.select(EntryRow.user_id, other.user_id)
            .join(other, on=other.game_id == EntryRow.game_id)
            .where(
                EntryRow.user_id.in_(user_ids),
                EntryRow.kind == record.kind,
                EntryRow.ended_at.between(since + 1, record.ended_at),
                EntryRow.unrated.is_null(),
                other.user_id.in_(user_ids),
                other.user_id != EntryRow.user_id,
                fn.COALESCE(other.side != EntryRow.side, True),
            )
            .group_by(EntryRow.user_id, other.user_id)
            .having(fn.COUNT(other.user_id) >= games)
        )
        return {id_ for id_, met in self._database.execute(pairs) if met in against[id_]}

    def last_ended_at(self) -> int:
        return EntryRow.select(fn.MAX(EntryRow.ended_at)).scalar(self._database) or 0

    def _entries(self, query: Any) -> list[Entry]:
        return [Entry(*row) for row in self._database.execute(query)]
