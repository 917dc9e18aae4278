"""Whole games on two real nodes, one of which gets kill -9 with a move on its way."""

from contextlib import suppress
from http.client import HTTPException
from random import Random

from tests.plugins.cluster.nodes import UPDATE, at_once, enter, move_to


def turn(view):
    return view["game_view"]["turn"]


def play_tiles(table, rng, enough):
    view = table.view()
    while not enough(view):
        mover = table.players[turn(view)]
        action = rng.choice(table.legal(mover)["actions"])
        view = table.act(mover, action, view["summary"]["version"]).ok()
    return view


def test_an_okey_hand_is_finished_on_the_node_that_is_left(live_cluster):
    cluster, rng = live_cluster.start({}, {}), Random(1)
    doomed, survivor = cluster.nodes
    room = cluster.room()
    people = [enter(node, room) for node in cluster.nodes * 2]
    table = room.play("okey", people, speed="slow")
    play_tiles(table, rng, lambda view: view["summary"]["version"] > 20 and turn(view) == 1)
    mover = table.players[1]
    assert mover.server is doomed
    before, legal = table.view(mover), table.legal(mover)

    def last_move():
        with suppress(OSError, HTTPException):
            return table.act(mover, legal["actions"][0], legal["version"]).ok()

    acknowledged, _ = at_once(last_move, lambda: cluster.lose(doomed))

    for person in people[::2]:
        move_to(survivor, person, room)
    found = table.view(mover)
    if acknowledged or found["summary"]["version"] == legal["version"]:
        assert found == (acknowledged or before)
    last = play_tiles(table, rng, lambda view: view["summary"]["result"])["summary"]
    assert last["result"]["kind"] in ("win", "draw")
    assert all(player["connected"] and not player["timeouts"] for player in last["players"])
    for person in people:
        person.socket.catch_up()
        assert person.socket.events(UPDATE)[-1]["view"]["summary"] == last
    assert [len(person.sockets) for person in people] == [2, 1, 2, 1]
    assert "ERROR" not in doomed.log + survivor.log


class CardPlayer:
    def __init__(self, node):
        self.token = None
        self.hello(node)

    def hello(self, node):
        self.node, self.socket, self.state = node, node.connect("/callbreak/ws"), None
        self.socket.send({"t": "hello", "v": 1, "token": self.token, "name": "Asha", "avatar": 1})
        self.token = self.socket.take(t="welcome")["token"]
        self.room = self.socket.take(t="room")["room"]

    def see(self, seq):
        while self.state is None or self.state["seq"] < seq:
            self.state = self.socket.take(t="state")
        return self.state["view"]

    def move(self):
        view, seq = self.state["view"], self.state["seq"]
        if view["phase"] == "roundOver":
            self.socket.send({"t": "ready"})
        elif view["turn"] == view["seat"] and view["phase"] == "bidding":
            self.socket.send({"t": "bid", "bid": 3, "seq": seq})
        elif view["turn"] == view["seat"]:
            self.socket.send({"t": "play", "card": view["legal"][0], "seq": seq})


def play_cards(players, enough):
    while not enough(players[0].state["view"]):
        seq = players[0].state["seq"]
        for player in players:
            player.move()
        for player in players:
            player.see(seq + 1)


def test_a_call_break_game_is_finished_on_the_node_that_is_left(live_cluster):
    config = {"plugins": {"enabled": ["callbreak"]}}
    cluster = live_cluster.start(config, config)
    survivor, doomed = cluster.nodes
    host, *guests = players = [CardPlayer(node) for node in cluster.nodes * 2]
    host.socket.send({"t": "create"})
    code = host.socket.take(t="room")["room"]["code"]
    for guest in guests:
        guest.socket.send({"t": "join", "code": code})
        assert guest.socket.take(t="room")["room"]["code"] == code
    host.socket.send({"t": "start"})
    for player in players:
        player.see(0)
    play_cards(players, lambda view: view["round"] == 2 and view["played"] and view["turn"] == 1)
    seq, hand = host.state["seq"], players[3].state["view"]["hand"]

    players[1].move()
    cluster.lose(doomed)

    for player in players[1::2]:
        player.hello(survivor)
        assert player.room["code"] == code
        player.see(seq)
    assert players[3].state["view"]["hand"] == hand
    for player in players:  # If the last card was played, the others hear of it by the resend.
        player.see(players[3].state["seq"])
    play_cards(players, lambda view: view["phase"] == "gameOver")
    views = [player.state["view"] for player in players]
    assert [view["seat"] for view in views] == [0, 1, 2, 3]
    assert len(views[0]["scores"]) == views[0]["rounds"]
    assert views[0]["winners"]
    assert all(view["totals"] == views[0]["totals"] for view in views)
    assert not [frame for each in players for frame in each.socket.frames if frame["t"] == "error"]
    assert "ERROR" not in doomed.log + survivor.log
