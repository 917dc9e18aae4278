"""The connections to Redis, which scratch and fan-out share."""

from collections.abc import Iterator
from contextlib import contextmanager

import redis

from oyunhane.plugins.cluster.breaker import TIMEOUT_SECONDS, Breaker

MAX_CONNECTIONS = 16


class RedisPool:
    """It never retries a command, because one that timed out may have run."""

    def __init__(self, url: str) -> None:
        self._pool = redis.ConnectionPool.from_url(
            url,
            protocol=2,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
        )
        self._breaker = Breaker("Redis", MAX_CONNECTIONS)
        self.client = redis.Redis(connection_pool=self._pool)
        self.number: int = self._pool.connection_kwargs.get("db", 0)

    @contextmanager
    def checked_out(self) -> Iterator[redis.Redis]:
        """Use the client. Any Redis error, such as a full or read-only server, is `Unavailable`."""
        self._breaker.acquire()
        try:
            with self._breaker.probing():
                yield self.client
        except redis.RedisError as error:
            self._pool.disconnect(inuse_connections=False)
            raise self._breaker.trip(error) from None
        finally:
            self._breaker.release()

    def close(self) -> None:
        self._pool.disconnect()
