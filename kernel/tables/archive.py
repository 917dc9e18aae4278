"""Reading and pruning finished games."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from itertools import islice
from typing import Any

import msgspec
import peewee

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.contract.events import Event
from oyunhane.kernel.contract.game import Export, Game, Paced, Transcript, TranscriptEntry
from oyunhane.kernel.store.models import RecordPlayerRow, RecordRow, UserRow
from oyunhane.kernel.store.slices import in_slices
from oyunhane.kernel.tables.history import History
from oyunhane.kernel.tables.offers import TAKEN_BACK
from oyunhane.kernel.tables.records import Frame, GameRecord
from oyunhane.kernel.tables.rules import Catalog, Rules

DAY_MS = 86_400_000
RECORDS_PER_PAGE = 100


class Archive:
    def __init__(self, database: peewee.Database, catalog: Catalog, clock: Clock) -> None:
        self.history = History(database, clock)
        self.database = database
        self._catalog = catalog
        self.clock = clock

    def get(self, game_id: str) -> GameRecord | None:
        query = RecordRow.select(RecordRow.data).where(RecordRow.id == game_id)
        return next(iter(self._records(query.where(RecordRow.has_history))), None)

    def of_player(self, player_id: str, before: str | None, limit: int) -> list[GameRecord]:
        played = RecordPlayerRow
        query = RecordRow.select(RecordRow.data).join(played, on=played.game_id == RecordRow.id)
        query = query.where(played.player_id == player_id)
        if before:
            query = query.where(played.game_id < before)
        return self._records(query.order_by(played.game_id.desc()).limit(limit))

    def ended_after(self, ended_at: int, game_id: str, limit: int) -> list[GameRecord]:
        order = RecordRow.ended_at, RecordRow.id
        query = (
            RecordRow.select(RecordRow.data)
            .order_by(*order)
            .limit(limit)
            .where(
                RecordRow.ended_at >= ended_at,
                (RecordRow.ended_at > ended_at) | (RecordRow.id > game_id),
            )
        )
        # One query for each value, so that both can use the index.
        found = [
            each
            for ranked in (False, True)
            for each in self._records(query.where(RecordRow.ranked == ranked))
        ]
        return sorted(found, key=lambda record: (record.ended_at, record.id))[:limit]

    def ended_before(self, record: GameRecord | None, limit: int) -> list[GameRecord]:
        row = RecordRow
        query = row.select(row.data).where(row.has_history == True)  # noqa: E712
        if record:
            earlier = (row.ended_at < record.ended_at) | (row.id < record.id)
            query = query.where(row.ended_at <= record.ended_at, earlier)
        return self._records(query.order_by(row.ended_at.desc(), row.id.desc()).limit(limit))

    def frames(self, game_id: str, offset: int, limit: int) -> list[Frame]:
        """Those after the number `offset`. A running game has them too."""
        entries = islice(self.history.entries(game_id, offset), limit)
        return [
            Frame(at, position, msgspec.Raw(view), number, msgspec.Raw(events or "[]"))
            for number, at, position, _, view, events in entries
        ]

    def game(self, record: GameRecord) -> Game[Any, Any] | None:
        rules = self._rules_of(record)
        return rules.declared if rules else None

    def transcript(self, record: GameRecord, names: Mapping[int, str]) -> Transcript[Any] | None:
        rules = self._rules_of(record)
        entries = self._entries(record, rules.game.action_type) if rules else ()
        if not (rules and entries and self.get(record.id)):  # It can be pruned while it is read.
            return None
        allowed_ms = rules.allowed_ms(record.speed, record.terms.minutes)
        return Transcript(
            names=dict(names),
            started_at=datetime.fromtimestamp(record.started_at / 1000, UTC),
            result=record.result,
            entries=Paced(entries, self.clock.pause),
            bank_seconds=allowed_ms / 1000 if rules.banked else None,
            increment_seconds=record.terms.increment or 0,
        )

    def export(self, record: GameRecord, names: Mapping[int, str]) -> Export | None:
        rules, transcript = self._rules_of(record), self.transcript(record, names)
        return rules.game.export(transcript) if rules and transcript else None

    def forget(self, player_id: str) -> None:
        in_slices(self, RecordPlayerRow.delete(), RecordPlayerRow.player_id == player_id)

    def all_of_player(self, player_id: str) -> Iterator[GameRecord]:
        """Latest start first, with a pause after each page."""
        before = None
        while records := self.of_player(player_id, before, RECORDS_PER_PAGE):
            yield from records
            before = records[-1].id
            self.clock.pause()

    def prune(self, days: float) -> None:
        """Drop old games one by one. A ranked game keeps its record, for whatever rates it.

        Guests who played a person are marked as kept for good, since the proof of that goes here.
        """
        old = RecordRow.select(RecordRow.data).where(
            RecordRow.has_history == True,  # noqa: E712
            RecordRow.ended_at <= self.clock.now() - int(days * DAY_MS),
        )
        while records := self._records(old.limit(RECORDS_PER_PAGE)):
            for record in records:
                self._drop(record)
                self.clock.pause()

    def _drop(self, record: GameRecord) -> None:
        database, game_id = self.database, record.id
        change: Any = RecordRow.update(has_history=False) if record.ranked else RecordRow.delete()
        with database.atomic():
            if len(record.people) > 1:
                UserRow.update(seen_at=None).where(UserRow.id.in_(record.people)).execute(database)
            self.history.delete(game_id)
            played = RecordPlayerRow.delete().where(RecordPlayerRow.player_id.in_(record.people))
            played.where(RecordPlayerRow.game_id == game_id).execute(database)
            change.where(RecordRow.id == game_id).execute(database)

    def _rules_of(self, record: GameRecord) -> Rules | None:
        if record.settings is None:
            return self._catalog.current.get(record.kind)
        try:
            return self._catalog.rules(
                record.kind, record.settings, record.options, record.terms.player_count
            )
        except msgspec.ValidationError:
            return None  # Any other settings could give a wrong account of the game.

    def _entries(self, record: GameRecord, action_type: Any) -> tuple[TranscriptEntry[Any], ...]:
        """Without those that were taken back."""
        actions = msgspec.json.Decoder(tuple[action_type, ...])
        entries: dict[int, TranscriptEntry[Any]] = {}
        for number, _, position, played, view, told in self.history.entries(record.id):
            self.clock.pause()
            events = msgspec.json.decode(told or "[]", type=tuple[Event, ...])
            if record.terms.takebacks and not played and events and events[-1].key == TAKEN_BACK:
                while next(reversed(entries)) > events[-1].values["frame"]:
                    entries.popitem()
                continue
            # A row holds a player's action, or a list of those that were played on a timeout.
            listed = played if played and played[0] == "[" else f"[{played or ''}]"
            entries[number] = TranscriptEntry(
                position, actions.decode(listed), msgspec.json.decode(view), events, number
            )
        return tuple(entries.values())

    def _records(self, query: Any) -> list[GameRecord]:
        rows = query.tuples().execute(self.database)
        return [msgspec.json.decode(data, type=GameRecord) for (data,) in rows]
