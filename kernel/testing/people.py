"""Accounts, rooms and tables, set up and used through the public API as a client would."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from oyunhane.kernel.testing.clients import Caller, Headers, Response, Socket, Transport

ADMIN_KEY = "the-admin-key-of-tests"


class Person(Caller):
    """A new account. `connection` is the ID of its latest voice connection."""

    def __init__(self, server: Transport, name: str, **fields: Any) -> None:
        account = Caller(server).post("/auth/register", {"username": name, **fields}).ok()
        super().__init__(server, account["token"])
        self.id: str = account["user_id"]
        self.sockets: list[Socket] = []
        self.connection: str | None = None

    @property
    def socket(self) -> Socket:
        return self.sockets[-1]

    def connect(self, **identify: Any) -> Any:
        """Open another gateway socket, and return READY."""
        self.sockets.append(self.server.connect("/gateway?v=1&encoding=json"))
        self.socket.take(op=10)
        self.socket.send({"op": 2, "d": {"token": self.credential, **identify}})
        return self.socket.event("READY")

    def ask_voice(self, room: "Room | None", **fields: Any) -> None:
        ids = {"guild_id": room.guild, "channel_id": room.channel} if room else {"channel_id": None}
        self.socket.send({"op": 4, "d": {**ids, **fields}})

    def join_voice(self, room: "Room", **fields: Any) -> None:
        self.ask_voice(room, **fields)
        self.connection = self.socket.event("VOICE_SERVER_UPDATE")["connection_id"]

    def leave_voice(self) -> None:
        self.ask_voice(None)

    def come_back(self, room: "Room") -> None:
        """Connect on a new socket, and join the room's voice."""
        self.connect()
        self.join_voice(room)


class Room:
    """A voice channel, with its guild's owner in it. With `beside`, another of the same guild."""

    def __init__(self, server: Transport, beside: "Room | None" = None, **channel: Any) -> None:
        self.server = server
        self._names = (f"player{number}" for number in count(1))
        self.owner: Person = beside.owner if beside else Person(server, "owner")
        owner = self.owner
        self.guild: str = (
            beside.guild if beside else owner.post("/guilds", {"name": "Kahve"}).ok()["id"]
        )
        channels = f"/guilds/{self.guild}/channels"
        if beside or channel:
            self.channel = owner.post(channels, {"name": "Oda", "type": 2, **channel}).ok()["id"]
        else:
            self.channel = owner.get(channels).ok()[0]["id"]
        self.path = f"/channels/{self.channel}"
        self.invite = owner.post(f"{self.path}/invites").ok()["code"]
        if not beside:
            owner.come_back(self)

    def member(self, name: str | None = None, **fields: Any) -> Person:
        """A new member, not yet on the gateway."""
        return Person(self.server, name or next(self._names), invite_code=self.invite, **fields)

    def enter(self, name: str | None = None, **fields: Any) -> Person:
        """A new member, in voice here."""
        person = self.member(name, **fields)
        person.come_back(self)
        return person

    def table(self, slot: str = "T01") -> "Table":
        return Table(self, slot)

    def play(
        self, game: str, people: Sequence[Person] | None = None, slot: str = "T01", **fields: Any
    ) -> "Table":
        """A running game, by default among new members. `fields` go into the opening request."""
        games = self.owner.get("/table-games/games").ok()["games"]
        listed = next(each for each in games if each["game"] == game)
        positions = sorted(listed["positions"][: fields.get("players") or min(listed["players"])])
        first, *others = people or [self.enter() for _ in positions]
        table = self.table(slot)
        table.open(first, game, **fields).ok(201)
        for position, person in zip(positions[1:], others, strict=True):
            table.join(person, position).ok(200)
        return table

    def give_role(self, person: Person, permissions: int, **fields: Any) -> Any:
        roles = f"/guilds/{self.guild}/roles"
        role = self.owner.post(roles, {"permissions": str(permissions), **fields}).ok()["id"]
        self.owner.put(f"/guilds/{self.guild}/members/{person.id}/roles/{role}").ok()
        return role


class Table:
    """A slot of a room. `players` has those who were seated through it, by position."""

    def __init__(self, room: Room, slot: str) -> None:
        self.room = room
        self.slot = slot
        self.path = f"{room.path}/table-games/{slot}"
        self.players: dict[int, Person] = {}

    def open(
        self, person: Person, game: str | None = None, speed: str = "normal", **fields: Any
    ) -> Response:
        """By default, a table of the enabled game with the fewest positions."""
        body = {"speed": speed, "connection_id": person.connection, **fields}
        return self._seated(
            person, person.post(self.path, {"game": game or self._smallest(), **body})
        )

    def join(self, person: Person, position: int) -> Response:
        body = {"position": position, "connection_id": person.connection}
        return self._seated(person, person.put(f"{self.path}/players/@me", body))

    def leave(self, person: Person) -> Response:
        return person.delete(f"{self.path}/players/@me")

    def watch(self, person: Person) -> Response:
        return person.put(f"{self.path}/spectators/@me", {"connection_id": person.connection})

    def view(self, person: Person | None = None) -> Any:
        person = person or next(iter(self.players.values()))
        return person.get(f"{self.path}?connection_id={person.connection}").ok()

    def summary(self, person: Person | None = None) -> Any:
        return self.view(person)["summary"]

    def result(self, person: Person | None = None) -> Any:
        return self.summary(person)["result"]

    def legal(self, person: Person) -> Any:
        return person.get(f"{self.path}/actions").ok()

    def act(self, person: Person, action: Any, version: int | None = None) -> Response:
        version = self.summary(person)["version"] if version is None else version
        return person.post(f"{self.path}/actions", {"version": version, "action": action})

    def mover(self) -> Person:
        """A player who has a legal action."""
        return next(person for person in self.players.values() if self.legal(person)["actions"])

    def move(self, choose: Callable[[list[Any]], Any] = lambda actions: actions[0]) -> Any:
        """Have whoever is on turn play a legal action, and return their view."""
        person = self.mover()
        legal = self.legal(person)
        return self.act(person, choose(legal["actions"]), legal["version"]).ok()

    def _smallest(self) -> Any:
        games = self.room.owner.get("/table-games/games").ok()["games"]
        return min(games, key=lambda game: len(game["positions"]))["game"]

    def _seated(self, person: Person, response: Response) -> Response:
        if response.status in (200, 201):
            self.players[response.json["viewer_position"]] = person
        return response


class Server(ABC):
    """Anything that answers requests and sockets, and has `ADMIN_KEY` as its admin key."""

    @abstractmethod
    def request(
        self, method: str, path: str, body: bytes | None = None, headers: Headers | None = None
    ) -> Response: ...

    @abstractmethod
    def connect(self, path: str, headers: Headers | None = None) -> Socket: ...

    @property
    def admin(self) -> Caller:
        return Caller(self, f"Admin {ADMIN_KEY}")

    @property
    def stranger(self) -> Caller:
        return Caller(self)

    def person(self, name: str = "ayse", **fields: Any) -> Person:
        return Person(self, name, **fields)

    def room(self, **channel: Any) -> Room:
        return Room(self, **channel)
