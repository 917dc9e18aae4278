"""Random use of the lobby's queue, and what the queue promises."""

from collections import defaultdict
from itertools import permutations

from tests.simulation.promises import require

TWICE = "nobody is matched twice"
ASKED = "a match is what was asked for"
WISHES = [
    {"game": "chess", "speed": "fast"},
    {"game": "chess", "speed": "fast"},
    {"game": "dama", "speed": "fast", "ranked": True},
    {"game": "dama", "speed": "fast", "ranked": True},
    {"game": "tavla", "speed": "fast", "options": {"points": 2}, "bots_after": 3},
    {"game": "okey", "speed": "fast", "casual": True, "bots_after": 8},
]


class QuickMatch:
    def __init__(self, world, referee, rng, people, blocks):
        self.world, self.referee, self.rng = world, referee, rng
        self.invited = {}  # by person: the MATCH_FOUND that they have not yet answered
        self._people, self._blocks = people, blocks
        self._asked = defaultdict(set)  # by account: the games that it may be waiting for
        self._answers = defaultdict(list)  # by account, in this step: what it now surely waits for
        self._lobbies = {}  # by account: the table of its latest match

    def queue(self):
        """Mostly someone who is free to, and now and then someone who is not."""
        free = [person for person in self._people if not self.referee.table_of(person.id)]
        person = self.rng.choice(free if free and self.rng.random() < 0.9 else self._people)
        wish = self.rng.choice(WISHES)
        self._asked[person.id].add(wish["game"])
        return self._note(person, person.put("/lobby/queue", wish), {wish["game"]})

    def leave_queue(self):
        person = self.rng.choice(self._people)
        return self._note(person, person.delete("/lobby/queue"), set())

    def hear(self, person, found):
        key = "voice", f"{found['guild_id']}/{found['channel_id']}/{found['slot']}"
        require(key in self.referee.tables, ASKED, "no such table", found)
        table = self.referee.tables[key].table
        reserved = table.terms.reserved or {}
        require(reserved.get(found["position"]) == person.id, ASKED, person.id, found, reserved)
        require(table.kind in self._asked[person.id], ASKED, person.id, table.kind)
        lobbies = {
            each.id
            for each in self.referee.open_tables("voice")
            if each.status == "lobby" and (person.id in each.awaited or each.player(person.id))
        }
        require(self._lobbies.get(person.id) not in lobbies - {table.id}, TWICE, person.id, found)
        for pair in permutations(reserved.values(), 2):
            require(not self._blocks.holds(*pair), "a block is kept", pair, found)
        self._lobbies[person.id], self.invited[person] = table.id, found
        self.referee.counts["people matched"] += 1

    def end_step(self):
        """Of two requests in one step, nobody can say which came last."""
        while self._answers:
            user_id, (games, *others) = self._answers.popitem()
            if games is not None and not others:
                self._asked[user_id] = games

    def check_empty(self):
        for name in ("lobby_entries", "lobby_matches"):
            left = self.referee.sql.execute(f"SELECT * FROM {name}").fetchall()
            require(not left, "the queue empties", name, left)

    def _note(self, person, response, games):
        self._answers[person.id].append(games if response.status == 204 else None)
        return response
