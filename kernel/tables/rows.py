"""Tables in the store."""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

import msgspec
import peewee
from msgspec.structs import replace

from oyunhane.kernel.errors import TABLE_CONFLICT, Unavailable
from oyunhane.kernel.store.fixed_sql import first_value
from oyunhane.kernel.store.models import RecordPlayerRow, RecordRow, SeatRow, TableRow
from oyunhane.kernel.store.protocols import Storage
from oyunhane.kernel.tables.commit import Commit
from oyunhane.kernel.tables.rules import Catalog
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.stored import Unreadable, read_game
from oyunhane.kernel.tables.table import Status, Table
from oyunhane.kernel.tables.venue import Venue

Key = tuple[str, str]
Revision = tuple[int, int]

CLAIM_MS = 2_000
MAX_CLAIMS_PER_SWEEP = 500
UNCLAIMED_MS = 60_000
REMEMBERED_MS = 600_000
VALUES_PER_QUERY = 1_000

# Fixed SQL, because the query builder would cost more than all the rest of a move.
_READ = "SELECT data FROM game_tables WHERE venue = ? AND place = ?"
_UPDATE = """UPDATE game_tables SET id = ?, version = ?, kind = ?, status = ?, due_at = ?, data = ?
    WHERE venue = ? AND place = ? AND id = ? AND version = ?"""
_INTO_HISTORY = "INSERT INTO history (game_id, number, at, position, action, view, events)"
_INSERT_HISTORY = f"{_INTO_HISTORY} VALUES (?, ?, ?, ?, ?, ?, ?)"


class LostRace(Exception):
    """Another writer changed the table first."""


