"""Notifications on two nodes. Every push goes to the stand-in on loopback."""

from tests.plugins.cluster.nodes import enter
from tests.plugins.notifications.conftest import config, service  # noqa: F401
from tests.support.live import until

ANNOUNCEMENT = {"text": "Çay hazır", "until": "2099-01-01T00:00:00Z"}


def subscribe(person, service, name):  # noqa: F811
    person.put("/users/@me/push-subscriptions", service.subscription(name)).ok()


def test_a_notification_and_its_push_are_sent_once(cluster, service):  # noqa: F811
    people = [node.person(f"member{number}") for number, node in enumerate(cluster.nodes * 2)]
    for number, person in enumerate(people):
        person.connect()
        subscribe(person, service, number)
    cluster.nodes[0].admin.put("/admin/announcement", ANNOUNCEMENT).ok()
    cluster.advance(65)
    assert sorted(push["path"] for push in service.pushes) == ["/0", "/1", "/2", "/3"]
    assert len({push["vapid_key"] for push in service.pushes}) == 1
    for person in people:
        assert len(person.socket.events("NOTIFICATION_CREATE")) == 1
        assert len(person.get("/users/@me/notifications").ok()["notifications"]) == 1


def test_a_move_on_one_node_calls_a_player_whose_tab_is_hidden_on_the_other(cluster, service):  # noqa: F811
    room = cluster.nodes[0].room()
    table = room.play("chess", [enter(node, room) for node in cluster.nodes])
    (away,) = (person for person in table.players.values() if person is not table.mover())
    subscribe(away, service, "phone")
    away.socket.send({"op": 90, "d": {"tab": "one", "visible": False}})
    table.move()
    cluster.advance(5)
    assert [push["key"] for push in service.pushes] == ["turn"]
    assert len(away.socket.events("NOTIFICATION_CREATE")) == 1


def test_two_real_nodes_that_race_for_the_outbox_send_each_push_once(live_cluster, config, service):  # noqa: F811
    one, other = live_cluster.start(config, config).nodes
    for number in range(60):
        if number % 10 == 0:
            person = other.person(f"member{number}")
        subscribe(person, service, number)
    one.admin.put("/admin/announcement", ANNOUNCEMENT).ok()
    until(lambda: len({push["path"] for push in service.pushes}) == 60)
    assert len(service.pushes) == 60
