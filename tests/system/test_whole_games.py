"""Whole games against real gunicorn, over HTTP and real WebSockets."""

import re
from random import Random

import pytest

from oyunhane.kernel.testing.people import Table

GAMES = ["chess", "okey", "okey101", "dama", "dama_normal", "tavla"]


@pytest.fixture
def config():
    return {"plugins": {"enabled": GAMES}}


def move_over_socket(table: Table, rng):
    person = table.mover()
    legal, nonce = table.legal(person), f"n{rng.random()}"
    move = {"version": legal["version"], "action": rng.choice(legal["actions"]), "nonce": nonce}
    person.socket.send({"op": 40, "d": {"channel_id": table.room.channel, "slot": "T01", **move}})
    while (update := person.socket.event("TABLE_GAME_UPDATE")).get("nonce") != nonce:
        pass
    return update["view"]


def play(table, rng, moves=2000):
    """Moves go by turns over HTTP and over the socket. Returns the last acknowledged view."""
    for number in range(moves):
        view = move_over_socket(table, rng) if number % 2 else table.move(rng.choice)
        if view["summary"]["result"]:
            break
    return view


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_played_to_its_end_across_a_kill_with_a_spectator(live, game):
    room, rng = live.room(), Random(1)
    table = room.play(game, speed="slow")
    acknowledged = play(table, rng, moves=6)
    mover = table.players[acknowledged["viewer_position"]]

    live.restart()

    found = table.view(mover)
    timeless = lambda view: {k: v for k, v in view["game_view"].items() if not k.endswith("_at")}  # noqa: E731
    assert timeless(found) == timeless(acknowledged)
    for person in (*table.players.values(), room.owner):
        person.come_back(room)
    first = table.watch(room.owner).ok()["view"]["summary"]["version"]
    last = play(table, rng)["summary"]
    assert last["result"]["kind"] in ("win", "draw")

    room.owner.socket.catch_up()
    seen = [update["view"] for update in room.owner.socket.events("TABLE_GAME_UPDATE")]
    assert [view["summary"]["version"] for view in seen] == list(
        range(first + 1, last["version"] + 1)
    )
    assert seen[-1]["summary"] == last
    assert "ERROR" not in live.log


@pytest.mark.parametrize("game", ["okey", "okey101"])
def test_no_byte_sent_to_others_holds_a_private_tile(live, game):
    room, rng = live.room(), Random(2)
    table, watcher = room.play(game, speed="slow"), room.owner
    people = [*table.players.values(), watcher]
    table.watch(watcher).ok()
    allowed = {person: set() for person in people}

    def learn():
        """What each may know so far: all that lay face up, and all that their own rack held."""
        public = table.view(watcher)["game_view"]
        laid = [meld["tiles"] for meld in public.get("melds", [])]
        for person in people:
            rack = table.view(person)["game_view"]["rack"] or []
            allowed[person].update([public["indicator"]], rack, *public["discards"], *laid)

    def check():
        for person in people:
            person.socket.catch_up()
            heard = b"".join(
                [*person.heard, *(b for socket in person.sockets for b in socket.heard)]
            )
            assert set(re.findall(r"\bt\d{1,3}\b", heard.decode())) <= allowed[person]
        racks = [set(table.view(person)["game_view"]["rack"]) for person in people[:4]]
        assert sum(map(len, racks)) == len(set().union(*racks))
        assert table.view(watcher)["game_view"]["rack"] is None

    learn()
    for number in range(400):
        if number == 5:
            for person in people:
                assert table.act(person, {"type": "discard", "tile": "t106"}).status >= 400
                assert table.act(person, {"type": "meld"}).status >= 400
                person.get(f"{room.path}/table-games?connection_id={person.connection}").ok()
                person.socket.drop()
                person.come_back(room)
            check()
        if number == 10:
            live.restart()
            for person in people:
                person.come_back(room)
            table.watch(watcher).ok()
        ended = play(table, rng, moves=1)["summary"]["result"]
        learn()
        if number % 10 == 0 or ended:
            check()
        if ended:
            break
    assert ended
    assert not re.search(r"\bt\d{1,3}\b|flx_", live.log)
