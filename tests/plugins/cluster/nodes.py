"""Several nodes behind a balancer that sends each request and socket to the next."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

import redis

from oyunhane.kernel import Unavailable
from oyunhane.kernel.testing.clock import FakeClock
from oyunhane.kernel.testing.people import Server
from tests.support.cluster import SharedWorld
from tests.support.live import LiveServer
from tests.support.world import settings

UPDATE = "TABLE_GAME_UPDATE"


def versions(person):
    return [update["view"]["summary"]["version"] for update in person.socket.events(UPDATE)]


def move_to(node, person, room):
    """From now on this person uses one node, for a new socket too."""
    person.server = node
    person.come_back(room)


def enter(node, room, **fields):
    """A new member, who uses one node only."""
    person = room.member(**fields)
    move_to(node, person, room)
    return person


def at_once(*works):
    with ThreadPoolExecutor(len(works)) as pool:
        return list(pool.map(lambda work: work(), works))


class Balancer(Server):
    def __init__(self):
        self.nodes = []
        self._requests, self._sockets = count(), count()

    def request(self, *arguments):
        return self.nodes[next(self._requests) % len(self.nodes)].request(*arguments)

    def connect(self, *arguments):
        return self.nodes[next(self._sockets) % len(self.nodes)].connect(*arguments)

    def lose(self, node):
        self.nodes.remove(node)
        node.kill()

    def kill(self):
        while self.nodes:
            self.lose(self.nodes[0])


class LiveCluster(Balancer):
    """Real gunicorn nodes."""

    def __init__(self, store, folder):
        super().__init__()
        self.store = store
        self._folder = folder

    def start(self, *configs):
        """A node for each config, all at the same moment."""
        started = {}

        def starter(number, config):
            def start():
                merged = settings(config, self.store.config)
                started[number] = LiveServer(self._folder / f"node{number}", merged)

            return start

        try:
            at_once(*(starter(*each) for each in enumerate(configs)))
        finally:
            self.nodes += [started[number] for number in sorted(started)]
        return self


class FakeCluster(Balancer):
    """Worlds on one fake clock. Each hears the others at once, unless it is among the `deaf`."""

    def __init__(self, store, folder):
        super().__init__()
        self.store = store
        self.clock = FakeClock()
        self.deaf = set()
        self._folder = folder
        self._seeds = count(1)
        self._busy = False
        self._disconnected = set()

    def add(self, config=None):
        seed, clock = next(self._seeds), NodeClock(self)
        node = SharedWorld(self.store, self._folder / f"node{seed}", config, seed=seed, clock=clock)
        self.nodes.append(node)
        return node

    def advance(self, seconds=0):
        if self._busy:
            return
        self._busy = True
        try:
            for step in [*[1] * int(seconds), seconds % 1]:
                self.clock.advance(step)
                for node in self.nodes:
                    if node not in self.deaf:
                        self._receive(node)
                self.clock.advance()
        finally:
            self._busy = False

    @contextmanager
    def paused(self):
        """No timer runs and no node hears another, unless the test moves `clock` itself."""
        self._busy = True
        try:
            yield
        finally:
            self._busy = False

    def _receive(self, node):
        """One turn of what the listener of a real node does."""
        try:
            if node in self._disconnected:
                node.storage.fanout.connect()
                self._disconnected.remove(node)
            node.storage.fanout.catch_up()
        except (redis.RedisError, Unavailable):
            self._disconnected.add(node)


class NodeClock:
    """One node's use of the cluster's clock, so that its timers die with it."""

    def __init__(self, cluster):
        self._clock = cluster.clock
        self._life = object()
        self.advance = cluster.advance

    def __getattr__(self, name):
        return getattr(self._clock, name)

    def call_at(self, at, work):
        life = self._life
        return self._clock.call_at(at, lambda: life is self._life and work())

    def cancel_all(self):
        self._life = object()
