"""Who is connected, on any node. A player has one socket: the newest."""

from collections.abc import Iterable

from msgspec import Struct

from oyunhane.kernel import Host, Peer, Watermark

TOPIC = "callbreak:hello"
KEY_PREFIX = "callbreak:line:"
REPLACED = 4000
RENEW_SECONDS = 60
LEASE_MS = 3 * RENEW_SECONDS * 1000


class SocketId(Struct, frozen=True):
    """A socket, as other nodes know it."""

    node: str
    number: int


class Presence:
    """Scratch records which node has a player's socket. Within a node, `_local` says which one."""

    def __init__(self, host: Host) -> None:
        self.watermark = Watermark(host.scratch, f"watermark:callbreak:{host.node.id}")
        self._host = host
        self._local: dict[str, tuple[Peer, SocketId]] = {}
        self._sockets_opened = 0
        host.fanout.subscribe(TOPIC, str, self._close_if_moved)

    def local_players(self) -> list[str]:
        return list(self._local)

    def count(self) -> int:
        return len(self._local)

    def connected(self, player_ids: Iterable[str]) -> set[str]:
        alive = self._host.node.alive()
        sockets = {id_: self._current_socket(id_) for id_ in player_ids}
        return {id_ for id_, socket in sockets.items() if socket and socket.node in alive}

    def connect(self, player_id: str, peer: Peer) -> None:
        self._sockets_opened += 1
        socket = SocketId(self._host.node.id, self._sockets_opened)
        self._host.scratch.put(_key(player_id), socket, LEASE_MS)
        self._close_replaced(player_id)
        self._local[player_id] = peer, socket
        # While `put` waited, an older socket may have closed and deleted the entry.
        self._store(player_id)
        self.watermark.advance()
        self._host.fanout.publish(TOPIC, player_id)

    def disconnect(self, player_id: str, peer: Peer) -> None:
        if player_id in self._local and self._local[player_id][0] is peer:
            del self._local[player_id]
        self._store(player_id)
        self.watermark.advance()

    def renew(self) -> None:
        """Renew this node's entries, and close sockets whose replacement it did not hear of.

        Entries expire so that one whose removal failed does not stay for ever.
        """
        for player_id in self.local_players():
            self._store(player_id)
            self._close_if_moved(player_id)
            self._host.clock.pause()

    def rebuild(self) -> list[str]:
        """Make scratch agree with this node's sockets again. Returns the players concerned."""
        stored = [key.removeprefix(KEY_PREFIX) for key in self._host.scratch.keys(KEY_PREFIX)]
        player_ids = self.local_players()
        for player_id in stored:
            socket = None if player_id in self._local else self._current_socket(player_id)
            if socket and socket.node == self._host.node.id:
                player_ids.append(player_id)
            self._host.clock.pause()
        for player_id in player_ids:
            self._store(player_id, reclaim=True)
            self._host.clock.pause()
        return player_ids

    def _store(self, player_id: str, *, reclaim: bool = False) -> None:
        """Another node's entry is newer, and stays. With `reclaim`, a socket here outranks it."""

        def current(socket: SocketId | None) -> SocketId | None:
            elsewhere = socket and socket.node != self._host.node.id
            if elsewhere and not (reclaim and player_id in self._local):
                return socket
            return self._local[player_id][1] if player_id in self._local else None

        self._host.scratch.update(_key(player_id), SocketId, current, LEASE_MS)

    def _close_if_moved(self, player_id: str) -> None:
        """The message about a `hello` can come late, so check which node has the player now."""
        if local := self._local.get(player_id):
            socket = self._current_socket(player_id)
            if socket and socket.node != self._host.node.id and self._local.get(player_id) is local:
                self._close_replaced(player_id)
                self.watermark.advance()

    def _close_replaced(self, player_id: str) -> None:
        if local := self._local.pop(player_id, None):
            local[0].close(REPLACED, "A newer socket has this token")

    def _current_socket(self, player_id: str) -> SocketId | None:
        return self._host.scratch.get(_key(player_id), SocketId)


def _key(player_id: str) -> str:
    return KEY_PREFIX + player_id
