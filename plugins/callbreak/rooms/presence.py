"""Who is connected, on any node. A player has one socket: the newest."""

from collections.abc import Iterable

from msgspec import Struct

from oyunhane.kernel import Host, Peer

TOPIC = "callbreak:hello"
REPLACED = 4000
RENEW_SECONDS = 60
LEASE_MS = 3 * RENEW_SECONDS * 1000


class Line(Struct, frozen=True):
    """A socket, as other nodes know it."""

    node: str
    number: int


class Presence:
    """Scratch says which node has a player. Among one node's sockets, its own memory decides."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._here: dict[str, tuple[Peer, Line]] = {}
        self._arrivals = 0
        host.fanout.subscribe(TOPIC, str, self._give_way)

    def here(self) -> list[str]:
        """The players on this node."""
        return list(self._here)

    def count(self) -> int:
        return len(self._here)

    def among(self, player_ids: Iterable[str]) -> set[str]:
        alive = self._host.node.alive()
        return {id_ for id_ in player_ids if (line := self._line(id_)) and line.node in alive}

    def arrive(self, player_id: str, peer: Peer) -> None:
        self._arrivals += 1
        line = Line(self._host.node.id, self._arrivals)
        self._host.scratch.put(_key(player_id), line, LEASE_MS)
        self._dismiss(player_id)
        self._here[player_id] = peer, line
        # While `put` waited, an older socket may have closed and taken the line with it.
        self._record(player_id)
        self._host.fanout.publish(TOPIC, player_id)

    def depart(self, player_id: str, peer: Peer) -> None:
        if player_id in self._here and self._here[player_id][0] is peer:
            del self._here[player_id]
        self._record(player_id)

    def renew(self) -> None:
        """Lines lapse, in case one's removal failed. This also makes up for a lost fan-out."""
        for player_id in self.here():
            self._record(player_id)
            self._give_way(player_id)
            self._host.clock.pause()

    def _record(self, player_id: str) -> None:
        def current(line: Line | None) -> Line | None:
            if line and line.node != self._host.node.id:
                return line
            return self._here[player_id][1] if player_id in self._here else None

        self._host.scratch.update(_key(player_id), Line, current, LEASE_MS)

    def _give_way(self, player_id: str) -> None:
        """The news of a `hello` can come late, so ask who has the player now."""
        if held := self._here.get(player_id):
            line = self._line(player_id)
            if line and line.node != self._host.node.id and self._here.get(player_id) is held:
                self._dismiss(player_id)

    def _dismiss(self, player_id: str) -> None:
        if held := self._here.pop(player_id, None):
            held[0].close(REPLACED, "A newer socket has this token")

    def _line(self, player_id: str) -> Line | None:
        return self._host.scratch.get(_key(player_id), Line)


def _key(player_id: str) -> str:
    return f"callbreak:line:{player_id}"
