"""Tables in the store."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

import msgspec
import peewee
from msgspec.structs import replace

from oyunhane.kernel.errors import TABLE_CONFLICT, Unavailable
from oyunhane.kernel.store.fixed_sql import all_rows, first_value
from oyunhane.kernel.store.models import RecordPlayerRow, RecordRow, SeatRow, TableRow
from oyunhane.kernel.tables.commit import Commit
from oyunhane.kernel.tables.consumers import queue
from oyunhane.kernel.tables.delivery import Key, Revision
from oyunhane.kernel.tables.rules import Catalog
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.stored import Unreadable, read_game
from oyunhane.kernel.tables.table import Status, Table
from oyunhane.kernel.tables.venue import Venue

CLAIM_MS = 2_000
MAX_CLAIMS_PER_SWEEP = 500
UNCLAIMED_MS = 60_000
VALUES_PER_QUERY = 1_000

# Fixed SQL, because the query builder would cost more than all the rest of a move.
_READ = "SELECT data FROM game_tables WHERE venue = ? AND place = ?"
UPDATE = """UPDATE game_tables SET id = ?, version = ?, kind = ?, status = ?, due_at = ?, data = ?
    WHERE venue = ? AND place = ? AND id = ? AND version = ?"""
INTO_HISTORY = "INSERT INTO history (game_id, number, at, position, action, view, events)"
_INSERT_HISTORY = f"{INTO_HISTORY} VALUES (?, ?, ?, ?, ?, ?, ?)"


class LostRace(Exception):
    """Another writer changed the table first."""


class TableRows:
    """The tables of a store that this process alone writes, so what it has seen is what is stored.

    `patience_ms` is how long a table whose game this node lacks waits for a node that has it.
    A store that `groups_commits` is better off with one transaction for many moves.
    """

    patience_ms = 0
    groups_commits = True

    def __init__(
        self, database: peewee.Database, catalog: Catalog, venues: Mapping[str, Venue]
    ) -> None:
        self._database = database
        self._catalog = catalog
        self._venues = venues
        self._seen: dict[Key, tuple[str, Snapshot]] = {}
        self._read, self._update, self._add_history = (
            sql.replace("?", database.param) for sql in (_READ, UPDATE, _INSERT_HISTORY)
        )

    def read(self, key: Key) -> Snapshot | None:
        """The stored version."""
        seen = self._seen.get(key)
        return seen[1] if seen else self._load(key)

    def guess(self, key: Key) -> Snapshot | None:
        """The last version seen, if that may be out of date and `read` would cost a round trip."""
        return None

    def write(self, *commits: Commit) -> None:
        """All or nothing, and each conditional on the version that its step began from."""
        database = self._database
        with database.atomic():
            for commit in commits:
                self._write_table(commit)
                if not commit.plain:
                    self._write_seats(commit)
                    self._write_records(commit)
                for entry in commit.history:
                    database.execute_sql(self._add_history, entry)
        for commit in commits:
            self.remember(commit.data, commit.snapshot, closed=commit.closed)

    def remember(self, data: str, snapshot: Snapshot, *, closed: bool) -> None:
        """Take note of a commit, by this node or another."""
        key = snapshot.table.venue, snapshot.table.location
        if closed:
            self._seen.pop(key, None)
        else:
            self._seen[key] = data, snapshot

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
        sql = """SELECT place, status FROM game_tables
            WHERE venue = ? AND substr(place, 1, ?) = ? ORDER BY place"""
        rows = all_rows(self._database, sql, venue, len(prefix), prefix)
        return [location for location, status in rows if status in statuses]

    def statuses(self, venue: str, locations: Collection[str]) -> dict[str, Status]:
        """This looks each one up, since a search by prefix reads every table of the venue."""
        marks = ", ".join("?" * len(locations))
        sql = f"SELECT place, status FROM game_tables WHERE venue = ? AND place IN ({marks})"
        return dict(all_rows(self._database, sql, venue, *locations)) if locations else {}

    def count(self) -> dict[tuple[str, str, Status], int]:
        columns = (TableRow.venue, TableRow.kind, TableRow.status)
        rows = TableRow.select(*columns, peewee.fn.COUNT(TableRow.id)).group_by(*columns)
        return {row[:3]: row[3] for row in rows.tuples().execute(self._database)}

    def revisions(self, venue: str, prefixes: Collection[str] = ("",)) -> dict[Key, Revision]:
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

    def _load(self, key: Key) -> Snapshot | None:
        rows, seen = self._database.execute_sql(self._read, key).fetchall(), self._seen.get(key)
        if not rows:
            self._seen.pop(key, None)
            return None
        data = rows[0][0]
        if not seen or seen[0] != data:
            seen = self._seen[key] = data, self.decode(data)
        return seen[1]

    def _write_table(self, commit: Commit) -> None:
        database, table, before = self._database, commit.snapshot.table, commit.before
        if before is None:
            row = {
                name: getattr(table, name)
                for name in ("venue", "location", "id", "version", "kind", "status")
            }
            insert = TableRow.insert(**row, due_at=commit.due_at, data=commit.data)
            cursor = database.execute(insert.on_conflict_ignore())
        elif commit.closed:
            cursor = database.execute(TableRow.delete().where(*_same(before)))
        else:
            cursor = database.execute_sql(self._update, update_values(commit))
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
        table = commit.snapshot.table
        if not self._venues[table.venue].keeps_history:
            return
        deleted = [p.replaces or p.id for p in (commit.before or table).players if p.deleted]
        for record in commit.records:
            queue(self._database, record)
            if not record.started:
                continue
            RecordRow.insert(
                id=record.id,
                ranked=record.ranked,
                has_history=True,
                ended_at=record.ended_at,
                data=msgspec.json.encode(record).decode(),
            ).execute(self._database)
            listed = [id_ for id_ in record.people if id_ not in deleted]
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


def update_values(commit: Commit) -> tuple[Any, ...]:
    """The values of the statement `UPDATE`, in its order."""
    table, old = commit.snapshot.table, commit.before
    assert old
    return (
        *(table.id, table.version, table.kind, table.status, commit.due_at, commit.data),
        *(old.venue, old.location, old.id, old.version),
    )


def _same(table: Table) -> tuple[Any, ...]:
    return (
        TableRow.venue == table.venue,
        TableRow.location == table.location,
        TableRow.id == table.id,
        TableRow.version == table.version,
    )
