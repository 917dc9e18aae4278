"""A guild's events reach the right sessions on another node."""

import pytest

from oyunhane.kernel.testing.people import Room
from tests.kernel.tables.readings import VIEW_CHANNEL, deny


@pytest.fixture
def room(cluster):
    return cluster.nodes[0].room()


@pytest.fixture
def far(cluster, room):
    """A member who uses the other node, and is not connected yet."""
    person = room.member("far")
    person.server = cluster.nodes[1]
    cluster.advance()
    return person


def names(cluster, person, seconds=0):
    cluster.advance(seconds)
    frames, person.socket.frames = person.socket.frames, []
    return [frame["t"] for frame in frames]


def lose_messages(cluster):
    """The deaf node subscribes afresh, and ten seconds pass."""
    cluster.deaf.pop().storage.fanout.connect()
    cluster.advance(10)


def test_a_scoped_session_gets_counts_and_its_channel_from_another_node(cluster, room, far):
    other = Room(room.server, beside=room)
    cluster.advance(1)
    far.connect(scope="channel")
    other.enter()
    cluster.advance(1)
    assert far.socket.event("CHANNEL_HEAD_COUNTS")["head_counts"] == {other.channel: 1}
    assert names(cluster, far) == []
    far.server = room.server
    scoped = far.socket
    far.come_back(other)
    late = other.enter()
    cluster.advance()
    assert far.id in [s["user_id"] for s in scoped.event("CHANNEL_VOICE_STATES")["voice_states"]]
    assert [state["user_id"] for state in scoped.events("VOICE_STATE_UPDATE")] == [far.id, late.id]


def test_sight_of_a_channel_follows_overwrites_and_roles_on_another_node(cluster, room, far):
    far.connect()
    room.owner.patch(f"/guilds/{room.guild}/roles/{room.guild}", {"permissions": "0"}).ok()
    assert names(cluster, far) == ["GUILD_UPDATE", "CHANNEL_DELETE"]
    room.give_role(far, VIEW_CHANNEL)
    assert names(cluster, far)[-2:] == ["CHANNEL_CREATE", "VOICE_STATE_UPDATE"]
    deny(room, far, VIEW_CHANNEL)
    room.owner.leave_voice()
    assert names(cluster, far) == ["CHANNEL_DELETE"]


def test_a_node_that_missed_a_kick_stops_telling_the_member(cluster, room, far):
    far.connect()
    cluster.deaf.add(far.server)
    room.owner.delete(f"/guilds/{room.guild}/members/{far.id}").ok()
    lose_messages(cluster)
    room.enter()
    assert names(cluster, far) == []


def test_a_node_that_missed_a_join_begins_telling_the_member(cluster, room):
    person = cluster.nodes[1].person()
    person.connect()
    cluster.deaf.add(person.server)
    person.server = room.server
    person.post(f"/invites/{room.invite}").ok()
    lose_messages(cluster)
    room.owner.leave_voice()
    assert names(cluster, person) == ["VOICE_STATE_UPDATE"]
