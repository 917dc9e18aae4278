"""What people do at voice tables and in rooms. Any of it can be interleaved."""

from functools import partial
from types import SimpleNamespace

import msgspec

from oyunhane.kernel.testing.people import Room
from tests.simulation.inbox import read_view
from tests.simulation.promises import require
from tests.simulation.terms import random_terms

PEOPLE = 14
SLOTS = 3
DRAW_ACTIONS = ["offer_draw", "offer_draw", "accept_draw", "decline_draw"]
TAKEBACK_ACTIONS = ["offer_takeback", "offer_takeback", "accept_takeback", "decline_takeback"]


class Players:
    """`unavailable` has the tables at which a move got 503. `listen` takes in what was sent."""

    def __init__(self, world, referee, rng, terms, inbox, listen):
        self.world, self.referee, self.rng, self.terms = world, referee, rng, terms
        self._inbox, self._listen = inbox, listen
        first = world.room()
        self.rooms = [first, Room(world, beside=first)]
        hall = world.stranger.get("/lobby").ok()["halls"][0]
        self.hall = SimpleNamespace(guild=hall["guild_id"], channel=hall["channel_id"])
        self.people = [first.owner, *(first.enter() for _ in range(PEOPLE - 1))]
        for person in self.people:
            world.admin.patch(f"/admin/users/{person.id}", {"verified": True}).ok()
            person.room = first
            inbox.tap(person, person.socket)
        self.unavailable = set()
        self._by_id = {person.id: person for person in self.people}

    def hear(self, person, name, event):
        if name == "VOICE_SERVER_UPDATE":
            person.connection = event["connection_id"]
        elif name == "VOICE_STATE_UPDATE" and event["connection_id"] == person.connection:
            moved = [r for r in (*self.rooms, self.hall) if r.channel == event["channel_id"]]
            person.room, person.connection = (
                (moved[0], person.connection) if moved else (person.room, None)
            )
        elif name == "TABLE_GAME_ERROR" and event["status"] == 503:
            self.unavailable.add(event["nonce"])

    def move(self):
        running = [table for table in self.referee.open_tables("voice") if table.on_turn]
        if running and (move := self.plan_move(self.rng.choice(running))):
            move()

    def negotiate(self):
        """Both players may speak, against the same version."""
        if choices := [
            (t, actions)
            for t in self.referee.open_tables("voice")
            for allowed, actions in (
                (t.terms.draw_offers, DRAW_ACTIONS),
                (t.terms.takebacks, TAKEBACK_ACTIONS),
            )
            if allowed and t.play
        ]:
            table, actions = self.rng.choice(choices)
            for player in self.rng.choices(table.humans, k=2):
                action = {"type": self.rng.choice(actions)}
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
                self.referee.read_commits()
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
        location = f"{person.room.guild}/{person.room.channel}/T0{rng.randint(1, SLOTS)}"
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
        location = f"{person.room.guild}/{person.room.channel}/T0{self.rng.randint(1, SLOTS)}"
        ranked = [t.location for t in self.referee.open_tables("voice") if t.ranked]
        if ranked and self.rng.random() < 0.5 and not self.referee.table_of(person.id):
            location = self.rng.choice(ranked)
            if (room := self._room_of(location)) is not person.room:
                self._move_to(person, room)
        self._call(person, "PUT", location, "/spectators/@me", {"connection_id": person.connection})
        self._call(person, "GET", location, "")

    def look(self):
        if seated := self._seated():
            table, player = self.rng.choice(seated)
            self._call(self._by_id[player.id], "GET", table.location, "")

    def go_to_match(self, person, found):
        if not (person.room is self.hall and person.connection):
            self._move_to(person, self.hall)
        location = f"{found['guild_id']}/{found['channel_id']}/{found['slot']}"
        seat = {"position": found["position"], "connection_id": person.connection}
        self._call(person, "PUT", location, "/players/@me", seat)

    def come_back(self):
        """Whoever has no table in the hall soon goes back to a room."""
        for person in self.rng.sample(self.people, 4):
            if not person.socket.open:
                socket = self._inbox.tap(person, self.world.connect("/gateway?v=1"))
                if person.socket.open:  # Another deed of this rush was quicker.
                    socket.drop()
                    continue
                person.sockets[:], person.connection = [socket], None
                socket.send({"op": 2, "d": {"token": person.credential}})
            room = person.room
            if table := self.referee.table_of(person.id):
                room = self._room_of(table.location)
            elif room is self.hall and self.rng.random() < 0.2:
                room = self.rng.choice(self.rooms)
            if not person.connection or room is not person.room:
                self._move_to(person, room)

    def disconnect(self):
        person = self.rng.choice(self.people)
        self.rng.choice([person.socket.drop, person.socket.close, person.leave_voice])()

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

    def plan_move(self, table, well=False):
        """Returns a function that makes the move, or None if the chosen position is a bot's."""
        player = table.at(self.rng.choice(table.on_turn))
        if player.bot:
            return None
        snapshot, action = self.referee.tables["voice", table.location], {"type": "tick"}
        if actions := snapshot.actions(player.position):
            action = self.rng.choice(actions)
        if actions and well:
            action = snapshot.rules.game.bot(snapshot.view(player.position), self.rng, 1)
        person = self._by_id[player.id]
        return partial(self._act, person, table, table.version, msgspec.to_builtins(action))

    def _seated(self):
        return [(t, player) for t in self.referee.open_tables("voice") for player in t.humans]

    def _room_of(self, location):
        return next((room for room in self.rooms if room.channel in location), self.hall)

    def _move_to(self, person, room):
        if room is not self.hall:
            self._checked(person.post(f"/invites/{room.invite}"))
        if person.connection:
            person.leave_voice()
        person.ask_voice(room)
        self._listen()

    def _act(self, person, table, version, action):
        if person.socket.open and self.rng.random() < 0.7:
            _, channel_id, slot = table.location.split("/")
            move = {"channel_id": channel_id, "slot": slot, "version": version, "action": action}
            person.socket.send({"op": 40, "d": {**move, "nonce": f"{channel_id}/{slot}"}})
        else:
            body = {"version": version, "action": action}
            if self._call(person, "POST", table.location, "/actions", body).status == 503:
                self.unavailable.add(table.location.partition("/")[2])

    def _call(self, person, method, location, tail, body=None):
        response = person.call(method, _path(location) + tail, body)
        if self._checked(response).status in (200, 201):
            self.referee.read_commits()
            self.referee.check_view(person.id, location, read_view(response.body))
        else:
            self.referee.check_no_secret(response.body)
        return response

    def _checked(self, response):
        require(response.status != 500, "nothing fails", response.body)
        return response


def _path(location):
    _, channel_id, slot = location.split("/")
    return f"/channels/{channel_id}/table-games/{slot}"
