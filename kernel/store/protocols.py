"""The three parts of storage that differ between one process and many."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from msgspec import Struct

if TYPE_CHECKING:
    from peewee import Database, Model

T = TypeVar("T")


class Schema(Struct, frozen=True):
    """A plugin's tables: peewee models bound to no database.

    A new store is made from `models`. An older one runs the `migrations` that it has not run yet,
    in one transaction, so change a model only together with a new entry at the end.
    """

    models: Sequence[type[Model]]
    migrations: Sequence[Callable[[Database], object]] = ()


class Fanout(Protocol):
    """Messages to every node. Other nodes may get one late or never.

    Topics are apart from the kernel's but shared among plugins, so begin them with your name.
    """

    def publish(self, topic: str, message: Any) -> None:
        """This node's subscriber has run by the time that this returns."""

    def subscribe(self, topic: str, kind: type[T], handler: Callable[[T], object]) -> None:
        """Set the topic's one handler. Its messages must survive JSON as `kind`."""


class AddressedFanout(Fanout):
    """The fan-out as the kernel uses it. As it stands it sends everything everywhere.

    Override all four methods if a message can go to some nodes only.
    """

    def publish_to(
        self,
        addresses: Collection[str],
        topic: str,
        message: Any,
        here: Callable[[], object] | None = None,
    ) -> None:
        """To this node, and to each that listens to any address. `here` replaces our handler."""
        if here:
            here()
        self.publish(topic, message)

    def listen_to(self, address: str) -> None:
        """Must not wait or raise. It takes effect before any later use of scratch, or `flush`."""

    def keep_only(self, addresses: Collection[str]) -> None:
        """Stop listening to every other address. This is called every few seconds."""

    def flush(self) -> None:
        """Wait until every `listen_to` has taken effect."""


class Scratch(Protocol):
    """Short-lived state that all nodes share and a restart may lose.

    Values survive JSON as their `kind`, and are never changed in place. None means absent.

    Keys are apart from the kernel's but shared among plugins, so begin them with your name. In a
    cluster, scratch goes back in time when Redis loads a snapshot, which a `Watermark` notices.
    """

    def get(self, key: str, kind: type[T]) -> T | None: ...

    def put(self, key: str, value: Any, ttl_ms: int | None = None) -> None: ...

    def update(
        self,
        key: str,
        kind: type[T],
        change: Callable[[T | None], T | None],
        ttl_ms: int | None = None,
    ) -> tuple[T | None, T | None]:
        """Change a value atomically, and return it before and after. `change` may run again."""

    def keys(self, prefix: str) -> list[str]:
        """Slow: for sweeps."""

    def spend(self, now: int, charges: Sequence[tuple[str, float, float]]) -> list[float]:
        """Add each `(key, cost, capacity)` to a debt that drains by one each millisecond.

        Returns the debts with their costs added. They are stored only if all are within capacity.
        """


class Storage(Protocol):
    shared: bool
    """Whether other processes use the same storage, so that nothing in memory can be trusted."""

    @property
    def database(self) -> Database: ...

    @property
    def fanout(self) -> Fanout: ...

    @property
    def scratch(self) -> Scratch: ...

    def lock_schema(self) -> None:
        """Keep other nodes from migrating until the running transaction ends."""

    def start(self) -> None:
        """The node begins to serve: listen for fan-out."""

    def close(self) -> None: ...
