import pytest

from tests.plugins.callbreak.clients import PASSWORD, PATH, Client, kinds, private_room, section

HELLO = {"t": "hello", "v": 1, "name": "Asha"}
WRONG = {"name": "Sabin", "password": "guess"}
RIGHT = {"name": "Sabin", "password": PASSWORD}


@pytest.fixture
def config():
    return {**section(founders_password=PASSWORD), "limits": {"scale": 1}}


@pytest.fixture
def small(make_world, config):
    """A tenth of every limit."""
    return make_world({**config, "limits": {"scale": 0.1}})


def test_five_wrong_passwords_lock_out_both_the_address_and_the_token(world):
    guesser = Client(world)
    for _ in range(5):
        Client(world).found()
        assert "password" in guesser.refused("founders", **WRONG)
    assert guesser.refused("founders", **RIGHT) == "Too many tries. Wait 600 s"
    assert "Too many" in Client(world).refused("founders", **RIGHT)
    world.address = "127.0.0.2"
    guesser.hello()
    assert "Too many" in guesser.refused("founders", **RIGHT)
    Client(world).found()
    world.clock.skip(600)
    world.advance(1)
    guesser.hello()
    for _ in range(4):
        assert "password" in guesser.refused("founders", **WRONG)
    guesser.found()


def test_no_ten_minutes_hold_a_sixth_wrong_password(world):
    guesser = Client(world)
    guesser.refused("founders", **WRONG)
    world.advance(100)
    for _ in range(4):
        guesser.refused("founders", **WRONG)
    world.advance(499.999)
    assert guesser.refused("founders", **WRONG) == "Too many tries. Wait 1 s"
    world.advance(0.001)
    assert "password" in guesser.refused("founders", **WRONG)
    assert guesser.refused("founders", **WRONG) == "Too many tries. Wait 100 s"


def test_the_founders_lockout_survives_a_restart_and_ends_on_time(world):
    guesser = Client(world)
    for _ in range(5):
        guesser.refused("founders", **WRONG)
    world.restart(down=100)
    assert Client(world).refused("founders", **RIGHT) == "Too many tries. Wait 500 s"
    world.address = "127.0.0.2"
    guesser.hello()
    assert guesser.refused("founders", **RIGHT) == "Too many tries. Wait 500 s"
    world.restart(down=500)
    guesser.hello()
    guesser.found()


def test_the_address_of_a_wrong_password_is_deleted_once_it_no_longer_counts(world):
    def addresses():
        stored = world.host.database.execute_sql("SELECT subject FROM callbreak_lockouts")
        return [subject for (subject,) in stored if "." in subject]

    Client(world).refused("founders", **WRONG)
    world.clock.skip(3300)
    world.address = "127.0.0.2"
    Client(world).refused("founders", **WRONG)
    world.clock.skip(300)
    world.advance(1)
    assert addresses() == ["127.0.0.2"]


def test_a_store_of_format_1_keeps_its_identities_and_gains_the_lockout(world):
    guesser = Client(world)
    player_id, database = guesser.id, world.host.database
    database.execute_sql("DROP TABLE callbreak_lockouts")
    database.execute_sql("UPDATE schema_versions SET version = 1 WHERE owner = 'callbreak'")
    world.restart()
    guesser.hello()
    answers = [guesser.refused("founders", **WRONG) for _ in range(6)]
    assert (guesser.id, answers[-1]) == (player_id, "Too many tries. Wait 600 s")


def test_a_locked_out_token_uses_up_no_tries_of_its_new_address(world):
    guesser = Client(world)
    for address in ("127.0.0.1", "127.0.0.2"):
        world.address = address
        guesser.hello()
        for _ in range(5):
            guesser.refused("founders", **WRONG)
    Client(world).found()


def test_wrong_codes_are_limited_for_an_address_and_right_ones_are_free(world):
    (host,) = private_room(world, 1)
    guesser = Client(world)
    for _ in range(20):
        guesser.send("join", code=host.room["code"])
        guesser.send("leave")
        assert guesser.refused("join", code="KTM42") == "No room has that code"
    assert "Too many" in Client(world).refused("join", code=host.room["code"])


def test_new_identities_are_limited_for_an_address_and_known_ones_are_free(small):
    known, *_ = (Client(small) for _ in range(20))
    small.advance(1)
    socket = small.connect(PATH)
    socket.send(HELLO)
    assert (kinds(socket.frames), socket.closed()) == (["error"], 1013)
    assert kinds(known.hello()) == ["room"]
    small.address = "127.0.0.2"
    assert Client(small).online == 21


def test_new_rooms_are_limited_for_an_address(small):
    for _ in range(6):
        Client(small).send("create")
    assert "Too many" in Client(small).refused("create")
    assert "Too many" in Client(small).refused("quick")
    assert sum(small.host.tables.count().values()) == 6


def test_a_flood_closes_its_socket(world):
    socket = Client(world).socket
    for _ in range(300):
        socket.send("{")
    assert socket.closed() == 1008


def test_many_sockets_share_their_addresss_messages(small):
    sockets = [Client(small).socket for _ in range(6)]
    for socket in sockets * 25:
        socket.send({"t": "ping"})
    assert [kinds(socket.frames).count("pong") for socket in sockets] == [23] * 6
    assert "Too many" in sockets[0].frames[-1]["message"]
