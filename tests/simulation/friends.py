"""Random friendships and challenges, and what they promise."""

from tests.simulation.promises import require

ENTRIES = "SELECT user_id, other_id, state FROM friends_entries"
ANSWERS = {"friend": "friend", "incoming": "outgoing"}


class Friends:
    def __init__(self, referee, rng, people, blocks):
        self.referee, self.rng = referee, rng
        self._people, self._blocks = people, blocks

    def befriend(self):
        person, other = self._pair()
        return person.put(f"/users/@me/friends/{other.id}")

    def unfriend(self):
        person, other = self._pair()
        return person.delete(f"/users/@me/friends/{other.id}")

    def challenge(self):
        person, other = self._pair()
        body = {"user_ids": [other.id], "table": {"game": "chess", "speed": "fast"}}
        is_blocked = self._blocks.holds(other.id, person.id)
        if (response := person.post("/challenges", body)).status == 201:
            require(not is_blocked, "a block is kept", person.id, other.id)
            self.referee.counts["challenges"] += 1
        return response

    def check_stored(self):
        states = {(a, b): state for a, b, state in self.referee.sql.execute(ENTRIES).fetchall()}
        for (a, b), state in states.items():
            is_answered = state == "outgoing" or states.get((b, a)) == ANSWERS[state]
            require(is_answered, "a friendship has two sides", a, b, state)

    def _pair(self):
        """From a small circle, so that requests are often answered."""
        return self.rng.sample(self._people[:6], 2)
