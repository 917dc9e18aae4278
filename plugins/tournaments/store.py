"""Tournaments in the database, and each node's copies of them.

Every change raises the tournament's revision, provided that nobody else has, and stamps the parts
that it wrote. So a reader fetches only what is newer than its copy.
"""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec
import peewee
from peewee import BigIntegerField, CompositeKey, IntegerField, TextField, fn

from oyunhane.kernel import Host, Schema, run_sql
from oyunhane.plugins.kits.rows import stored_id
from oyunhane.plugins.tournaments.tournament import (
    UNKNOWN_TOURNAMENT,
    Entrant,
    Entry,
    Head,
    Pairing,
    Tournament,
)

COPIES = 64
REMIND_MS = 300_000
ROOMS_STAY_MS = 3_600_000
PARTS: dict[str, tuple[type, type]] = {
    "entries": (str, Entry),
    "entrants": (int, Entrant),
    "pairings": (str, Pairing),
}


class TournamentRow(peewee.Model):
    """The director looks at it from `due_at` on."""

    id = BigIntegerField(primary_key=True)
    revision = IntegerField()
    renames = IntegerField(default=0)
    organiser_id = TextField(index=True)
    guild_id = TextField(null=True)
    status = TextField(index=True)
    due_at = BigIntegerField(null=True, index=True)
    entered = IntegerField()
    head = TextField()

    class Meta:
        table_name = "tournaments"
        legacy_table_names = False
        indexes = ((("guild_id", "id"), False), (("guild_id", "status", "id"), False))


class PartRow(peewee.Model):
    """An entry, an entrant or a pairing. One that was removed has no `data`."""

    tournament_id = BigIntegerField()
    kind = TextField()
    key = TextField(index=True)
    revision = IntegerField()
    data = TextField(null=True)

    class Meta:
        table_name = "tournament_parts"
        legacy_table_names = False
        primary_key = CompositeKey("tournament_id", "kind", "key")
        indexes = ((("tournament_id", "revision"), False),)


SCHEMA = Schema(models=(TournamentRow, PartRow))
UNFINISHED = TournamentRow.status.in_(["open", "running"])

_REVISION = "SELECT revision FROM tournaments WHERE id = ?"
_DUE = "SELECT id FROM tournaments WHERE due_at <= ? ORDER BY id"
_PARTS = """SELECT kind, key, revision, data FROM tournament_parts
    WHERE tournament_id = ? AND revision > ?"""
_PUT_PART = """INSERT INTO tournament_parts (tournament_id, kind, key, revision, data)
    VALUES (?, ?, ?, ?, ?) ON CONFLICT (tournament_id, kind, key)
    DO UPDATE SET revision = excluded.revision, data = excluded.data"""
_RENAME = """UPDATE tournaments SET revision = revision + 1, renames = renames + 1 WHERE id IN
    (SELECT tournament_id FROM tournament_parts WHERE kind = 'entries' AND key = ?)"""


