"""Reading and pruning finished games."""

from collections.abc import Mapping
from datetime import UTC, datetime
from itertools import chain
from typing import Any

import msgspec
import peewee

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.contract.game import Export, Transcript
from oyunhane.kernel.store.models import HistoryRow, RecordPlayerRow, RecordRow
from oyunhane.kernel.tables.records import Frame, GameRecord
from oyunhane.kernel.tables.rules import Catalog, Rules

DAY_MS = 86_400_000


class Archive:
    def __init__(
        self, database: peewee.Database, catalog: Catalog, clock: Clock, history_days: float
    ) -> None:
        self._database = database
        self._catalog = catalog
        self._clock = clock
        self._kept_ms = int(history_days * DAY_MS)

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

    def ranked_missing_from(
        self, game_id: "peewee.Field[Any]", since: int, until: int, limit: int
    ) -> list[GameRecord]:
        present = game_id.model.select(game_id).where(game_id == RecordRow.id)
        query = RecordRow.select(RecordRow.data).where(
            RecordRow.ranked == True,  # noqa: E712 - SQLite uses the index only for a comparison
            RecordRow.ended_at.between(since, until),
            ~peewee.fn.EXISTS(present),
        )
        return self._records(query.order_by(RecordRow.ended_at, RecordRow.id).limit(limit))

    def frames(self, game_id: str, offset: int, limit: int) -> list[Frame]:
        rows = self._history(game_id, HistoryRow.at, HistoryRow.position, HistoryRow.view)
        rows = rows.where(HistoryRow.number > offset).limit(limit).execute(self._database)
        return [Frame(at, position, msgspec.Raw(view)) for at, position, view in rows]

    def export(self, record: GameRecord, names: Mapping[int, str]) -> Export | None:
        rules, first = self._rules_of(record), self.frames(record.id, 0, 1)
        if rules is None or not first:
            return None
        # A row holds a player's action, or a list of those that were played on a timeout.
        rows = self._history(record.id, HistoryRow.action).execute(self._database)
        action_type: Any = rules.game.action_type
        decoder = msgspec.json.Decoder(list[action_type])
        moves = (decoder.decode(row if row[0] == "[" else f"[{row}]") for (row,) in rows if row)
        return rules.game.export(
            Transcript(
                names=dict(names),
                started_at=datetime.fromtimestamp(record.started_at / 1000, UTC),
                first_view=msgspec.json.decode(first[0].view),
                actions=tuple(chain.from_iterable(moves)),
                result=record.result,
            )
        )

    def forget(self, player_id: str) -> None:
        RecordPlayerRow.delete().where(RecordPlayerRow.player_id == player_id).execute(
            self._database
        )

    def prune(self) -> None:
        """Drop old games one by one. A ranked game keeps its record, for whatever rates it."""
        database = self._database
        old = RecordRow.select(RecordRow.id, RecordRow.ranked).where(
            RecordRow.has_history == True,  # noqa: E712
            RecordRow.ended_at <= self._clock.now() - self._kept_ms,
        )
        for game_id, ranked in list(old.limit(10_000).tuples().execute(database)):
            change: Any = RecordRow.update(has_history=False) if ranked else RecordRow.delete()
            with database.atomic():
                HistoryRow.delete().where(HistoryRow.game_id == game_id).execute(database)
                RecordPlayerRow.delete().where(RecordPlayerRow.game_id == game_id).execute(database)
                change.where(RecordRow.id == game_id).execute(database)
            self._clock.pause()

    def _rules_of(self, record: GameRecord) -> Rules | None:
        if record.settings is None:
            return self._catalog.current.get(record.kind)
        try:
            return self._catalog.rules(record.kind, record.settings)
        except msgspec.ValidationError:
            return None  # Any other settings could give a wrong account of the game.

    def _history(self, game_id: str, *fields: Any) -> Any:
        rows = HistoryRow.select(*fields).where(HistoryRow.game_id == game_id)
        return rows.order_by(HistoryRow.number).tuples()

    def _records(self, query: Any) -> list[GameRecord]:
        rows = query.tuples().execute(self._database)
        return [msgspec.json.decode(data, type=GameRecord) for (data,) in rows]
