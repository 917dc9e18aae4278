"""Chooses each step: one thing that somebody does, a mishap, or a rush of many at once."""

from functools import partial
from itertools import accumulate

import msgspec

from tests.simulation.disk import Disk
from tests.simulation.friends import Friends
from tests.simulation.guests import Guest
from tests.simulation.inbox import Inbox, read_frame, read_update
from tests.simulation.players import Players
from tests.simulation.promises import require
from tests.simulation.quick_match import QuickMatch
from tests.simulation.talk import Blocks, Talk

GUESTS = 3
BURST_MOVES = 60
RUSH_SECONDS = 0.02
FULL_CHECK_STEPS = 50

# These can happen alone, or in a rush.
DEEDS = {
    "move": 420,
    "stray_move": 30,
    "negotiate": 30,
    "meddle": 8,
    "read_log": 8,
    "look": 8,
    "sit": 110,
    "leave": 6,
    "watch": 25,
    "come_back": 60,
    "disconnect": 8,
    "room_play": 130,
    "room_errand": 25,
    "moderate": 5,
    "flip_switch": 0.5,
    "fail_commit": 5,
    "fail_write": 3,
    "say": 25,
    "say_again": 2,
    "delete_message": 1,
    "block": 3,
    "queue": 12,
    "leave_queue": 2,
    "answer_match": 30,
    "befriend": 0,
    "unfriend": 0,
    "challenge": 0,
}
STEPS = {
    **DEEDS,
    "rush": 40,
    "rush_at_a_deadline": 6,
    "rush_with_a_broken_table": 4,
    "read_history": 6,
    "play_on": 8,
    "take_a_call": 6,
    "wait": 70,
    "wait_long": 2,
    "wait_minutes": 0.3,
    "restart": 1,
}


