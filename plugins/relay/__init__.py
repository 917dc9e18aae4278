"""Delivering tables between the nodes of any shared store. On the embedded one it does nothing."""

from collections.abc import Mapping

from oyunhane.kernel import Addresses, Clock, Host, Relay, StoredTables, Venue, hookimpl
from oyunhane.plugins.relay.relay import NodeRelay


class Relaying:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._relay: NodeRelay | None = None

    @hookimpl(trylast=True)
    def relay(
        self, stored: StoredTables, venues: Mapping[str, Venue], addresses: Addresses
    ) -> Relay:
        self._relay = NodeRelay(stored, venues, addresses, self._clock)
        return self._relay

    @hookimpl(tryfirst=True)
    def started(self) -> None:
        if self._relay:
            self._relay.start()


@hookimpl
def setup(host: Host) -> Relaying:
    return Relaying(host.clock)
