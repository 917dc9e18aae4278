"""The cluster's `Storage`: PostgreSQL for the database, and Redis for scratch and fan-out."""

from collections.abc import Iterator

import gevent

from oyunhane.kernel import Clock
from oyunhane.plugins.cluster.fanout import RedisFanout
from oyunhane.plugins.cluster.notes import postgres_notes, redis_notes
from oyunhane.plugins.cluster.pipeline import RedisPipeline
from oyunhane.plugins.cluster.postgres import Postgres
from oyunhane.plugins.cluster.scratch import RedisScratch
from oyunhane.plugins.cluster.settings import Settings


class SharedStorage:
    """Connects to nothing until it is used."""

    shared = True

    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._pipeline = RedisPipeline(settings.redis_url)
        self.database = Postgres(settings.database_url, settings.database_connections)
        self.scratch = RedisScratch(self._pipeline, clock)
        self.fanout = RedisFanout(self._pipeline, clock)
        self.listener = gevent.Greenlet(self.fanout.listen)

    def lock_schema(self) -> None:
        self.database.lock_schema()

    def start(self) -> None:
        """Raises `Unavailable` also if the Redis user lacks a right that a node needs."""
        self.database.enable_timeouts()
        self.scratch.check_access()
        self.fanout.check_access()
        self.fanout.connect()
        self.listener.start()

    def notes(self, settings: Settings) -> Iterator[str]:
        yield from postgres_notes(self.database, settings.database_url)
        yield from redis_notes(self._pipeline)

    def close(self) -> None:
        self.listener.kill(block=False)
        self._pipeline.close()
        self.database.close_idle()
