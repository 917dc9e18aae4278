"""Messages that only some nodes need. An address is an account, a guild, or a venue's area."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import Any

from oyunhane.kernel.store.protocols import AddressedFanout, Fanout


class _Everywhere(AddressedFanout):
    def __init__(self, plain: Fanout) -> None:
        self._plain = plain

    def publish(self, topic: str, message: Any) -> None:
        self._plain.publish(topic, message)

    def subscribe(self, topic: str, kind: type[Any], handler: Callable[[Any], object]) -> None:
        self._plain.subscribe(topic, kind, handler)


class Addresses:
    """This node listens to an address while anything holds it, and for one `prune` longer.

    That outlasts whatever was cached while it listened. A handler must still expect messages for
    other addresses, since a plain fan-out sends everything everywhere.
    """

    def __init__(self, fanout: Fanout) -> None:
        self._fanout = fanout if isinstance(fanout, AddressedFanout) else _Everywhere(fanout)
        self.subscribe = self._fanout.subscribe
        self._holds = Counter[str]()
        self._released: set[str] = set()
        self._released_earlier: set[str] = set()

    def any_held(self) -> bool:
        return bool(self._holds)

    def listens_to(self, address: str) -> bool:
        return any(address in at for at in (self._holds, self._released, self._released_earlier))

    def hold(self, address: str) -> None:
        """Never yields. It takes effect before any later use of scratch, or `flush`."""
        self._holds[address] += 1
        self._fanout.listen_to(address)

    def release(self, address: str) -> None:
        self._holds[address] -= 1
        if self._holds[address] <= 0:
            del self._holds[address]
            self._released.add(address)

    def flush(self) -> None:
        self._fanout.flush()

    def prune(self) -> None:
        self._released_earlier, self._released = self._released, set()
        self._fanout.keep_only(self._released_earlier.union(self._holds))

    def publish(
        self,
        addresses: Collection[str],
        topic: str,
        message: Any,
        here: Callable[[], object] | None = None,
    ) -> None:
        """To this node and those that listen, or with no address to all.

        `here` does the handler's work on this node, so the handler must ignore a repeat.
        """
        self._fanout.publish_to(addresses, topic, message, here)
