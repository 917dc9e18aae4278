"""Clients of the public API. They work alike with a `World` and a `LiveServer`."""

import json
from dataclasses import dataclass
from itertools import count

ADMIN_KEY = "the-admin-key"


@dataclass
class Response:
    status: int
    headers: dict  # by lower-case name
    body: bytes

    @property
    def json(self):
        return json.loads(self.body) if self.body else None

    @property
    def refusal(self):
        """The status and code, and the reason if there is one."""
        body = self.json if self.status >= 400 else {}
        return (self.status, *(body[key] for key in ("code", "reason") if key in body))

    @property
    def fault(self):
        """The path that an INVALID_FORM_BODY names."""
        assert self.refusal == (400, "INVALID_FORM_BODY"), self.body
        return self.json["errors"][0]["path"]

    def ok(self, *statuses):
        assert self.status in (statuses or (200, 201, 204)), (self.status, self.body)
        return self.json


class Caller:
    """`heard` keeps the bytes of every reply."""

    def __init__(self, server, credential=None):
        self.server = server
        self.credential = credential
        self.heard = []

    def call(self, method, path, body=None, headers=None):
        """`path` goes after /v1. A body of bytes is sent as it is."""
        sent = {"Authorization": self.credential} if self.credential else {}
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        response = self.server.request(method, f"/v1{path}", data, sent | (headers or {}))
        self.heard.append(response.body)
        return response

    def get(self, path, headers=None):
        return self.call("GET", path, None, headers)

    def post(self, path, body=None):
        return self.call("POST", path, body)

    def put(self, path, body=None):
        return self.call("PUT", path, body)

    def patch(self, path, body):
        return self.call("PATCH", path, body)

    def delete(self, path):
        return self.call("DELETE", path)


class Socket:
    """What both kinds of socket share. `frames` holds those that no test has taken yet."""

    def __init__(self):
        self.heard = []
        self.frames = []
        self.close_code = None

    def _hear(self, data):
        self.heard.append(data)
        self.frames.append(json.loads(data))

    def send(self, message):
        """A string or bytes go as they are: as a text frame, and as a binary one."""
        self._send(message if isinstance(message, str | bytes) else json.dumps(message))

    def take(self, **fields):
        """The oldest frame with these fields, waiting for it where there is a real network."""
        while True:
            for frame in self.frames:
                if fields.items() <= frame.items():
                    self.frames.remove(frame)
                    return frame
            assert self._wait(), f"no {fields} in {self.frames}; close code {self.close_code}"

    def closed(self):
        """The code with which the server closed, waiting for it where there is a real network."""
        while self._wait():
            pass
        return self.close_code

    def event(self, name):
        return self.take(t=name)["d"]

    def events(self, name):
        """Take all the dispatches of this name that have arrived."""
        found = [frame["d"] for frame in self.frames if frame.get("t") == name]
        self.frames = [frame for frame in self.frames if frame.get("t") != name]
        return found


class Person(Caller):
    def __init__(self, server, name, **fields):
        account = Caller(server).post("/auth/register", {"username": name, **fields}).ok()
        super().__init__(server, account["token"])
        self.id = account["user_id"]
        self.sockets = []
        self.connection = None

    @property
    def socket(self):
        return self.sockets[-1]

    def connect(self):
        """Open another gateway socket, and return READY."""
        self.sockets.append(self.server.connect("/gateway?v=1&encoding=json"))
        self.socket.take(op=10)
        self.socket.send({"op": 2, "d": {"token": self.credential}})
        return self.socket.event("READY")

    def ask_voice(self, room, **fields):
        place = (
            {"guild_id": room.guild, "channel_id": room.channel} if room else {"channel_id": None}
        )
        self.socket.send({"op": 4, "d": {**place, **fields}})

    def join_voice(self, room, **fields):
        self.ask_voice(room, **fields)
        self.connection = self.socket.event("VOICE_SERVER_UPDATE")["connection_id"]

    def leave_voice(self):
        self.ask_voice(None)

    def come_back(self, room):
        self.connect()
        self.join_voice(room)


