"""Random tournaments amid restarts and a failing disk, and what a tournament promises."""

from collections import Counter, defaultdict

from tests.plugins.lobby.club import Hall
from tests.plugins.tournaments.evening import CALL, CHESS, OKEY, PAIRS, make
from tests.simulation.disk import Disk
from tests.simulation.promises import require

PEOPLE = 10
KINDS = [
    {"format": "knockout", "table": CHESS, "best_of": 2},
    {"format": "knockout", "table": OKEY},
    {"format": "knockout", "table": PAIRS},
    {"format": "round_robin", "table": CHESS, "max_entrants": 5},
    {"format": "swiss", "table": CHESS, "rounds": 2},
    {"format": "rotation", "table": OKEY, "rounds": 3},
    {"format": "arena", "table": CHESS, "minutes": 3},
]
DEEDS = {
    "answer": 40,
    "give_up": 15,
    "wait": 15,
    "enter": 4,
    "withdraw": 1,
    "mend": 6,
    "fail": 4,
    "restart": 1,
}


class Organiser:
    """Runs one tournament after another."""

    def __init__(self, world, rng):
        self.world, self.rng, self.counts = world, rng, Counter()
        self.room = world.room()
        self.people = {p.id: p for p in (self.room.enter() for _ in range(PEOPLE))}
        self.disk = Disk(world, self.counts)
        self._tables = defaultdict(set)  # by call: the tables that were opened for it
        self._calls = {}
        self._begin()

    def step(self):
        [deed] = self.rng.choices(list(DEEDS), list(DEEDS.values()))
        if response := getattr(self, deed)():
            require(response.status != 500, "nothing fails", response.body)
        self._check()
        if self.seen["status"] == "finished":
            self.counts["tournaments finished"] += 1
            self._begin()

    def go_home(self):
        """With nobody answering, it must still end, once the organiser frees what is stuck."""
        self.disk.fails_commit = self.disk.fails_write = False
        for person in self.people.values():
            person.socket.drop()
        for _ in range(60):
            self.world.advance(20)
            self._check()
            if self.seen["status"] == "finished":
                return
            for pairing in (each for each in self.seen["pairings"] if each.get("stuck")):
                self.room.owner.post(f"{self.path}/pairings/{pairing['id']}/replay")
        require(False, "each tournament ends", self.seen)

    def answer(self):
        if self._calls:
            person = self.people[self.rng.choice(list(self._calls))]
            call = self._calls.pop(person.id)
            person.ask_voice(hall := Hall(**call))
            for voice in person.socket.events("VOICE_SERVER_UPDATE")[-1:]:
                person.connection = voice["connection_id"]
                return hall.table(call["slot"]).join(person, call["position"])
        return None

    def give_up(self):
        if playing := [each for each in self.seen["pairings"] if each["status"] == "playing"]:
            pairing = self.rng.choice(playing)
            path = f"/channels/{pairing.get('channel_id')}/table-games/{pairing.get('slot')}"
            return self.people[self.rng.choice(pairing["user_ids"])].delete(f"{path}/players/@me")
        return None

    def wait(self):
        self.world.advance(self.rng.uniform(0, 6))

    def enter(self):
        return self._anyone().put(f"{self.path}/entrants/@me")

    def withdraw(self):
        return self._anyone().delete(f"{self.path}/entrants/@me")

    def mend(self):
        owner, rng = self.room.owner, self.rng
        entrant = f"{self.path}/entrants/{self._anyone().id}"
        deeds = [
            lambda: owner.put(entrant),
            lambda: owner.put(f"{entrant}/substitute", {"reserve_id": self._anyone().id}),
        ]
        if self.seen["pairings"]:
            pairing = rng.choice(self.seen["pairings"])
            path = f"{self.path}/pairings/{pairing['id']}"
            places = {user_id: rng.randint(1, 3) for user_id in pairing["user_ids"]}
            deeds.append(lambda: owner.post(f"{path}/replay"))
            deeds.append(
                lambda: owner.put(f"{path}/result", {"places": places, "reason": "Agreed"})
            )
        return rng.choice(deeds)()

    def fail(self):
        setattr(self.disk, self.rng.choice(["fails_commit", "fails_write"]), True)

    def restart(self):
        self.world.restart(down=self.rng.choice([0.01, 2, 45, 4000]))
        self.disk.attach()
        self.counts["restarts"] += 1
        for person in self.people.values():
            for call in person.connect().get("tournaments", {}).get("calls", []):
                self._calls[person.id] = call

    def _anyone(self):
        return self.rng.choice(list(self.people.values()))

    def _begin(self):
        self.disk.fails_commit = self.disk.fails_write = False
        body = {"call_seconds": 20, "break_seconds": 2, **self.rng.choice(KINDS)}
        self.path = f"/tournaments/{make(self.room, **body).ok()['id']}"
        for person in self.rng.sample(list(self.people.values()), self.rng.randint(4, PEOPLE)):
            person.put(f"{self.path}/entrants/@me")
        self.seen = self.room.owner.post(f"{self.path}/start").ok()

    def _check(self):
        for person in self.people.values():
            for call in person.socket.events(CALL):
                self._calls[person.id] = call
                if table := self.world.host.voice.table_at(call["channel_id"], call["slot"]):
                    opened = self._tables[table.labels["tournament"], table.labels["call"]]
                    opened.add(table.id)
                    require(len(opened) == 1, "each table opens once", table.labels)
            person.socket.frames.clear()
        if (response := self.room.owner.get(self.path)).status != 200:
            return
        self.seen = seen = response.json
        together = [p for p in seen["pairings"] if seen["format"] != "arena" or "slot" in p]
        seats = Counter((p["round"], side["seed"]) for p in together for side in p["sides"])
        require(max(seats.values(), default=1) == 1, "nobody plays twice in a round", seen)
        if seen["format"] != "knockout":
            most = 2 if seen["format"] == "arena" else seen["sides"] * (seen["sides"] - 1) / 2
            scored = [sum(side.get("points", 0) for side in p["sides"]) for p in seen["pairings"]]
            byes = sum(len(p["sides"]) == 1 for p in seen["pairings"]) * (seen["format"] == "swiss")
            total = sum(standing["points"] for standing in seen["standings"])
            is_sound = max(scored, default=0) <= most and total == sum(scored) + byes
            require(is_sound, "each result counts once", seen)
