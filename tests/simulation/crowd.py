"""Random players, moderators and mishaps. Each public method is one kind of step."""

import json

import msgspec
import peewee

from oyunhane.kernel.testing.people import Room
from tests.simulation.guests import Guest
from tests.simulation.promises import require
from tests.simulation.terms import random_terms

PEOPLE = 10
GUESTS = 3
BURST_MOVES = 60
DRAW_ACTIONS = ["offer_draw", "offer_draw", "accept_draw", "decline_draw"]
WEIGHTS = {
    "move": 420,
    "play_on": 8,
    "stray_move": 30,
    "negotiate": 30,
    "meddle": 8,
    "read_log": 8,
    "sit": 130,
    "leave": 4,
    "watch": 25,
    "come_back": 60,
    "disconnect": 8,
    "take_a_call": 6,
    "room_play": 130,
    "room_errand": 25,
    "wait": 70,
    "wait_long": 2,
    "wait_minutes": 0.3,
    "moderate": 5,
    "flip_switch": 0.5,
    "fail_commit": 8,
    "restart": 1,
}


class Crowd:
    def __init__(self, world, referee, rng, terms):
        self.terms = terms
        self.world, self.referee, self.rng = world, referee, rng
        first = world.room()
        self.rooms = [first, Room(world, beside=first)]
        self.people = [first.owner, *(first.enter() for _ in range(PEOPLE - 1))]
        for person in self.people:
            world.admin.patch(f"/admin/users/{person.id}", {"verified": True}).ok()
            person.room = first
        self.guests = [Guest(world, rng) for _ in range(GUESTS)]
        self._by_id = {person.id: person for person in self.people}
        self._replies = []

    def step(self):
        (name,) = self.rng.choices(list(WEIGHTS), list(WEIGHTS.values()))
        getattr(self, name)()
        self.check()

    def check(self):
        referee = self.referee
        referee.read_commits()
        while self._replies:
            referee.check_view(*self._replies.pop())
        for person in self.people:
            for socket in person.sockets:
                self._hear_gateway(person, socket)
            del person.sockets[:-1], person.heard[:]
        for guest in self.guests:
            if guest.socket:
                guest.listen(referee)
        referee.check_ratings()

    def move(self):
        if running := [t for t in self.referee.open_tables("voice") if t.on_turn]:
            self._move_at(self.rng.choice(running))

    def play_on(self):
        """One table plays fast and well, so that hands and matches reach their ends."""
        chosen = [t.location for t in self.referee.open_tables("voice") if t.terms.options]
        key = "voice", chosen and self.rng.choice(chosen)
        for _ in range(BURST_MOVES if chosen else 0):
            found = self.referee.tables.get(key)
            if not (found and found.table.on_turn) or found.table.paused_at:
                break
            if not self._move_at(found.table, well=True):
                self.world.advance(0.4)
            self.check()

    def negotiate(self):
        """Both players may speak, against the same version."""
        if tables := [
            t for t in self.referee.open_tables("voice") if t.terms.draw_offers and t.play
        ]:
            table = self.rng.choice(tables)
            for player in self.rng.choices(table.humans, k=2):
                action = {"type": self.rng.choice(DRAW_ACTIONS)}
                self._act(self._by_id[player.id], table, table.version, action)

    def meddle(self):
        """A player removes someone, lifts a reservation or takes their seat back."""
        if seated := self._seated():
            table, player = self.rng.choice(seated)
            person, other = self._by_id[player.id], self.rng.randint(1, 4)
            own = {"position": player.position, "connection_id": person.connection}
            method, tail, body = self.rng.choice(
                [
                    ("DELETE", f"/players/{other}", None),
                    ("DELETE", f"/reservations/{other}", None),
                    ("PUT", "/players/@me", own),
                ]
            )
            self._call(person, method, table.location, tail, body)

    def read_log(self):
        if seated := self._seated():
            table, player = self.rng.choice(seated)
            after = max(0, table.play.entries - 10) if table.play else 0
            log = self._by_id[player.id].get(f"{_path(table.location)}/log?after={after}")
            if self._checked(log).status == 200:
                self.referee.check_log(log)

    def stray_move(self):
        if tables := self.referee.open_tables("voice"):
            table, kind = self.rng.choice(tables), self.rng.choice(["tick", "discard", "ready"])
            action = {"type": "resign" if self.rng.random() < 0.1 else kind, "tile": "t1"}
            version = table.version - self.rng.randrange(2)
            self._act(self.rng.choice(self.people), table, version, action)

    def sit(self):
        """Open a table, join one or add a bot, whether or not the person is free to."""
        person, rng = self.rng.choice(self.people), self.rng
        location = f"{person.room.guild}/{person.room.channel}/T0{rng.randint(1, 3)}"
        found, here = (
            self.referee.tables.get(("voice", location)),
            {"connection_id": person.connection},
        )
        if found is None or found.table.status == "ended":
            terms = self.terms or random_terms(rng, [*self._by_id])
            self._call(person, "POST", location, "", {"speed": "normal", **terms, **here})
        elif found.table.player(person.id):
            self._call(person, "PUT", location, f"/bots/{rng.choice(found.rules.game.positions)}")
        else:
            position = rng.choice(found.rules.game.positions)
            self._call(person, "PUT", location, "/players/@me", {"position": position, **here})

    def leave(self):
        if seated := self._seated():
            table, player = self.rng.choice(seated)
            self._call(self._by_id[player.id], "DELETE", table.location, "/players/@me")

    def watch(self):
        person = self.rng.choice(self.people)
        location = f"{person.room.guild}/{person.room.channel}/T0{self.rng.randint(1, 3)}"
        self._call(person, "PUT", location, "/spectators/@me", {"connection_id": person.connection})
        self._call(person, "GET", location, "")

    def come_back(self):
        for person in self.rng.sample(self.people, 4):
            if not person.socket.open:
                person.sockets.append(self.world.connect("/gateway?v=1"))
                person.socket.send({"op": 2, "d": {"token": person.credential}})
                person.connection = None
            if not person.connection:
                self._checked(person.post(f"/invites/{person.room.invite}"))
                person.ask_voice(person.room)

    def disconnect(self):
        person = self.rng.choice(self.people)
        self.rng.choice([person.socket.drop, person.socket.close, person.leave_voice])()

    def take_a_call(self):
        """Someone at a running casual table is away for longer than the usual grace."""
        if players := [p for t, p in self._seated() if t.terms.casual and t.play]:
            self._by_id[self.rng.choice(players).id].socket.drop()
            self.world.advance(35)

    def room_play(self):
        self.rng.choice(self.guests).play()

    def room_errand(self):
        guest, friend = self.rng.sample(self.guests, 2)
        guest.run_errand(friend)

    def wait(self):
        self.world.advance(self.rng.uniform(0, 1.5))

    def wait_long(self):
        self.world.advance(self.rng.uniform(10, 45))

    def wait_minutes(self):
        self.world.advance(self.rng.uniform(280, 320))

    def moderate(self):
        rng, owner = self.rng, self.people[0]
        room, target = rng.choice(self.rooms), rng.choice(self.people[1:])
        member = f"/guilds/{room.guild}/members/{target.id}"
        theme = {"room_theme": rng.choice([None, None, "oyun-odasi", "gece-lounge"])}
        denial = {"type": 1, "deny": str(1 << 20)}
        for request in rng.choice(
            [
                [("PATCH", member, {"channel_id": rng.choice([None, room.channel])})],
                [("DELETE", member)],
                [("PATCH", room.path, theme)],
                [
                    (method, f"{room.path}/permissions/{target.id}", denial)
                    for method in ("PUT", "DELETE")
                ],
            ]
        ):
            self._checked(owner.call(*request))

    def flip_switch(self):
        off = self.rng.choice([{"games_enabled": False}, {"games_rollout_percent": 70}])
        for switches in (off, {"games_enabled": True, "games_rollout_percent": 100}):
            for _ in range(2):  # One of them may meet a failed commit.
                self._checked(
                    self.world.admin.patch("/admin/instance/config", {"voice_room": switches})
                )

    def fail_commit(self):
        """The next transaction, whosever it is, fails as on a full disk."""
        database = self.world.storage.database

        def fail():
            del database.commit
            self.referee.counts["failed commits"] += 1
            raise peewee.OperationalError("disk I/O error")

        database.commit = fail

    def restart(self):
        self.world.restart(down=self.rng.choice([0, 2, 45, 4000]))
        self.referee.counts["restarts"] += 1
        self.check()
        self.referee.check_stored()

    def go_home(self):
        """With everyone gone, each table must end and each ranked game be rated."""
        for socket in [p.socket for p in self.people] + [g.socket for g in self.guests if g.socket]:
            socket.drop()
        for _ in range(40):  # A paused table waits for half an hour.
            self.world.advance(60)
            self.check()
            if not self.referee.tables:
                break
        require(not self.referee.tables, "each table ends", list(self.referee.tables))
        self.referee.check_ratings(settled=True)

    def _seated(self):
        return [(t, player) for t in self.referee.open_tables("voice") for player in t.humans]

    def _move_at(self, table, well=False):
        """False if the chosen position is a bot's."""
        player = table.at(self.rng.choice(table.on_turn))
        if not player.bot:
            snapshot, action = self.referee.tables["voice", table.location], {"type": "tick"}
            if actions := snapshot.actions(player.position):
                action = self.rng.choice(actions)
            if actions and well:
                action = snapshot.rules.game.bot(snapshot.view(player.position), self.rng, 1)
            self._act(self._by_id[player.id], table, table.version, msgspec.to_builtins(action))
        return not player.bot

    def _act(self, person, table, version, action):
        if person.socket.open and self.rng.random() < 0.7:
            _, channel_id, slot = table.location.split("/")
            move = {"channel_id": channel_id, "slot": slot, "version": version, "action": action}
            person.socket.send({"op": 40, "d": move})
        else:
            self._call(
                person, "POST", table.location, "/actions", {"version": version, "action": action}
            )

    def _call(self, person, method, location, tail, body=None):
        response = person.call(method, _path(location) + tail, body)
        if self._checked(response).status in (200, 201):
            self._replies.append((person.id, location, response.json.get("view") or response.json))
        else:
            self.referee.check_no_secret(response.body)

    def _checked(self, response):
        require(response.status != 500, "nothing fails", response.body)
        return response

    def _hear_gateway(self, person, socket):
        for data in socket.heard:
            frame = json.loads(data)
            name, event = frame.get("t"), frame["d"]
            if name == "TABLE_GAME_UPDATE":
                location = f"{event['guild_id']}/{event['channel_id']}/{event['slot']}"
                self.referee.check_view(person.id, location, event["view"])
                continue
            self.referee.check_no_secret(data)
            require(b"INTERNAL_SERVER_ERROR" not in data, "nothing fails", data)
            if name == "VOICE_SERVER_UPDATE":
                person.connection = event["connection_id"]
            elif name == "VOICE_STATE_UPDATE" and event["connection_id"] == person.connection:
                moved = [room for room in self.rooms if room.channel == event["channel_id"]]
                person.room, person.connection = (
                    (moved[0], person.connection) if moved else (person.room, None)
                )
        del socket.heard[:], socket.frames[:]


def _path(location):
    _, channel_id, slot = location.split("/")
    return f"/channels/{channel_id}/table-games/{slot}"