class Room:
    """A voice channel, with its guild's owner in it. With `beside`, another of the same guild."""

    def __init__(self, server, beside=None, **channel):
        self.server = server
        self._names = (f"player{number}" for number in count(1))
        self.owner = owner = beside.owner if beside else Person(server, "owner")
        self.guild = beside.guild if beside else owner.post("/guilds", {"name": "Kahve"}).ok()["id"]
        channels = f"/guilds/{self.guild}/channels"
        if beside or channel:
            self.channel = owner.post(channels, {"name": "Oda", "type": 2, **channel}).ok()["id"]
        else:
            self.channel = owner.get(channels).ok()[0]["id"]
        self.path = f"/channels/{self.channel}"
        self.invite = owner.post(f"{self.path}/invites").ok()["code"]
        if not beside:
            owner.come_back(self)

    def member(self, name=None, **fields):
        """A new member, not yet on the gateway."""
        return Person(self.server, name or next(self._names), invite_code=self.invite, **fields)

    def enter(self, name=None, **fields):
        """A new member, in voice here."""
        person = self.member(name, **fields)
        person.come_back(self)
        return person

    def table(self, slot="T01"):
        return Table(self, slot)

    def play(self, game, people=None, slot="T01", **options):
        """A running game, by default among new members."""
        games = self.owner.get("/table-games/games").ok()["games"]
        positions = next(each["positions"] for each in games if each["game"] == game)
        first, *others = people or [self.enter() for _ in positions]
        table = self.table(slot)
        table.open(first, game, **options).ok(201)
        for position, person in zip(positions[1:], others, strict=True):
            table.join(person, position).ok(200)
        return table

    def give_role(self, person, permissions, **fields):
        roles = f"/guilds/{self.guild}/roles"
        role = self.owner.post(roles, {"permissions": str(permissions), **fields}).ok()["id"]
        self.owner.put(f"/guilds/{self.guild}/members/{person.id}/roles/{role}").ok()
        return role


class Table:
    """A slot of a room. `players` has those who were seated through it, by position."""

    def __init__(self, room, slot):
        self.room = room
        self.slot = slot
        self.path = f"{room.path}/table-games/{slot}"
        self.players = {}

    def open(self, person, game="chess", speed="normal", **fields):
        body = {"game": game, "speed": speed, "connection_id": person.connection, **fields}
        return self._seated(person, person.post(self.path, body))

    def join(self, person, position):
        body = {"position": position, "connection_id": person.connection}
        return self._seated(person, person.put(f"{self.path}/players/@me", body))

    def leave(self, person):
        return person.delete(f"{self.path}/players/@me")

    def watch(self, person):
        return person.put(f"{self.path}/spectators/@me", {"connection_id": person.connection})

    def view(self, person=None):
        person = person or next(iter(self.players.values()))
        return person.get(f"{self.path}?connection_id={person.connection}").ok()

    def summary(self, person=None):
        return self.view(person)["summary"]

    def result(self, person=None):
        return self.summary(person)["result"]

    def legal(self, person):
        return person.get(f"{self.path}/actions").ok()

    def act(self, person, action, version=None):
        version = self.summary(person)["version"] if version is None else version
        return person.post(f"{self.path}/actions", {"version": version, "action": action})

    def mover(self):
        """A player who has a legal action."""
        return next(person for person in self.players.values() if self.legal(person)["actions"])

    def move(self, choose=lambda actions: actions[0]):
        """Have whoever is on turn play a legal action, and return their view."""
        person = self.mover()
        legal = self.legal(person)
        return self.act(person, choose(legal["actions"]), legal["version"]).ok()

    def _seated(self, person, response):
        if response.status in (200, 201):
            self.players[response.json["viewer_position"]] = person
        return response


class Server:
    """What both kinds of server share."""

    @property
    def admin(self):
        return Caller(self, f"Admin {ADMIN_KEY}")

    @property
    def stranger(self):
        return Caller(self)

    def person(self, name="ayse", **fields):
        return Person(self, name, **fields)

    def room(self, **channel):
        return Room(self, **channel)


def settings(*layers):
    """Config data for a test server, with later layers merged over earlier ones."""
    merged = {
        "server": {"admin_key": ADMIN_KEY},
        "features": {"rooms": True, "games": True, "ranked": True},
        "limits": {"scale": 1000},
        "plugins": {"enabled": ["okey", "chess"]},
    }
    for layer in layers:
        for section, values in layer.items():
            merged[section] = {**merged.get(section, {}), **values}
    return merged
