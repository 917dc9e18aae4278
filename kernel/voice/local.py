"""Each node's own copy of where its sockets are in voice, for when scratch loses that."""

from msgspec import Struct

from oyunhane.kernel.store.node import Node
from oyunhane.kernel.store.protocols import Storage
from oyunhane.kernel.store.watermark import Watermark
from oyunhane.kernel.voice.room import Connection, Presence, RoomChange

TOPIC = "voice presence"


class PresenceChange(Struct, frozen=True):
    channel_id: str
    left: list[Connection]
    changed: list[Presence]


class LocalConnections:
    """Any node can move, seat or remove a connection, so changes reach its own node by fan-out."""

    def __init__(self, storage: Storage, node: Node) -> None:
        self.node_id = node.id
        self.watermark = Watermark(storage.scratch, f"watermark:voice:{node.id}")
        self.addresses = node.addresses
        self._channels: dict[str, dict[str, Presence]] = {}
        storage.fanout.subscribe(TOPIC, PresenceChange, self._receive)

    def channels(self) -> list[str]:
        return list(self._channels)

    def of_channel(self, channel_id: str) -> list[Presence]:
        return list(self._channels.get(channel_id, {}).values())

    def publish(self, change: RoomChange) -> None:
        """Tell the nodes concerned of a change that has been written to scratch."""
        was, changed = change.before.connections, change.presences()
        left = change.left + [was[c.id] for c in change.changed if was.get(c.id, c) != c]
        if left or changed:
            accounts = {each.user_id for each in left + [p.connection for p in changed]}
            self.addresses.publish(
                accounts, TOPIC, PresenceChange(change.channel_id, left, changed)
            )

    def forget(self, channel_id: str, connection_id: str) -> None:
        held = self._channels.get(channel_id, {})
        if held.pop(connection_id, None) and not held:
            del self._channels[channel_id]

    def _receive(self, change: PresenceChange) -> None:
        left = [connection for connection in change.left if connection.node == self.node_id]
        changed = [each for each in change.changed if each.connection.node == self.node_id]
        for connection in left:
            self.forget(change.channel_id, connection.id)
        for presence in changed:
            self._channels.setdefault(change.channel_id, {})[presence.connection.id] = presence
        if left or changed:
            self.watermark.advance()
