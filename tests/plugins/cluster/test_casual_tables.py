"""A casual table whose people are on two nodes."""

from tests.plugins.cluster.nodes import enter

SUMMARY = "TABLE_GAME_SUMMARY"


def test_another_node_hears_of_a_table_and_its_pause_but_not_of_its_moves(cluster):
    room, (here, there) = cluster.room(), cluster.nodes
    people, bystander = [enter(here, room), enter(there, room)], enter(there, room)
    table = room.play("chess", people, casual=True)
    table.move()
    for person in people:
        person.leave_voice()
    cluster.advance(1)
    heard = [news["summary"] for news in bystander.socket.events(SUMMARY)]
    assert [(each["status"], each["version"], "paused" in each) for each in heard] == [
        ("lobby", 0, False),
        ("playing", 1, False),
        ("playing", 3, False),
        ("playing", 4, True),
    ]
