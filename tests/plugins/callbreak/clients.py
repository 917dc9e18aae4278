"""Clients of the Call Break socket. They work alike with a `World` and a `LiveServer`."""

import json

PATH = "/callbreak/ws"
PASSWORD = "open sesame"


def section(**settings):
    return {"plugins": {"enabled": ["callbreak"], "callbreak": settings}}


class Client:
    """`room`, `state`, `offer` and `watch` are the latest of each that has been read."""

    def __init__(self, server, name="Asha", token=None):
        self.server = server
        self.name = name
        self.token = token
        self.sockets = []
        self.hello()

    @property
    def socket(self):
        return self.sockets[-1]

    def hello(self, server=None):
        """Open a new socket. Returns what came after `welcome`."""
        self.server = server or self.server
        self.sockets.append(self.server.connect(PATH))
        self.socket.send(
            {"t": "hello", "v": 1, "token": self.token, "name": self.name, "avatar": 7}
        )
        welcome = self.socket.take(t="welcome")
        self.token, self.id = welcome["token"], welcome["playerId"]
        return self.news()

    def news(self):
        """Take all that the server has sent so far."""
        self.socket.send({"t": "ping"})
        self.online = self.socket.take(t="pong")["online"]
        frames, self.socket.frames = self.socket.frames, []
        return frames

    def send(self, t, **fields):
        """Send a message that must be accepted, and return what it brought."""
        self.socket.send({"t": t, **fields})
        frames = self.news()
        assert "error" not in kinds(frames), frames
        return frames

    def refused(self, t, **fields):
        """Send a message that must bring an error and nothing else, and return the error's text."""
        self.news()
        self.socket.send({"t": t, **fields})
        frames = self.news()
        assert kinds(frames) == ["error"], frames
        return frames[0]["message"]

    def found(self):
        return self.send("founders", name=self.name, password=PASSWORD)

    def latest(self, t):
        start = b'{"t":"%b"' % t.encode()
        found = (data for data in reversed(self.socket.heard) if data.startswith(start))
        return json.loads(next(found, "null"))

    room = property(lambda self: self.latest("room")["room"])
    state = property(lambda self: self.latest("state"))
    view = property(lambda self: self.state["view"])
    offer = property(lambda self: self.latest("rejoin")["offer"])
    watch = property(lambda self: self.latest("watch")["watch"])

    @property
    def names(self):
        return [seat and seat["name"] for seat in self.room["seats"]]

    def seat(self, number):
        seat = self.room["seats"][number]
        return seat and (seat["kind"], seat["connected"], seat["botControlled"])

    def next_move(self):
        """A legal message, if this client is being waited for."""
        state = self.state
        view = state["view"]
        if view["phase"] == "roundOver":
            return None if state["ready"][view["seat"]] else {"t": "ready"}
        if view["turn"] != view["seat"]:
            return None
        if view["phase"] == "bidding":
            return {"t": "bid", "bid": 2, "seq": state["seq"]}
        return {"t": "play", "card": view["legal"][0], "seq": state["seq"]}


HERE, DROPPED, AWAY = ("human", True, False), ("human", False, False), ("human", False, True)
BOT = ("bot", True, True)
NAMES = ["Asha", "Bina", "Chet", "Dev", "Esha", "Fulmaya"]


def kinds(frames):
    return [frame["t"] for frame in frames]


def people(server, count):
    return [Client(server, name) for name in NAMES[:count]]


def private_room(server, count, start=False):
    host, *others = clients = people(server, count)
    host.send("create")
    for client in others:
        client.send("join", code=host.room["code"])
    if start:
        host.send("start")
    return clients


def founders(server, count):
    clients = people(server, count)
    for client in clients:
        client.found()
    return clients


def mover(clients):
    return next(client for client in clients if client.next_move())


def move(clients):
    """In a world: make the move that one of these clients owes."""
    client = mover(clients)
    client.send(**client.next_move())


def play_until(clients, phase):
    """In a world, where any bots move with no delay."""
    while clients[0].view["phase"] != phase:
        move(clients)
