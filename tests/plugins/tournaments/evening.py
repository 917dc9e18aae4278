"""An organiser and the people of one tournament, who use the public API."""

from oyunhane.kernel.testing.people import Table
from tests.plugins.lobby.club import Hall

GAMES = ["okey", "okey101", "chess"]
CONFIG = {"plugins": {"enabled": [*GAMES, "admin", "ranking"], "tournaments": {}}}
CHESS = {"game": "chess", "speed": "slow"}
OKEY = {"game": "okey", "speed": "slow"}
PAIRS = {"game": "okey101", "speed": "slow", "options": {"partners": True}}
CALL = "TOURNAMENT_CALL"


def make(room, **body):
    usual = {"name": "Cuma", "format": "knockout", "table": CHESS, "guild_id": room.guild}
    return room.owner.post("/tournaments", usual | body)


class Evening:
    """`people` have entered, and each has a socket."""

    def __init__(self, room, people=0, id_=None, **body):
        self.room, self.organiser, self.people = room, room.owner, {}
        self.id = id_ or make(room, **body).ok(201)["id"]
        self.path = f"/tournaments/{self.id}"
        for _ in range(people):
            self.enter()

    def enter(self, person=None, **body):
        person = person or self.room.member()
        if not person.sockets:
            person.connect()
        person.put(f"{self.path}/entrants/@me", body or None).ok(204)
        self.people[person.id] = person
        return person

    def start(self):
        self.organiser.post(f"{self.path}/start").ok()
        return self

    def read(self):
        return self.organiser.get(self.path).ok()

    def unfinished(self):
        return [each for each in self.read()["pairings"] if each["status"] != "finished"]

    def players(self, pairing):
        return [self.people[user_id] for user_id in pairing["user_ids"]]

    def points(self):
        return {each["user_ids"][0]: each["points"] for each in self.read()["standings"]}

    def sit(self, *people):
        """Each answers their latest call. Returns the table."""
        players = {}
        for person in people:
            call = (person.socket.events(CALL) or [person.socket.event(CALL)])[-1]
            table = self.answer(person, call)
            players |= table.players
        table.players = players
        return table

    def answer(self, person, call, sit=True):
        person.join_voice(hall := Hall(**call))
        table = Table(hall, call["slot"])
        if sit:
            table.join(person, call["position"]).ok()
        return table

    def play(self, pairing):
        """The last of its players resigns."""
        players = self.players(pairing)
        self.sit(*players).act(players[-1], {"type": "resign"}).ok()

    def play_round(self):
        for pairing in self.unfinished():
            self.play(pairing)

    def set_result(self, pairing, *places):
        body = {"places": dict(zip(pairing["user_ids"], places, strict=True)), "reason": "Agreed"}
        return self.organiser.put(f"{self.path}/pairings/{pairing['id']}/result", body)
