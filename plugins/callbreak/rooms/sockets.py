"""The players' sockets to this node. A player has one among all the nodes: the newest."""

from oyunhane.kernel import Host, Peer

TOPIC = "callbreak:hello"
REPLACED = 4000


class Sockets:
    def __init__(self, host: Host) -> None:
        self.peers: dict[str, Peer] = {}
        self._host = host
        host.fanout.subscribe(TOPIC, str, self._close_if_moved)

    def connect(self, player_id: str, peer: Peer) -> None:
        self._close_replaced(player_id)
        self.peers[player_id] = peer
        self._host.presence.note(player_id, True)
        self._host.fanout.publish(TOPIC, player_id)

    def disconnect(self, player_id: str, peer: Peer) -> None:
        if self.peers.get(player_id) is peer:
            del self.peers[player_id]
        if player_id not in self.peers:
            self._host.presence.note(player_id, False)

    def close_moved(self) -> None:
        """Close the sockets whose replacement this node did not hear of."""
        for player_id in list(self.peers):
            self._close_if_moved(player_id)
            self._host.clock.pause()

    def _close_if_moved(self, player_id: str) -> None:
        """The message about a `hello` can come late, so check which node has the player now."""
        host, peer = self._host, self.peers.get(player_id)
        newest = host.presence.newest_node(player_id) if peer else None
        if newest not in (None, host.node.id) and self.peers.get(player_id) is peer:
            self._close_replaced(player_id)

    def _close_replaced(self, player_id: str) -> None:
        if peer := self.peers.pop(player_id, None):
            peer.close(REPLACED, "A newer socket has this token")
