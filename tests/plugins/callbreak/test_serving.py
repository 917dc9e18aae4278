"""Real gunicorn, and real WebSockets."""

import pytest

from tests.plugins.callbreak.clients import HERE, Client, people, private_room, section
from tests.plugins.cluster.nodes import LiveCluster, at_once


@pytest.fixture
def config():
    return section(bot_delay_ms=0)


def play(client, until):
    """Answer each `state` as it comes, up to the first that `until` accepts."""
    answered = None
    while not until(state := client.state):
        if state["seq"] != answered and (message := client.next_move()):
            answered = state["seq"]
            client.socket.send(message)
        client.socket.take(t="state")


def all_play(clients, until):
    for client in clients:
        client.news()
    at_once(*(lambda client=client: play(client, until) for client in clients))


def is_over(state):
    return state["view"]["phase"] == "gameOver"


def test_four_clients_play_five_rounds_across_a_kill_in_mid_trick(live):
    clients = private_room(live, 4, start=True)
    all_play(
        clients, lambda state: state["view"]["round"] == 2 and len(state["view"]["trick"]) == 2
    )
    before = [(client.id, client.view, client.state["seq"]) for client in clients]

    live.restart()

    for client in clients:
        client.hello()
    assert [(client.id, client.view, client.state["seq"]) for client in clients] == before
    all_play(clients, is_over)
    for client in clients:
        assert (client.state["seq"], client.view["totals"]) == (5 * 57, clients[0].view["totals"])
        assert [client.seat(number) for number in range(4)] == [HERE] * 4
        assert client.latest("error") is None
    assert "ERROR" not in live.log


def test_a_crowd_on_two_nodes_fills_whole_rooms_and_loses_nobody(make_store, tmp_path):
    cluster = LiveCluster(make_store(), tmp_path)
    try:
        cluster.start(*[section(bot_delay_ms=0, rounds=1)] * 2)
        crowd = [Client(cluster) for _ in range(12)]
        at_once(*(lambda client=client: client.send("quick") for client in crowd))
        for client in crowd:
            client.state or client.socket.take(t="state")
        assert len({(client.room["code"], client.room["you"]) for client in crowd}) == 12
        assert len({client.room["code"] for client in crowd}) == 3
        all_play(
            [client for client in crowd if client.room["code"] == crowd[0].room["code"]], is_over
        )

        host, *friends = people(cluster, 4)
        host.send("create")
        code = host.room["code"]

        def come_and_go(client):
            for _ in range(3):
                client.send("join", code=code)
                client.send("leave")
            client.send("join", code=code)
            client.hello()

        at_once(*(lambda client=client: come_and_go(client) for client in friends))
        host.hello()
        assert sorted(host.names) == ["Asha", "Bina", "Chet", "Dev"]
        assert [host.seat(number) for number in range(4)] == [HERE] * 4
        assert not any("ERROR" in node.log for node in cluster.nodes)
    finally:
        cluster.kill()


@pytest.mark.parametrize(
    ("registration", "settings", "is_open"),
    [
        (True, {}, True),
        ("invite", {}, False),
        (False, {}, False),
        ("invite", {"rooms": True}, True),
        (False, {"rooms": True}, True),
        (True, {"rooms": False}, False),
    ],
)
def test_unless_the_operator_says_rooms_are_open_only_while_anyone_may_register(
    make_world, registration, settings, is_open
):
    plugins = {"enabled": ["web", "callbreak"], "callbreak": settings}
    world = make_world({"server": {"registration": registration}, "plugins": plugins})
    paths = ("/callbreak/ws", "/callbreak/lobbies", "/callbreak/asyncapi.json")
    assert [world.request("GET", path).status != 404 for path in paths] == [is_open] * 3
    site = world.request("GET", "/web/site").ok()
    assert site["closed_lobbies"] == ([] if is_open else ["callbreak"])


def test_a_room_that_was_open_closes_once_the_site_is_by_invitation(world):
    private_room(world, 2, start=True)
    world.restart(config={"server": {"registration": "invite"}})
    assert world.request("GET", "/callbreak/ws").status == 404
    world.advance(200)
    assert not any(world.host.tables.count().values())


def test_with_its_rooms_off_the_socket_is_gone_and_voice_tables_stay(make_world):
    world = make_world({"plugins": {"enabled": ["callbreak"], "callbreak": {"rooms": False}}})
    assert world.request("GET", "/callbreak/ws").status == 404
    assert world.room().play("callbreak").summary()["status"] == "playing"