class TableRows:
    """Tables are also kept in memory, changed only after a commit. On shared storage that is only
    the last version seen, which another node may have replaced.
    """

    def __init__(self, storage: Storage, catalog: Catalog, venues: Mapping[str, Venue]) -> None:
        self._database = storage.database
        self._shared = storage.shared
        self._catalog = catalog
        self._venues = venues
        self._is_postgres = isinstance(storage.database, peewee.PostgresqlDatabase)
        self._seen: dict[Key, tuple[str, Snapshot]] = {}
        self._read, self._update, self._add_history = (
            sql.replace("?", storage.database.param) for sql in (_READ, _UPDATE, _INSERT_HISTORY)
        )

    def read(self, key: Key) -> Snapshot | None:
        """The stored version."""
        seen = self._seen.get(key)
        if seen and not self._shared:
            return seen[1]
        rows = self._database.execute_sql(self._read, key).fetchall()
        if not rows:
            self._seen.pop(key, None)
            return None
        data = rows[0][0]
        if not seen or seen[0] != data:
            seen = self._seen[key] = data, self.decode(data)
        return seen[1]

    def guess(self, key: Key) -> Snapshot | None:
        """The last version seen, if `read` would cost a round trip. While it is still the stored
        one, `read` returns this same object.
        """
        seen = self._seen.get(key) if self._shared else None
        return seen[1] if seen else None

    def remember(self, data: str, snapshot: Snapshot, *, closed: bool) -> None:
        """Take note of a commit, by this node or another."""
        key = snapshot.table.venue, snapshot.table.location
        if closed:
            self._seen.pop(key, None)
        else:
            self._seen[key] = data, snapshot

    def forget_quiet(self, now: int) -> None:
        """A node is not told when a table that it once read is closed."""
        self._seen = {
            key: seen
            for key, seen in self._seen.items()
            if seen[1].table.changed_at > now - REMEMBERED_MS
        }

    def decode(self, data: str) -> Snapshot:
        """If this node cannot read the game, there are no rules and the state stays JSON data."""
        table = msgspec.json.decode(data, type=Table)
        venue_data_type = self._venues[table.venue].venue_data_type
        try:
            venue_data = msgspec.json.decode(
                msgspec.json.encode(table.venue_data), type=venue_data_type
            )
        except msgspec.ValidationError:
            raise Unavailable(f"the venue {table.venue} cannot read table {table.id}") from None
        table = replace(table, venue_data=venue_data)
        try:
            return Snapshot(*read_game(table, self._catalog))
        except Unreadable:
            return Snapshot(table, None, unreadable=table.status == "playing")

    def write(self, *commits: Commit) -> None:
        """All or nothing, and each conditional on the version that its step began from."""
        first = commits[0]
        if self._is_postgres and len(commits) == 1 and first.before and _is_plain(first):
            self._write_in_one_statement(first, first.before)
        else:
            with self._database.atomic():
                for commit in commits:
                    self._write_table(commit)
                    for row in commit.history:
                        self._database.execute_sql(self._add_history, row)
                    if commit.arrived or commit.left:
                        self._write_seats(commit)
                    if commit.records and commit.history:
                        self._write_records(commit)
        for commit in commits:
            self.remember(commit.data, commit.snapshot, closed=commit.closed)

    def location_of(self, venue: str, player_id: str) -> str | None:
        sql = "SELECT place FROM seats WHERE venue = ? AND player_id = ?"
        return first_value(self._database, sql, venue, player_id)

    def naming(self, player_id: str) -> list[Key]:
        """The open tables that mention an ID. Those who are out or have left have no seat row."""
        rows = TableRow.select(TableRow.venue, TableRow.location).where(
            TableRow.venue.in_(list(self._venues)),
            TableRow.status != "ended",
            TableRow.data.contains(f'"{player_id}"'),
        )
        return list(rows.tuples().execute(self._database))

    def locations(self, venue: str, statuses: Collection[Status], prefix: str = "") -> list[str]:
        rows = TableRow.select(TableRow.location).where(
            TableRow.venue == venue, TableRow.status.in_(list(statuses))
        )
        if prefix:
            rows = rows.where(peewee.fn.substr(TableRow.location, 1, len(prefix)) == prefix)
        return list(rows.order_by(TableRow.location).scalars(self._database))

    def count(self) -> dict[tuple[str, str, Status], int]:
        columns = (TableRow.venue, TableRow.kind, TableRow.status)
        rows = TableRow.select(*columns, peewee.fn.COUNT(TableRow.id)).group_by(*columns)
        return {row[:3]: row[3] for row in rows.tuples().execute(self._database)}

    def revisions(self, venue: str, prefixes: Collection[str] = ("",)) -> dict[Key, Revision]:
        """Each table's ID and version, which together only ever rise at one location."""
        columns = TableRow.location, TableRow.id, TableRow.version
        found = {}
        for length in set(map(len, prefixes)):
            start = peewee.fn.substr(TableRow.location, 1, length)
            for some in peewee.chunked((p for p in prefixes if len(p) == length), VALUES_PER_QUERY):
                rows = TableRow.select(*columns).where(TableRow.venue == venue, start.in_(some))
                for location, id_, version in self._database.execute(rows):
                    found[venue, location] = int(id_), version
        return found

    def all_keys(self) -> list[Key]:
        return [key for venue in self._venues for key in self.revisions(venue)]

    def claim(self, overdue_at: int, now: int) -> list[Key]:
        """Overdue tables, hidden for a moment from the sweeps of other nodes."""
        key = (TableRow.venue, TableRow.location)
        overdue = TableRow.select(*key).where(
            TableRow.due_at <= overdue_at,
            TableRow.venue.in_(list(self._venues)),
            TableRow.kind.in_(list(self._catalog.current))
            | (TableRow.due_at <= now - UNCLAIMED_MS),
        )
        overdue = overdue.order_by(TableRow.due_at).limit(MAX_CLAIMS_PER_SWEEP)
        if self._database.for_update:
            overdue = overdue.for_update(skip_locked=True)
        claim = TableRow.update(due_at=now + CLAIM_MS).where(peewee.Tuple(*key).in_(overdue))
        return [
            (venue, location) for venue, location in self._database.execute(claim.returning(*key))
        ]

    def release(self, table: Table) -> None:
        """Undo a claim on a table that turned out to have nothing due."""
        TableRow.update(due_at=table.due_at).where(*_same(table)).execute(self._database)

    def _write_in_one_statement(self, commit: Commit, before: Table) -> None:
        """A transaction would add a round trip for each row, and two of its own."""
        values = sum(commit.history, _columns(commit) + _condition(before))
        statement = _update_with_history(len(commit.history))
        if self._database.execute_sql(statement, values).rowcount < 1:
            raise LostRace

    def _write_table(self, commit: Commit) -> None:
        database, table, before = self._database, commit.snapshot.table, commit.before
        values = _columns(commit)
        if before is None:
            row = dict(
                zip(("id", "version", "kind", "status", "due_at", "data"), values, strict=True)
            )
            insert = TableRow.insert(venue=table.venue, location=table.location, **row)
            cursor = database.execute(insert.on_conflict_ignore())
        elif commit.closed:
            cursor = database.execute(TableRow.delete().where(*_same(before)))
        else:
            cursor = database.execute_sql(self._update, values + _condition(before))
        if cursor.rowcount != 1:
            raise LostRace

    def _write_seats(self, commit: Commit) -> None:
        table = commit.snapshot.table
        if commit.left:
            left = SeatRow.venue == table.venue, SeatRow.player_id.in_(list(commit.left))
            SeatRow.delete().where(*left).execute(self._database)
        for player_id in sorted(commit.arrived):
            seat = SeatRow.insert(venue=table.venue, player_id=player_id, location=table.location)
            if self._database.execute(seat.on_conflict_ignore()).rowcount != 1:
                raise TABLE_CONFLICT("You already play at another table.")

    def _write_records(self, commit: Commit) -> None:
        players = (commit.before or commit.snapshot.table).players
        deleted = [player.replaces or player.id for player in players if player.deleted]
        for record in commit.records:
            RecordRow.insert(
                id=record.id,
                ranked=record.ranked,
                has_history=True,
                ended_at=record.ended_at,
                data=msgspec.json.encode(record).decode(),
            ).execute(self._database)
            listed = [p.id for p in record.players if not p.bot and p.id not in deleted]
            if rows := [{"player_id": id_, "game_id": record.id} for id_ in listed]:
                RecordPlayerRow.insert_many(rows).execute(self._database)


