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
from oyunhane.plugins.cluster.breaker import PATIENCE_SECONDS
from oyunhane.plugins.cluster.keyspace import Keyspace

T = TypeVar("T")

QUIET_SECONDS = 5
RETRY_SECONDS = 0.25
MESSAGES_BETWEEN_YIELDS = 32

log = logging.getLogger("oyunhane.cluster")


class RedisFanout:
    def __init__(self, keyspace: Keyspace) -> None:
        self._keyspace = keyspace
        # Channels, unlike keys, are shared by all the numbered databases of a server.
        self._channel = f"oyunhane:{keyspace.number}"
        self._sender = secrets.token_hex(8).encode()
        self._topics: dict[bytes, tuple[msgspec.json.Decoder[Any], Callable[[Any], object]]] = {}
        self._outbox: list[bytes] = []
        self._sending = Semaphore()
        self._inbox: Any = keyspace.client.pubsub()

    def subscribe(self, topic: str, kind: type[T], handler: Callable[[T], object]) -> None:
        self._topics[topic.encode()] = msgspec.json.Decoder(kind), handler

    def publish(self, topic: str, message: Any) -> None:
        """Waits for Redis, so that news is on its way before a client can ask another node."""
        name, batch = topic.encode(), self._outbox
        batch.append(b"\n".join([self._sender, name, msgspec.json.encode(message)]))
        try:
            self._topics[name][1](message)
        finally:
            # One batch at a time keeps the order. What gathers meanwhile is the next batch.
            with self._sending:
                if batch is self._outbox:
                    self._outbox = []
                    self._send(batch)

    def check_access(self) -> None:
        """Try the commands that would otherwise fail only later. No node acts on the message."""
        with self._keyspace.reached() as client:
            client.ping()
            client.publish(self._channel, b"")

    def tune_in(self) -> None:
        """Whatever is published after this returns will be heard."""
        with self._keyspace.reached():
            self._inbox.reset()
            self._inbox.subscribe(self._channel)
            self._next(PATIENCE_SECONDS, needed=True)

    def listen(self) -> None:
        """Pass on the messages of other nodes, for ever."""
        while True:
            try:
                for _ in range(MESSAGES_BETWEEN_YIELDS):
                    if not self._next(QUIET_SECONDS):
                        self.catch_up()  # Silence can also be a connection that died unseen.
                gevent.sleep(0.001)  # A read never yields while data keeps coming.
            except redis.RedisError:
                log.warning("other nodes cannot be heard")
                self._tune_in_again()
                log.info("other nodes are heard again")

    def catch_up(self) -> None:
        """Pass on all that was published before now."""
        self._inbox.ping()
        while self._next(PATIENCE_SECONDS, needed=True) != "pong":
            pass

    def _tune_in_again(self) -> None:
        while True:
            try:
                return self.tune_in()
            except Unavailable:
                gevent.sleep(RETRY_SECONDS)

    def _next(self, seconds: float, *, needed: bool = False) -> str | None:
        """Deal with one reply, and return its type."""
        reply = self._inbox.get_message(timeout=seconds)
        if reply is None and needed:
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
        """What a message tells of is committed, so its loss must not fail the request."""
        try:
            with self._keyspace.reached() as client:
                pipeline = client.pipeline(transaction=False)
                for data in batch:
                    pipeline.publish(self._channel, data)
                pipeline.execute()
        except Unavailable as error:
            log.warning("other nodes were not told messages=%d cause=%r", len(batch), str(error))
