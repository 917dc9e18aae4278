"""Which accounts have a gateway socket, on any node."""

from collections.abc import Collection

from oyunhane.kernel import Host, Watermark

KEY = "lobby:sockets:"

Nodes = frozenset[str]


class Sockets:
    """Scratch has the nodes that each account is connected to. A lost node counts for nothing."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._here: set[str] = set()
        self._watermark = Watermark(host.scratch, f"lobby:watermark:{host.node.id}")

    def is_online(self, user_id: str) -> bool:
        return self._host.has_socket(user_id) or self._is_elsewhere(user_id)

    def update(self, user_id: str) -> bool:
        """Note whether an account has a socket here. True if it had none anywhere, or has none."""
        connected = self._host.has_socket(user_id)
        if connected == (user_id in self._here):
            return False
        (self._here.add if connected else self._here.discard)(user_id)
        nodes = self._write(user_id)
        self._watermark.advance()
        return not self._others_alive(nodes)

    def repair(self) -> None:
        def write_all() -> None:
            for user_id in list(self._here):
                self._write(user_id)
                self._host.clock.pause()

        self._watermark.repair(write_all)

    def prune(self) -> None:
        """Forget the sockets of nodes that are gone."""
        host = self._host

        def still_alive(nodes: Nodes | None) -> Nodes | None:
            return (nodes or Nodes()).intersection(host.node.alive()) or None

        for key in host.scratch.keys(KEY):
            host.scratch.update(key, Nodes, still_alive)
            host.clock.pause()

    def _is_elsewhere(self, user_id: str) -> bool:
        return self._others_alive(self._host.scratch.get(KEY + user_id, Nodes) or ())

    def _others_alive(self, nodes: Collection[str]) -> bool:
        others = set(nodes) - {self._host.node.id}
        return bool(others) and not others.isdisjoint(self._host.node.alive())

    def _write(self, user_id: str) -> Nodes:
        own = {self._host.node.id}

        def changed(nodes: Nodes | None) -> Nodes | None:
            nodes = nodes or Nodes()
            return (nodes | own if user_id in self._here else nodes - own) or None

        return self._host.scratch.update(KEY + user_id, Nodes, changed)[1] or Nodes()
