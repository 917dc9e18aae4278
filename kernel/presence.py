"""Who is online, on any node: accounts on the gateway, and whomever a plugin's own socket adds."""

from collections.abc import Iterable

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.hooks import Hooks
from oyunhane.kernel.store.node import Node
from oyunhane.kernel.store.protocols import Scratch
from oyunhane.kernel.store.watermark import Watermark

KEY = "presence:"

Nodes = tuple[str, ...]


class Presence:
    """Scratch has the nodes that each ID is connected to, and a lost node counts for nothing.

    Open sockets are the truth, so a node writes its own again if scratch may have lost them.
    """

    def __init__(self, scratch: Scratch, node: Node, hooks: Hooks, clock: Clock) -> None:
        self._scratch = scratch
        self._node = node
        self._hook = hooks.hook
        self._clock = clock
        self._here: set[str] = set()
        self._unwritten: set[str] = set()
        self._watermark = Watermark(scratch, f"watermark:presence:{node.id}")

    def is_here(self, id_: str) -> bool:
        return id_ in self._here

    def is_online(self, id_: str) -> bool:
        return bool(self.online([id_]))

    def online(self, ids: Iterable[str]) -> set[str]:
        """Those of these IDs that have a socket to any node."""
        return {id_ for id_ in ids if id_ in self._here or self._elsewhere(self._stored(id_))}

    def newest_node(self, id_: str) -> str | None:
        """The node on which it was last noted as connected, among the live ones that have it."""
        alive = self._node.alive()
        return next((node for node in reversed(self._stored(id_)) if node in alive), None)

    def note(self, id_: str, connected: bool) -> None:
        """Say whether an ID has a socket to this node. Accounts' IDs are the gateway's to note."""
        was_here = id_ in self._here
        if not (connected or was_here):
            return
        (self._here.add if connected else self._here.discard)(id_)
        nodes = self._write(id_, as_newest=True)
        self._watermark.advance()
        if connected != was_here and not self._elsewhere(nodes):
            self._hook.presence_changed(id_=id_, online=connected)

    def repair(self) -> None:
        """Runs each second."""
        for id_ in list(self._unwritten):
            self._write(id_)
        self._watermark.repair(self._rebuild)

    def prune(self) -> None:
        """Forget the sockets of nodes that are gone."""

        def still_alive(nodes: Nodes | None) -> Nodes | None:
            return tuple(each for each in nodes or () if each in self._node.alive()) or None

        for key in self._scratch.keys(KEY):
            self._scratch.update(key, Nodes, still_alive)
            self._clock.pause()

    def _rebuild(self) -> None:
        stored = {key.removeprefix(KEY) for key in self._scratch.keys(KEY)}
        mended = []
        for id_ in sorted(stored | self._here):
            if id_ in self._here or self._node.id in self._stored(id_):
                self._write(id_, as_newest=True)
                mended.append(id_)
            self._clock.pause()
        self._hook.presence_repaired(ids=mended)

    def _stored(self, id_: str) -> Nodes:
        return self._scratch.get(KEY + id_, Nodes) or ()

    def _elsewhere(self, nodes: Nodes) -> bool:
        others = set(nodes) - {self._node.id}
        return bool(others) and not others.isdisjoint(self._node.alive())

    def _write(self, id_: str, *, as_newest: bool = False) -> Nodes:
        own = self._node.id

        def changed(nodes: Nodes | None) -> Nodes | None:
            if id_ in self._here and own in (nodes or ()) and not as_newest:
                return nodes
            others = tuple(each for each in nodes or () if each != own)
            return (*others, own) if id_ in self._here else others or None

        self._unwritten.add(id_)
        nodes = self._scratch.update(KEY + id_, Nodes, changed)[1]
        self._unwritten.discard(id_)
        return nodes or ()
