"""The connections to Redis, which scratch and fan-out share."""

from collections.abc import Iterator
from contextlib import contextmanager

import redis

from oyunhane.plugins.cluster.breaker import PATIENCE_SECONDS, Breaker

CONNECTIONS = 16


class Keyspace:
    """No command is ever sent twice: one that timed out may have run."""

    def __init__(self, url: str) -> None:
        self._pool = redis.ConnectionPool.from_url(
            url,
            protocol=2,
            socket_timeout=PATIENCE_SECONDS,
            socket_connect_timeout=PATIENCE_SECONDS,
        )
        self._breaker = Breaker("Redis", CONNECTIONS)
        self.client = redis.Redis(connection_pool=self._pool)
        self.number: int = self._pool.connection_kwargs.get("db", 0)

    @contextmanager
    def reached(self) -> Iterator[redis.Redis]:
        """Any failure is an outage: a full or read-only server is as useless as a lost one."""
        self._breaker.enter()
        try:
            with self._breaker.probing():
                yield self.client
        except redis.RedisError as error:
            self._pool.disconnect(inuse_connections=False)
            raise self._breaker.trip(error) from None
        finally:
            self._breaker.leave()

    def close(self) -> None:
        self._pool.disconnect()