def describe_unreadable(database: peewee.Database, catalog: Catalog) -> list[str]:
    """A line for each game and cause for which running tables are held."""
    causes = Counter[tuple[str, str]]()
    for (data,) in database.execute(
        TableRow.select(TableRow.data).where(TableRow.status == "playing")
    ):
        table = msgspec.json.decode(data, type=Table)
        try:
            read_game(table, catalog)
        except Unreadable as cause:
            causes[table.kind, str(cause)] += 1
    return [
        f"{kind} cannot read {count} of its running tables, which are held: {cause}"
        for (kind, cause), count in sorted(causes.items())
    ]


@cache
def _update_with_history(entries: int) -> str:
    """For PostgreSQL. Each history row is selected from the updated row, so it needs one."""
    steps = [f"written AS ({_UPDATE} RETURNING 1)"]
    for number in range(entries):
        steps.append(f"entry{number} AS ({_INTO_HISTORY} SELECT ?, ?, ?, ?, ?, ?, ? FROM written)")
    return f"WITH {', '.join(steps)} SELECT FROM written".replace("?", "%s")


def _is_plain(commit: Commit) -> bool:
    """Whether it writes nothing but the table's row and its history."""
    is_recorded = commit.records and commit.history
    return not (commit.closed or commit.arrived or commit.left or is_recorded)


def _columns(commit: Commit) -> tuple[Any, ...]:
    table = commit.snapshot.table
    return table.id, table.version, table.kind, table.status, table.due_at, commit.data


def _condition(table: Table) -> tuple[Any, ...]:
    return table.venue, table.location, table.id, table.version


def _same(table: Table) -> tuple[Any, ...]:
    return (
        TableRow.venue == table.venue,
        TableRow.location == table.location,
        TableRow.id == table.id,
        TableRow.version == table.version,
    )
