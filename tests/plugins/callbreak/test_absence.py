import pytest

from tests.plugins.callbreak.clients import (
    AWAY,
    BOT,
    DROPPED,
    HERE,
    Client,
    kinds,
    mover,
    play_until,
    private_room,
    section,
)

NO_ROOM, NO_OFFER = {"t": "room", "room": None}, {"t": "rejoin", "offer": None}


@pytest.fixture
def config():
    return section(bot_delay_ms=0, rounds=1)


def rooms(world):
    return sum(world.host.tables.count().values())


@pytest.mark.parametrize(("way_in", "seconds"), [("quick", 15), ("create", 300)])
def test_a_dropped_socket_loses_its_lobby_seat_and_its_hosting_in_time(world, way_in, seconds):
    asha, bina = Client(world), Client(world, "Bina")
    asha.send(way_in)
    bina.send("join", code=asha.room["code"])
    asha.socket.drop()
    world.advance(seconds - 0.001)
    assert (bina.seat(0), bina.room["hostSeat"]) == (DROPPED, 0)
    world.advance(0.001)
    assert (bina.seat(0), bina.room["hostSeat"]) == (None, 1)
    assert asha.hello() == [NO_ROOM]


def test_a_private_lobby_stays_open_for_a_lone_host_who_is_away(world):
    (asha,) = private_room(world, 1)
    asha.socket.drop()
    world.advance(299)
    bina = Client(world, "Bina")
    bina.send("join", code=asha.room["code"])
    asha.hello()
    assert (asha.room["you"], asha.room["hostSeat"], asha.names[1]) == (0, 0, "Bina")


def test_a_private_lobby_closes_two_minutes_after_its_last_kept_seat(world):
    (asha,) = private_room(world, 1)
    asha.socket.drop()
    world.advance(419.999)
    assert rooms(world) == 1
    world.advance(0.001)
    assert rooms(world) == 0


def test_a_game_that_starts_without_someone_waits_only_fifteen_seconds_for_them(world):
    asha, bina = private_room(world, 2)
    bina.socket.drop()
    world.advance(60)
    asha.send("start")
    world.advance(14.999)
    assert asha.seat(1) == DROPPED
    world.advance(0.001)
    assert asha.seat(1) == AWAY


def test_a_return_within_the_grace_keeps_the_seat(world):
    asha, bina = private_room(world, 2)
    asha.socket.drop()
    world.advance(14)
    asha.hello()
    world.advance(2)
    assert bina.seat(0) == HERE


def test_in_a_game_the_bot_takes_over_after_fifteen_seconds_until_a_hello(world):
    clients = private_room(world, 4, start=True)
    absent = mover(clients)
    seat, hand = absent.view["seat"], absent.view["hand"]
    other = clients[seat - 1]
    absent.socket.drop()
    world.advance(14.999)
    assert (other.seat(seat), other.view["bids"][seat]) == (DROPPED, None)
    world.advance(0.001)
    assert other.seat(seat) == AWAY
    assert other.view["bids"][seat] >= 1
    assert kinds(absent.hello()) == ["room", "state"]
    assert (other.seat(seat), absent.view["hand"]) == (HERE, hand)
    play_until(clients, "playing")
    assert mover(clients) is absent


def test_those_who_stay_connected_stay_present(world):
    asha, bina = private_room(world, 2)
    world.advance(5 * 60)
    assert bina.news() == []
    asha.send("start")


