"""The connection to Redis that scratch and fan-out share."""

from typing import Any

import redis
from gevent.event import Event

from oyunhane.kernel import Unavailable
from oyunhane.plugins.cluster.breaker import TIMEOUT_SECONDS


class Batch:
    """Commands that make one round trip. The first greenlet to wait for it sends it."""

    __slots__ = ("claimed", "commands", "done", "replies")

    def __init__(self) -> None:
        self.commands: list[bytes] = []
        self.replies: list[Any] = []
        self.claimed = False
        self.done = Event()


Queued = tuple[Batch, int]


class RedisPipeline:
    """Runs commands in the order of queueing. All that wait for one round trip share the next.

    It never retries a command, because one that timed out may have run. While Redis does not
    answer, one batch at a time waits for it, and the others fail at once.
    """

    def __init__(self, url: str) -> None:
        self._pool = redis.ConnectionPool.from_url(
            url,
            protocol=2,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
        )
        self.number: int = self._pool.connection_kwargs.get("db", 0)
        self.failures = 0
        self._connection: Any = self._pool.make_connection()
        self._next = Batch()
        self._running: Batch | None = None
        self._outage: Exception | None = None

    def subscription(self) -> Any:
        """On a connection of its own."""
        return redis.Redis(connection_pool=self._pool).pubsub()

    def run(self, *command: Any) -> Any:
        return self.reply(self.queue(*command))

    def queue(self, *command: Any) -> Queued:
        """Does not wait. The command is sent once anyone waits for it or for a later one."""
        batch = self._next
        batch.commands.append(b"".join(self._connection.pack_command(*command)))
        return batch, len(batch.commands) - 1

    def reply(self, queued: Queued) -> Any:
        """Any Redis error, such as a full or read-only server, is `Unavailable`."""
        batch, index = queued
        if batch.claimed:
            batch.done.wait()
        else:
            self._send(batch)
        reply = batch.replies[index] if index < len(batch.replies) else self._outage
        if index >= len(batch.replies) or isinstance(reply, Exception):
            raise unavailable(reply or "the connection was lost")
        return reply

    def close(self) -> None:
        self._connection.disconnect()
        self._pool.disconnect()

    def _send(self, batch: Batch) -> None:
        batch.claimed = True
        try:
            if self._running and not self._outage:
                self._running.done.wait()
            if self._running is None:
                self._running, self._next = batch, Batch()
                self._exchange(batch)
        finally:
            if self._running is batch:
                self._running = None
            if self._next is batch:
                self._next = Batch()
            self.failures += len(batch.replies) < len(batch.commands)
            batch.done.set()

    def _exchange(self, batch: Batch) -> None:
        connection, refused = self._connection, False
        try:
            self._drop_if_closed_by_server()
            connection.send_packed_command([b"".join(batch.commands)])
            for _ in batch.commands:
                try:
                    batch.replies.append(connection.read_response())
                except redis.ResponseError as error:
                    batch.replies.append(error)
                    refused = True
            self._outage = None
        except redis.RedisError as error:
            self._outage = error
        if refused or self._outage:
            self.failures += 1
            connection.disconnect()  # After a failover, a new one may reach the new primary.

    def _drop_if_closed_by_server(self) -> None:
        try:
            if self._connection.can_read():
                self._connection.disconnect()
        except redis.ConnectionError:
            self._connection.disconnect()


def unavailable(cause: object) -> Unavailable:
    return Unavailable("Redis: " + str(cause).strip().partition("\n")[0])