class Crowd:
    """`weights` replaces some of those in `STEPS`."""

    def __init__(self, world, referee, rng, terms, weights):
        self.world, self.referee, self.rng = world, referee, rng
        self._inbox, self._blocks = Inbox(), Blocks()
        self.players = Players(world, referee, rng, terms, self._inbox, self.listen)
        self.guests = [Guest(world, rng, self._inbox) for _ in range(GUESTS)]
        parts = world, referee, rng, self.players.people, self._blocks
        self.talk, self.quick_match = Talk(*parts), QuickMatch(*parts)
        self.friends = Friends(*parts[1:])
        self.disk = Disk(world, referee.counts)
        weights = STEPS | weights
        self._steps = self._chooser(weights)
        self._deeds = self._chooser({name: weights[name] for name in DEEDS})
        self._checked_at = None

    def step(self):
        self._do(*self._steps())
        self.check()
        if self.referee.counts["steps"] % FULL_CHECK_STEPS == 0:
            self.referee.check_stored()
            self.referee.check_chairs()
            self.referee.check_ratings()
            self.friends.check_stored()
            for person in self.players.people:
                person.heard.clear()

    def listen(self):
        """Judge all that has been committed and sent since the last call."""
        self.referee.read_commits()
        while self._inbox:
            listener, data = self._inbox.popleft()
            if isinstance(listener, Guest):
                listener.hear(data)
                self.referee.check_cards(listener.id, data)
            else:
                self._hear_gateway(listener, data)

    def check(self):
        """As `listen`, once nothing is in flight."""
        self.listen()
        for part in (self.talk, self.quick_match, self._blocks, self.referee):
            part.end_step()
        if self._checked_at != (now := self.world.clock.now()):
            self._checked_at = now
            self.referee.check_deadlines()

    def rush(self):
        """Moves at several tables, perhaps two at one, amid anything else and the timers."""
        self.disk.fails_group = self.rng.random() < 0.1
        deeds = [partial(self._do, deed) for deed in self._deeds(k=self.rng.randint(1, 4))]
        self._interleave(*self._moves(self.rng.randint(0, 5)), *deeds)

    def rush_at_a_deadline(self):
        """A table's timer fires while a move for that table is in flight."""
        now = self.world.clock.now()
        soonest = min((table.due_at for table in self._running()), default=now)
        self.world.advance(min(max(0, soonest - now - 1), 5000) / 1000)
        self.check()
        self._interleave(*self._moves(4))

    def rush_with_a_broken_table(self):
        if running := self._running():
            broken, unavailable = self.rng.choice(running).location, self.players.unavailable
            unavailable.clear()
            self.disk.fails_group = self.rng.random() < 0.3
            with self.disk.breaking(broken):
                self._interleave(*self._moves(5))
            others = {place for place in unavailable if not broken.endswith(place)}
            require(not others, "one table's failure fails no other", broken, others)

    def play_on(self):
        """One table plays fast and well, so that hands and matches reach their ends."""
        chosen = [t.location for t in self.referee.open_tables("voice") if t.terms.options]
        key = "voice", chosen and self.rng.choice(chosen)
        for _ in range(BURST_MOVES if chosen else 0):
            found = self.referee.tables.get(key)
            if not (found and found.table.on_turn) or found.table.paused_at:
                break
            if move := self.players.plan_move(found.table, well=True):
                move()
            else:
                self.world.advance(0.4)
            self.check()

    def answer_match(self):
        if invited := self.quick_match.invited:
            person = self.rng.choice(list(invited))
            self.players.go_to_match(person, invited.pop(person))

    def room_play(self):
        self.rng.choice(self.guests).play()

    def room_errand(self):
        guest, friend = self.rng.sample(self.guests, 2)
        guest.run_errand(friend)

    def wait(self):
        self._wait(self.rng.uniform(0, 1.5))

    def wait_long(self):
        self._wait(self.rng.uniform(10, 45))

    def wait_minutes(self):
        self._wait(self.rng.uniform(280, 320))

    def take_a_call(self):
        """Someone at a running casual table is away for longer than the usual grace."""
        casual = [t for t in self.referee.open_tables("voice") if t.terms.casual and t.play]
        if away := [p for p in self.players.people if any(t.player(p.id) for t in casual)]:
            self.rng.choice(away).socket.drop()
            self._wait(35)

    def fail_commit(self):
        """The next transaction fails, whosever it is."""
        self.disk.fails_commit = True

    def fail_write(self):
        """The next statement that writes fails, in a transaction or not."""
        self.disk.fails_write = True

    def restart(self):
        """A restart takes some time, or the new server would make the old one's last ID again."""
        self.world.restart(down=self.rng.choice([0.01, 2, 45, 4000]))
        self.disk.attach()
        self.referee.counts["restarts"] += 1
        self.check()
        self.referee.check_stored()
        self.talk.check_stored()

    def go_home(self):
        """With everyone gone, each table must end, the queue empty and each game be rated."""
        for each in (*self.players.people, *self.guests):
            if each.socket:
                each.socket.drop()
        for _ in range(40):  # A paused table waits for half an hour.
            self._wait(60)
            if not self.referee.tables:
                break
        require(not self.referee.tables, "each table ends", list(self.referee.tables))
        self.referee.check_ratings(settled=True)
        self.talk.check_stored()
        self.quick_match.check_empty()

    def _chooser(self, weights):
        parts = self, self.players, self.talk, self.quick_match, self.friends
        methods = [next(getattr(p, name) for p in parts if hasattr(p, name)) for name in weights]
        return partial(self.rng.choices, methods, cum_weights=list(accumulate(weights.values())))

    def _do(self, deed):
        if response := deed():
            require(response.status != 500, "nothing fails", response.body)

    def _wait(self, seconds):
        """A match that is made meanwhile is judged while its lobby still stands."""
        while seconds > 0:
            self.world.advance(min(seconds, 10))
            self.check()
            seconds -= 10

    def _running(self):
        return [table for table in self.referee.open_tables("voice") if table.on_turn]

    def _moves(self, count):
        """Each move is chosen now, so that two for one table are against the same version."""
        running = self._running()
        tables = self.rng.sample(running, min(count, len(running)))
        if tables and self.rng.random() < 0.5:
            tables.append(tables[0])
        return [move for table in tables if (move := self.players.plan_move(table))]

    def _interleave(self, *works):
        tick = partial(self.world.advance, RUSH_SECONDS)
        self.referee.counts["rushes"] += 1
        self.world.clock.interleave(*works, tick, seed=self.rng.getrandbits(32), check=self.listen)

    def _hear_gateway(self, person, data):
        frame = read_frame(data)
        if frame.t == "TABLE_GAME_UPDATE":
            update = read_update(frame.d)
            location = f"{update.guild_id}/{update.channel_id}/{update.slot}"
            self.referee.check_view(person.id, location, update.view)
            return
        self.referee.check_no_secret(data)
        require(b"INTERNAL_SERVER_ERROR" not in data, "nothing fails", data)
        if frame.t == "MESSAGE_CREATE":
            self.talk.hear(person, msgspec.json.decode(frame.d))
        elif frame.t == "MATCH_FOUND":
            self.quick_match.hear(person, msgspec.json.decode(frame.d))
        elif frame.t in ("VOICE_SERVER_UPDATE", "VOICE_STATE_UPDATE", "TABLE_GAME_ERROR"):
            self.players.hear(person, frame.t, msgspec.json.decode(frame.d))
