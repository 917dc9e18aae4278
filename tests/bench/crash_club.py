"""More loads for a server that is killed: friends, tournaments, and games that are being packed."""

from oyunhane.kernel.testing.clients import Caller
from tests.bench.crash_loads import Load
from tests.plugins.tournaments.evening import Evening
from tests.support.live import until

ASKERS = 12
FOOLS_MATE = ("f2f3", "e7e5", "g2g4", "d8h4")


class Friends(Load):
    """People ask one person in turn, who accepts every second request."""

    name = "requests of friends"

    def __init__(self, room):
        self._asked, self._steps = room.member(), []
        for number in range(ASKERS):
            asker = room.member()
            self._steps += [(asker, "incoming"), *[(asker, "friend")] * (number % 2)]

    def step(self):
        asker, state = self._steps[self.acknowledged]
        caller, other = (self._asked, asker) if state == "friend" else (asker, self._asked)
        caller.put(f"/users/@me/friends/{other.id}").ok()
        self.acknowledged += 1
        self.finished = self.acknowledged == len(self._steps)

    def is_whole_on(self, server):
        asked, found = self._asked, _friends(server, self._asked)
        if found not in map(self._after, (self.acknowledged, self.acknowledged + 1)):
            return False
        for asker, _ in self._steps:
            mirror = {"incoming": "outgoing", "friend": "friend"}.get(found.get(asker.id))
            if _friends(server, asker).get(asked.id) != mirror:
                return False
        inbox = Caller(server, asked.credential).get("/users/@me/notifications").ok()
        told = [each["link"].rpartition("/")[2] for each in inbox["notifications"]]
        waiting = [i for i in self._after(self.acknowledged) if found[i] == "incoming"]
        return all(told.count(user_id) == 1 for user_id in waiting)

    def _after(self, steps):
        return {asker.id: state for asker, state in self._steps[:steps]}


class ShortGames(Load):
    """Two people play one fool's mate after another, each of which is then packed."""

    name = "games to be packed"

    def __init__(self, room):
        self._room, self._people, self._ends = room, [room.owner, room.enter()], []

    def step(self):
        table = self._room.play("chess", self._people, speed="slow")
        for move in FOOLS_MATE:
            view = table.act(table.mover(), {"type": "move", "from": move[:2], "to": move[2:]}).ok()
        self._ends.append(view)
        self.acknowledged += 1

    def is_whole_on(self, server):
        reader = Caller(server, self._people[0].credential)
        for end in self._ends:
            replay = reader.get(f"/table-games/replays/{end['game_id']}")
            frames = replay.ok()["frames"] if replay.status == 200 else []
            if [frame["number"] for frame in frames] != [1, 2, 3, 4, 5]:
                return False
            if frames[-1]["game_view"]["fen"] != end["game_view"]["fen"]:
                return False
        return True


class Knockouts(Load):
    """One knockout of two after another, in which the second player resigns."""

    name = "steps of tournaments"
    STAGES = ("entered", "started", "seated", "resigned")

    def __init__(self, room):
        self._room, self._stages, self._steps = room, {}, self._run()

    def step(self):
        evening, stage = next(self._steps)
        self._stages[evening] = self.STAGES.index(stage)
        self.acknowledged += 1

    def is_whole_on(self, server):
        reader = Caller(server, self._room.owner.credential)
        return all(self._holds(reader, evening, stage) for evening, stage in self._stages.items())

    def _holds(self, reader, evening, stage):
        """What follows from a stage is done by a job, so it is waited for."""
        if reader.get(evening.path).status != 200:
            return False

        def once(condition):
            return until(lambda: condition(found := reader.get(evening.path).ok()) and found)

        found = once(lambda found: stage < 1 or found["pairings"])
        if stage >= 2:
            found = once(lambda found: found["pairings"][0]["status"] in ("playing", "finished"))
        if stage == 3:
            found = once(lambda found: found["status"] == "finished")
            if [side["points"] for side in found["pairings"][0]["sides"]] != [1, 0]:
                return False
        return found["entered"] == 2 and len(found["pairings"]) <= 1

    def _run(self):
        while True:
            evening = Evening(self._room, 2, break_seconds=0)
            yield evening, "entered"
            yield evening.start(), "started"
            players = evening.players(until(evening.unfinished)[0])
            table = evening.sit(*players)
            yield evening, "seated"
            table.act(players[-1], {"type": "resign"}).ok()
            yield evening, "resigned"


def _friends(server, person):
    entries = Caller(server, person.credential).get("/users/@me/friends").ok()["friends"]
    return {entry["user"]["id"]: entry["state"] for entry in entries}
