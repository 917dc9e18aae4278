"""Random players in Call Break's own rooms."""

import msgspec

ERRANDS = ["quick", "quick", "create", "join", "start", "start", "again", "rejoin", "leave", "drop"]


class Guest:
    id = token = socket = state = code = None

    def __init__(self, world, rng, inbox):
        self.world, self.rng, self._inbox = world, rng, inbox

    def play(self):
        if not (self.socket and self.socket.open):
            self.socket = self._inbox.tap(self, self.world.connect("/callbreak/ws"))
            self.socket.send({"t": "hello", "v": 1, "token": self.token, "name": "A", "avatar": 1})
        elif state := self.state:
            view, seq = state["view"], {"seq": state["seq"]}
            if view["legal"]:
                self.socket.send({"t": "play", "card": self.rng.choice(view["legal"]), **seq})
            elif view["phase"] == "bidding" and view["turn"] == view["seat"]:
                self.socket.send({"t": "bid", "bid": self.rng.randint(1, 4), **seq})
            elif view["phase"] == "roundOver":
                self.socket.send({"t": "ready"})

    def run_errand(self, friend):
        errand = self.rng.choice(ERRANDS)
        if self.socket and errand == "drop":
            self.socket.drop()
        elif self.socket and (errand != "leave" or self.rng.random() < 0.2):
            self.socket.send({"t": errand, "code": friend.code})

    def hear(self, data):
        message = msgspec.json.decode(data)
        if message["t"] == "welcome":
            self.id, self.token = message["playerId"], message["token"]
        elif message["t"] == "room" and message["room"]:
            self.code = message["room"]["code"]
        elif message["t"] == "state":
            self.state = message