class TestLeavingAGame:
    @pytest.fixture
    def clients(self, world):
        asha, bina = private_room(world, 2, start=True)
        bina.news()
        offer = {"code": asha.room["code"], "ms": 120_000}
        assert bina.send("leave") == [NO_ROOM, {"t": "rejoin", "offer": offer}]
        assert asha.seat(1) == AWAY
        return asha, bina

    def test_a_hello_repeats_the_offer_and_only_rejoin_takes_it(self, world, clients):
        asha, bina = clients
        world.advance(2)
        offer = {"code": asha.room["code"], "ms": 118_000}
        assert bina.hello() == [NO_ROOM, {"t": "rejoin", "offer": offer}]
        assert bina.refused("leave") == "You are not in a room"
        world.advance(117.999)
        assert (bina.news(), asha.seat(1)) == ([], AWAY)
        assert kinds(bina.send("rejoin")) == ["rejoin", "room", "state"]
        assert (bina.offer, asha.seat(1)) == (None, HERE)
        play_until(clients, "gameOver")

    def test_after_two_minutes_the_seat_is_a_bots(self, world, clients):
        asha, bina = clients
        world.advance(120)
        assert (bina.news(), asha.seat(1)) == ([NO_OFFER], BOT)
        bina.refused("rejoin")

    def test_entering_another_room_ends_the_offer_and_failing_to_does_not(self, world, clients):
        asha, bina = clients
        (playing,) = private_room(world, 1, start=True)
        bina.refused("join", code="KTM42")
        bina.refused("join", code=playing.room["code"])
        assert asha.seat(1) == AWAY
        assert kinds(bina.send("create")) == ["rejoin", "room"]
        assert (bina.offer, asha.seat(1)) == (None, BOT)

    def test_joining_the_same_room_takes_the_offer(self, clients):
        asha, bina = clients
        bina.send("join", code=asha.room["code"])
        assert (bina.room["you"], asha.seat(1)) == (1, HERE)

    def test_the_offer_ends_with_the_game(self, clients):
        asha, bina = clients
        play_until([asha], "gameOver")
        assert (bina.news(), asha.seat(1)) == ([NO_OFFER], BOT)


def test_a_room_with_nobody_connected_closes_after_two_minutes(world):
    (asha,) = private_room(world, 1, start=True)
    seq = asha.state["seq"]
    asha.socket.drop()
    world.advance(119.999)
    table = world.host.tables.get("callbreak", asha.room["code"]).table
    assert table.state.seq == seq + 3  # Bots pause, so only the turn clock has played.
    world.advance(0.001)
    assert (rooms(world), asha.hello()) == (0, [NO_ROOM])


def test_an_open_offer_keeps_a_room_open(world):
    (asha,) = private_room(world, 1, start=True)
    asha.send("leave")
    world.advance(239.999)
    assert rooms(world) == 1
    world.advance(0.001)
    assert rooms(world) == 0


def test_whoever_enters_an_emptied_lobby_is_its_host(world):
    (asha,) = private_room(world, 1)
    code = asha.room["code"]
    asha.send("leave")
    world.advance(30)
    bina = Client(world, "Bina")
    bina.send("join", code=code)
    bina.send("start")
    assert bina.room["hostSeat"] == 0


@pytest.mark.parametrize("start", [False, True], ids=["lobby", "game"])
@pytest.mark.parametrize("orderly", [False, True], ids=["kill", "stop"])
def test_a_restart_gives_everyone_a_full_grace(world, start, orderly):
    asha, bina = private_room(world, 2, start)
    before = asha.state
    if orderly:
        world.app.disconnect_clients()
        world.advance(10)
        assert asha.socket.closed() == 1012
    world.restart(down=3600)
    world.advance(14.999 if start else 299.999)
    asha.hello()
    assert (asha.seat(0), asha.seat(1)) == (HERE, DROPPED)
    if start:
        assert (asha.state["seq"], asha.view) == (before["seq"], before["view"])
    world.advance(0.001)
    assert asha.seat(1) == (AWAY if start else None)
    bina.hello()
    assert asha.seat(1) == (HERE if start else None)


def test_an_offer_outlasts_a_restart(world):
    (asha,) = private_room(world, 1, start=True)
    hand = asha.view["hand"]
    asha.send("leave")
    world.restart(down=3600)
    asha.hello()
    assert asha.offer["ms"] == 130_000
    asha.send("rejoin")
    assert asha.view["hand"] == hand


def test_the_timings_are_settings(make_world):
    timings = {"auto_start_seconds": 1, "normal": 9, "grace_seconds": 2, "rejoin_seconds": 3}
    world = make_world(section(empty_room_seconds=4, **timings))
    asha, bina = Client(world), Client(world)
    asha.send("quick")
    bina.send("quick")
    world.advance(1)
    assert asha.state["turnMsLeft"] == 9_000
    bina.socket.drop()
    world.advance(2)
    assert asha.seat(1) == AWAY
    asha.send("leave")
    world.advance(3 + 4)
    assert (asha.offer, rooms(world)) == (None, 0)
