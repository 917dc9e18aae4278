import json
import re

import pytest

from tests.plugins.callbreak.clients import (
    HERE,
    PASSWORD,
    PATH,
    Client,
    founders,
    kinds,
    move,
    play_until,
    section,
)
from tests.support.names import BLANK, REAL

UNICODE_FORMS = ("\u015fifre", "s\u0327ifre")
CARD = re.compile(rb'"suit":"(.)","rank":(\d+)')


@pytest.fixture
def config():
    return section(bot_delay_ms=0, rounds=1, founders_password=PASSWORD)


def bench(client):
    return [seat["name"] for seat in client.room["bench"]]


def test_there_is_no_founders_lobby_without_a_password(make_world):
    client = Client(make_world(section()))
    assert "no Founders lobby" in client.refused("founders", name="Sabin", password="")


def test_only_the_password_leads_in_and_the_name_is_the_one_given_with_it(world):
    sabin, other = Client(world), Client(world)
    assert "password" in sabin.refused("founders", name="Sabin", password="********")
    sabin.send("founders", name=" Sabin ", password=PASSWORD)
    sabin.hello()
    room = sabin.room
    assert (sabin.names[0], room["founders"], room["isPublic"]) == ("Sabin", True, False)
    assert other.refused("join", code=room["code"]) == "No room has that code"


@pytest.mark.parametrize(("configured", "typed"), [UNICODE_FORMS, UNICODE_FORMS[::-1]])
def test_the_password_is_the_same_in_either_unicode_form(make_world, configured, typed):
    sabin = Client(make_world(section(founders_password=configured)))
    sabin.send("founders", name="Sabin", password=typed)
    assert sabin.room["founders"]


def test_a_name_that_shows_as_nothing_is_refused_and_a_real_one_stays_as_typed(world):
    for name in BLANK:
        socket = world.connect(PATH)
        socket.send({"t": "hello", "v": 1, "name": name})
        assert "visible" in socket.take(t="error")["message"]
        assert "visible" in Client(world).refused("founders", name=name, password=PASSWORD)
    for name in REAL:
        client = Client(world, name)
        client.send("create")
        assert client.names[0] == name


def test_arrivals_take_a_free_seat_or_else_the_bench_and_can_swap(world):
    asha, bina, _, _, esha = founders(world, 5)
    assert (esha.room["you"], bench(asha), asha.room["status"]) == (None, ["Esha"], "lobby")
    assert esha.latest("watch") == {"t": "watch", "watch": None}
    assert esha.refused("sitIn") == "Every seat is taken"
    assert esha.refused("sitOut") == esha.refused("start") == "You are on the bench"
    assert asha.refused("sitIn") == "You have a seat already"
    asha.send("sitOut")
    esha.send("sitIn")
    assert (bina.names, bench(bina)) == (["Esha", "Bina", "Chet", "Dev"], ["Asha"])
    assert bina.room["hostSeat"] == 1
    esha.send("start")
    assert "during a game" in bina.refused("sitOut")


def test_the_bench_watches_a_game_and_can_sit_in_after_it(world):
    seated = founders(world, 2)
    seated[1].send("start")
    late = Client(world, "Late")
    assert kinds(late.found()) == ["room", "watch"]
    assert "during a game" in late.refused("sitIn")
    play_until(seated, "playing")
    public = ("round", "phase", "turn", "bids", "tricks", "totals")
    assert late.watch == {key: seated[0].view[key] for key in public}
    play_until(seated, "gameOver")
    *_, final, over = late.news()
    assert (final["watch"]["totals"], over["watch"]) == (seated[0].view["totals"], None)
    late.send("sitIn")
    assert (late.names, late.room["status"]) == (["Asha", "Bina", "Late", None], "lobby")


def test_entering_again_after_a_game_is_refused_and_leaves_its_scores_up(world):
    *seated, benched = founders(world, 5)
    seated[0].send("start")
    play_until(seated, "gameOver")
    for client in (seated[0], benched):
        assert "already" in client.refused("founders", name="Sabin", password=PASSWORD)
    assert (seated[1].room["status"], seated[1].room["hostSeat"]) == ("finished", 0)


def test_a_founder_who_left_a_game_gets_the_seat_back_by_the_password(world):
    asha, bina = founders(world, 2)
    asha.send("start")
    bina.send("leave")
    bina.found()
    assert (bina.offer, bina.room["you"], asha.seat(1)) == (None, 1, HERE)


def test_a_dropped_socket_leaves_the_bench_after_fifteen_seconds(world):
    asha, *_, esha = founders(world, 5)
    esha.socket.drop()
    world.advance(14.999)
    assert [seat["connected"] for seat in asha.room["bench"]] == [False]
    world.advance(0.001)
    assert bench(asha) == []


def test_a_deserted_game_does_not_keep_the_bench_waiting(world):
    (asha,) = founders(world, 1)
    asha.send("start")
    late = Client(world, "Late")
    late.found()
    asha.socket.drop()
    world.advance(120)
    assert (late.room["status"], late.names, late.watch) == ("lobby", [None] * 4, None)
    late.send("sitIn")
    late.send("start")
    assert late.seat(0) == HERE


def test_the_lobby_holds_thirty_two(world):
    for _ in range(32):
        Client(world).found()
    assert "full" in Client(world).refused("founders", name="Late", password=PASSWORD)


def test_no_byte_sent_to_a_seat_or_the_bench_holds_a_card_of_another_hand(world):
    *seated, benched = clients = founders(world, 5)
    seated[0].send("start")

    def cards(data):
        return set(CARD.findall(data))

    def written(value):
        return json.dumps(value, separators=(",", ":")).encode()

    dealt = [cards(written(client.view["hand"])) for client in seated]
    assert len(set().union(*dealt)) == 52
    face_up = set()
    for number in range(4 + 52):
        if number in (2, 20):
            for client in clients:
                client.socket.send({"t": "bid", "bid": 1, "seq": -1})
                client.socket.send({"t": "play", "card": {"suit": "S"}, "seq": number + 1})
                client.socket.drop()
                client.hello()
        if number == 30:
            world.restart()
            for client in clients:
                client.hello()
            waiting = next(client for client in seated if not client.next_move())
            waiting.send("leave")
            waiting.send("rejoin")
        face_up |= cards(written([client.next_move() for client in seated]))
        move(seated)
        for client, own in zip(clients, [*dealt, None], strict=True):
            heard = cards(b"".join(data for socket in client.sockets for data in socket.heard))
            assert own <= heard <= own | face_up if own else not heard
    assert (seated[0].view["phase"], benched.room["you"]) == ("gameOver", None)
