"""Handing each record to the plugins that must act on it once.

A record is queued for each consumer in the transaction that ends its game. A cursor over the
records would be smaller, but could pass one that commits late, and would stop at one that fails.
"""

import msgspec
import peewee

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.errors import StartError
from oyunhane.kernel.hooks import Hooks
from oyunhane.kernel.logs import log
from oyunhane.kernel.store.fixed_sql import all_rows, run_sql
from oyunhane.kernel.store.models import STORAGE_ERRORS, ConsumerRow, QueuedRecordRow
from oyunhane.kernel.tables.archive import Archive
from oyunhane.kernel.tables.records import Consumer, GameRecord

RETRY_MS = 60_000
RECORDS_PER_QUERY = 50

_QUEUE = """INSERT INTO queued_records (consumer, ended_at, game_id, retry_at, data)
    VALUES (?, ?, ?, 0, ?) ON CONFLICT DO NOTHING"""
_DUE = f"""SELECT ended_at, game_id, data FROM queued_records WHERE consumer = ? AND retry_at <= ?
    ORDER BY ended_at, game_id LIMIT {RECORDS_PER_QUERY}"""


def queue(database: peewee.Database, record: GameRecord, only: str | None = None) -> None:
    data = msgspec.json.encode(record).decode()
    for name, ranked, label in all_rows(database, "SELECT name, ranked, label FROM consumers"):
        is_theirs = label in record.labels if label else record.started
        if is_theirs and (record.ranked or not ranked) and only in (None, name):
            run_sql(database, _QUEUE, name, record.ended_at, record.id, data)


class Consumers:
    def __init__(
        self, database: peewee.Database, archive: Archive, hooks: Hooks, clock: Clock
    ) -> None:
        self._database = database
        self._archive = archive
        self._hooks = hooks
        self._clock = clock
        self._consumers: dict[str, tuple[str, Consumer]] = {}
        self._running: set[str] = set()

    def add(self, plugin: str, consumer: Consumer) -> None:
        if self._consumers.setdefault(consumer.name, (plugin, consumer))[1] is not consumer:
            raise StartError(f"two plugins have a consumer named {consumer.name!r}")

    def start(self) -> None:
        database = self._database
        for name, (_, consumer) in self._consumers.items():
            wanted = {"ranked": consumer.ranked, "label": consumer.label}
            with database.atomic():
                if not database.execute(
                    ConsumerRow.insert(name=name, **wanted).on_conflict_ignore()
                ).rowcount:
                    ConsumerRow.update(**wanted).where(ConsumerRow.name == name).execute(database)
                elif consumer.since:
                    after = consumer.since(), ""
                    while records := self._archive.ended_after(*after, RECORDS_PER_QUERY):
                        for record in records:
                            queue(database, record, only=name)
                        after = records[-1].ended_at, records[-1].id

    def run_soon(self) -> None:
        self._clock.call_at(0, self.run)

    def run(self) -> None:
        for name in self._consumers:
            if name not in self._running:
                self._running.add(name)
                try:
                    while due := all_rows(self._database, _DUE, name, self._clock.now()):
                        for ended_at, game_id, data in due:
                            self._offer(name, ended_at, game_id, data)
                            self._clock.pause()
                finally:
                    self._running.remove(name)

    def _offer(self, name: str, ended_at: int, game_id: str, data: str) -> None:
        """Another node that wants the same record waits for this one's delete, so order is kept."""
        (plugin, consumer), row = self._consumers[name], QueuedRecordRow
        same = row.consumer == name, row.ended_at == ended_at, row.game_id == game_id
        try:
            with self._database.atomic():
                is_ours = row.delete().where(*same).execute(self._database)
                afterwards = is_ours and consumer.take(msgspec.json.decode(data, type=GameRecord))
            if afterwards:
                afterwards()
        except STORAGE_ERRORS:
            raise
        except Exception:
            log.exception("a consumer failed consumer=%s game=%s", name, game_id)
            self._hooks.hook.plugin_failed(name=plugin)
            row.update(retry_at=self._clock.now() + RETRY_MS).where(*same).execute(self._database)
