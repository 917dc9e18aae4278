"""Messages to every node, on one Redis channel. Each is three lines: sender, topic and JSON."""

import logging
import secrets
from collections.abc import Callable
from typing import Any, TypeVar

import gevent
import msgspec
import redis
from gevent.lock import Semaphore

from oyunhane.kernel import Unavailable
from oyunhane.plugins.cluster.breaker import TIMEOUT_SECONDS
from oyunhane.plugins.cluster.redis_pool import RedisPool

T = TypeVar("T")

PING_AFTER_SECONDS = 5
RETRY_SECONDS = 0.25
MESSAGES_BETWEEN_YIELDS = 32

log = logging.getLogger("oyunhane.cluster")


class RedisFanout:
    def __init__(self, pool: RedisPool) -> None:
        self._pool = pool
        # Channels, unlike keys, are shared by all the numbered databases of a server.
        self._channel = f"oyunhane:{pool.number}"
        self._sender = secrets.token_hex(8).encode()
        self._topics: dict[bytes, tuple[msgspec.json.Decoder[Any], Callable[[Any], object]]] = {}
        self._batch: list[bytes] = []
        self._sending = Semaphore()
        self._subscription: Any = pool.client.pubsub()

    def subscribe(self, topic: str, kind: type[T], handler: Callable[[T], object]) -> None:
        self._topics[topic.encode()] = msgspec.json.Decoder(kind), handler

    def publish(self, topic: str, message: Any) -> None:
        """Waits until Redis has the message, so it is sent before the client gets its reply."""
        name, batch = topic.encode(), self._batch
        batch.append(b"\n".join([self._sender, name, msgspec.json.encode(message)]))
        try:
            self._topics[name][1](message)
        finally:
            # Sending one batch at a time keeps the order. Messages that are published during
            # a send form the next batch, which the first of their publishers sends.
            with self._sending:
                if batch is self._batch:
                    self._batch = []
                    self._send(batch)

    def check_access(self) -> None:
        """Try the commands that would otherwise fail only later. No node acts on the message."""
        with self._pool.checked_out() as client:
            client.ping()
            client.publish(self._channel, b"")

    def connect(self) -> None:
        """Subscribe to the channel. Every message published after this returns is received."""
        with self._pool.checked_out():
            self._subscription.reset()
            self._subscription.subscribe(self._channel)
            self._receive(TIMEOUT_SECONDS, required=True)

    def listen(self) -> None:
        """Deliver other nodes' messages to their handlers, and reconnect when necessary."""
        while True:
            try:
                for _ in range(MESSAGES_BETWEEN_YIELDS):
                    if not self._receive(PING_AFTER_SECONDS):
                        self.catch_up()  # Its ping detects a connection that has died.
                gevent.sleep(0.001)  # A read never yields while data keeps coming.
            except redis.RedisError:
                log.warning("the subscription to other nodes' messages is lost")
                self._reconnect()
                log.info("the subscription to other nodes' messages is restored")

    def catch_up(self) -> None:
        """Deliver every message that was published before this call."""
        self._subscription.ping()
        while self._receive(TIMEOUT_SECONDS, required=True) != "pong":
            pass

    def _reconnect(self) -> None:
        while True:
            try:
                return self.connect()
            except Unavailable:
                gevent.sleep(RETRY_SECONDS)

    def _receive(self, seconds: float, *, required: bool = False) -> str | None:
        """Handle one reply from Redis, and return its type. None means that none came in time."""
        reply = self._subscription.get_message(timeout=seconds)
        if reply is None and required:
            raise redis.TimeoutError(f"no answer in {seconds} seconds")
        if reply and reply["type"] == "message":
            self._deliver(reply["data"])
        return str(reply["type"]) if reply else None

    def _deliver(self, data: bytes) -> None:
        sender, _, rest = data.partition(b"\n")
        topic, _, message = rest.partition(b"\n")
        if sender != self._sender and topic in self._topics:
            decoder, handler = self._topics[topic]
            try:
                handler(decoder.decode(message))
            except Unavailable as error:
                log.warning("a message was dropped topic=%r cause=%r", topic.decode(), str(error))
            except Exception:
                log.exception("a message from another node failed topic=%r", topic.decode())

    def _send(self, batch: list[bytes]) -> None:
        """A failure is only logged, because the changes that the messages report are committed."""
        try:
            with self._pool.checked_out() as client:
                pipeline = client.pipeline(transaction=False)
                for data in batch:
                    pipeline.publish(self._channel, data)
                pipeline.execute()
        except Unavailable as error:
            log.warning(
                "publishing to other nodes failed messages=%d cause=%r", len(batch), str(error)
            )
