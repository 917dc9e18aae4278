"""Messages between nodes. Each is three lines: sender, topic and JSON.

One Redis channel reaches every node, and each node has another for what is addressed to it.
"""

import logging
import secrets
from collections.abc import Callable, Collection
from typing import Any, TypeVar

import gevent
import msgspec
import redis

from oyunhane.kernel import AddressedFanout, Clock, Unavailable
from oyunhane.plugins.cluster.breaker import TIMEOUT_SECONDS
from oyunhane.plugins.cluster.directory import ADDRESSES_PER_COMMAND, Directory
from oyunhane.plugins.cluster.pipeline import RedisPipeline, unavailable

T = TypeVar("T")

PING_AFTER_SECONDS = 5
RETRY_SECONDS = 0.25
MESSAGES_BETWEEN_YIELDS = 32

log = logging.getLogger("oyunhane.cluster")


class RedisFanout(AddressedFanout):
    def __init__(self, pipeline: RedisPipeline, clock: Clock) -> None:
        self._pipeline = pipeline
        self._sender = secrets.token_hex(8).encode()
        # Channels, unlike keys, are shared by all the numbered databases of a server.
        self._common_channel = f"oyunhane:{pipeline.number}"
        self._own_channel = f"{self._common_channel}:{self._sender.decode()}"
        self._directory = Directory(pipeline, self._own_channel, clock)
        self._topics: dict[bytes, tuple[msgspec.json.Decoder[Any], Callable[[Any], object]]] = {}
        self._subscription = pipeline.subscription()

    def subscribe(self, topic: str, kind: type[T], handler: Callable[[T], object]) -> None:
        self._topics[topic.encode()] = msgspec.json.Decoder(kind), handler

    def publish(self, topic: str, message: Any) -> None:
        self.publish_to((), topic, message)

    def publish_to(
        self,
        addresses: Collection[str],
        topic: str,
        message: Any,
        here: Callable[[], object] | None = None,
    ) -> None:
        """Waits until Redis has the message, so it is sent before the client gets its reply.

        If this node's own delivery reads scratch, the message goes in that round trip. A failure is
        only logged, because the change that the message reports is committed.
        """
        name = topic.encode()
        data = b"\n".join([self._sender, name, msgspec.json.encode(message)])
        if 0 < len(addresses) <= ADDRESSES_PER_COMMAND:
            queued = self._directory.publish(addresses, data)
        else:
            queued = self._pipeline.queue("PUBLISH", self._common_channel, data)
        try:
            if here:
                here()
            else:
                self._topics[name][1](message)
        finally:
            try:
                self._pipeline.reply(queued)
            except Unavailable as error:
                log.warning("publishing to other nodes failed topic=%r cause=%r", topic, str(error))

    def listen_to(self, address: str) -> None:
        self._directory.add(address)

    def keep_only(self, addresses: Collection[str]) -> None:
        self._directory.keep_only(addresses)

    def flush(self) -> None:
        self._pipeline.run("PING")

    def check_access(self) -> None:
        """Try the commands that would otherwise fail only later. No node acts on the messages."""
        self.flush()
        for channel in (self._common_channel, self._own_channel):
            self._pipeline.run("PUBLISH", channel, b"")
        self._directory.check_access()

    def connect(self) -> None:
        """Subscribe. Every message for this node that is published after this returns arrives."""
        try:
            self._subscription.reset()
            self._subscription.subscribe(self._common_channel, self._own_channel)
            self._receive(TIMEOUT_SECONDS, required=True)
        except redis.RedisError as error:
            raise unavailable(error) from None
        self._directory.renew()
        self.flush()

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