class Store:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._database = host.database
        self._copies: dict[str, Tournament] = {}

    def create(self, head: Head) -> None:
        row = TournamentRow.insert(id=int(head.id), revision=0, **_columns(Tournament(head)))
        row.on_conflict_ignore().execute(self._database)

    def get(self, id_: str) -> Tournament:
        """Nobody may change what this returns."""
        found = run_sql(self._database, _REVISION, stored_id(id_)).fetchall()
        if not found:
            raise UNKNOWN_TOURNAMENT()
        copy = self._copies.get(id_)
        while copy is None or copy.revision < found[0][0]:
            copy = self._newer(id_, copy) or copy
        self._copies.pop(id_, None)
        self._copies[id_] = copy
        if len(self._copies) > COPIES:
            del self._copies[next(iter(self._copies))]
        return copy

    def edit(
        self, id_: str, change: Callable[[Tournament], object]
    ) -> tuple[Tournament, Tournament]:
        """Commit what `change` does to a draft, and return before and after. It may run again."""
        while True:
            before = self.get(id_)
            change(draft := before.draft())
            if draft == before:
                return before, before
            if self._write(before, draft):
                return before, draft

    def note_rename(self, user_id: str) -> None:
        """Have every node read the names again, in each tournament that the account entered."""
        run_sql(self._database, _RENAME, user_id)

    def due(self) -> list[str]:
        return [
            str(id_) for (id_,) in run_sql(self._database, _DUE, self._host.clock.now()).fetchall()
        ]

    def rows(self, *conditions: Any, limit: int | None = None) -> list[tuple[Head, int]]:
        """Heads, newest first, each with the number of accounts that entered."""
        rows = TournamentRow.select().where(*conditions).order_by(TournamentRow.id.desc())
        found = rows.limit(limit).execute(self._database)
        return [(msgspec.json.decode(row.head, type=Head), row.entered) for row in found]

    def entered_by(self, user_id: str) -> list[str]:
        theirs = PartRow.kind == "entries", PartRow.key == user_id
        ids = PartRow.select(PartRow.tournament_id).where(*theirs)
        rows = TournamentRow.select(TournamentRow.id).where(TournamentRow.id.in_(ids))
        return [str(id_) for id_ in rows.order_by(TournamentRow.id).scalars(self._database)]

    def unfinished_of(self, user_id: str) -> list[Tournament]:
        """Each Identify asks, so this starts from the unfinished and not from a long past."""
        entry = PartRow.select(PartRow.key).where(PartRow.tournament_id == TournamentRow.id)
        entered = fn.EXISTS(entry.where(PartRow.kind == "entries", PartRow.key == user_id))
        rows = TournamentRow.select(TournamentRow.id).where(UNFINISHED, entered)
        return [self.get(str(id_)) for id_ in sorted(rows.scalars(self._database))]

    def _newer(self, id_: str, copy: Tournament | None) -> Tournament | None:
        """None if it changed between the two reads."""
        row = TournamentRow.select().where(TournamentRow.id == int(id_)).get(self._database)
        head = msgspec.json.decode(row.head, type=Head)
        newer = copy.draft() if copy else Tournament(head)
        parts = run_sql(self._database, _PARTS, row.id, newer.revision).fetchall()
        newer.head, newer.revision, newer.renames = head, row.revision, row.renames
        for kind, key, revision, data in parts:
            if revision > row.revision:
                return None
            key_type, part_type = PARTS[kind]
            if data is None:
                getattr(newer, kind).pop(key_type(key), None)
            else:
                getattr(newer, kind)[key_type(key)] = msgspec.json.decode(data, type=part_type)
        return newer

    def _write(self, before: Tournament, draft: Tournament) -> bool:
        draft.revision = before.revision + 1
        same = TournamentRow.id == int(before.id), TournamentRow.revision == before.revision
        update = TournamentRow.update(revision=draft.revision, **_columns(draft)).where(*same)
        parts = [
            (int(draft.id), kind, key, draft.revision, data)
            for kind, key, data in _changed_parts(before, draft)
        ]
        with self._database.atomic():
            if not update.execute(self._database):
                return False
            for part in parts:
                run_sql(self._database, _PUT_PART, *part)
        return True


def _changed_parts(before: Tournament, after: Tournament) -> Iterator[tuple[str, str, str | None]]:
    for kind in PARTS:
        old, new = getattr(before, kind), getattr(after, kind)
        for key in old.keys() - new.keys():
            yield kind, str(key), None
        for key, part in new.items():
            if old.get(key) is not part:
                yield kind, str(key), msgspec.json.encode(part).decode()


def _columns(tournament: Tournament) -> dict[str, Any]:
    head = tournament.head
    return {
        "organiser_id": head.organiser_id,
        "guild_id": head.guild_id,
        "status": head.status,
        "due_at": _due_at(head),
        "entered": len(tournament.entries),
        "head": msgspec.json.encode(head).decode(),
    }


def _due_at(head: Head) -> int | None:
    if head.status == "running" or head.dropped or head.successor_id:
        return 0
    if head.ended_at is not None:
        return None if head.cleared else head.ended_at + ROOMS_STAY_MS
    start = head.rules.start_ms
    return start and (start if head.reminded else start - REMIND_MS)
