"""Sessions that identify with `scope: "channel"`."""

import pytest

from oyunhane.kernel.gateway import voice_events
from oyunhane.kernel.testing.people import Room
from tests.kernel.tables.readings import VIEW_CHANNEL, deny


@pytest.fixture
def other(world, room):
    """A second channel of the same guild."""
    return Room(world, beside=room)


@pytest.fixture
def scoped(world, room, other):
    person = room.member("scoped")
    world.advance(1)
    person.connect(scope="channel")
    return person


def heard(person):
    frames, person.socket.frames = person.socket.frames, []
    return [(frame["t"], frame["d"]) for frame in frames]


def places(person):
    updates = person.socket.events("VOICE_STATE_UPDATE")
    return [(state["user_id"], state["channel_id"]) for state in updates]


def counts(person):
    return [each["head_counts"] for each in person.socket.events("CHANNEL_HEAD_COUNTS")]


def test_ready_has_the_people_of_the_accounts_own_channels_and_counts_for_all(room, other):
    person, beside = other.enter(), other.enter()
    beside.come_back(other)
    (guild,) = person.connect(scope="channel")["guilds"]
    assert [state["user_id"] for state in guild["voice_states"]] == [person.id, *[beside.id] * 2]
    assert [member["user"]["id"] for member in guild["members"]] == [person.id, beside.id]
    assert guild["head_counts"] == {room.channel: 1, other.channel: 2}


def test_a_session_without_scope_gets_nothing_new(world, room, other):
    person = room.member()
    (guild,) = person.connect()["guilds"]
    person.join_voice(other)
    world.advance(2)
    assert "head_counts" not in guild
    assert [state["user_id"] for state in guild["voice_states"]] == [room.owner.id]
    assert [name for name, _ in heard(person)] == ["VOICE_STATE_UPDATE"]


def test_a_guild_that_is_joined_later_is_scoped_too(world, room):
    person = world.person()
    person.connect(scope="channel")
    person.post(f"/invites/{room.invite}").ok()
    guild = person.socket.event("GUILD_CREATE")
    assert (guild["voice_states"], guild["head_counts"]) == ([], {room.channel: 1})


def test_joining_brings_the_whole_channel_and_then_each_change(room, scoped):
    scoped.ask_voice(room)
    (server, _), (name, whole), (update, _) = heard(scoped)
    assert (server, name, update) == (
        "VOICE_SERVER_UPDATE",
        "CHANNEL_VOICE_STATES",
        "VOICE_STATE_UPDATE",
    )
    assert (whole["guild_id"], whole["channel_id"]) == (room.guild, room.channel)
    assert whole["voice_states"] == room.member().connect()["guilds"][0]["voice_states"]
    late = room.enter()
    late.leave_voice()
    assert places(scoped) == [(late.id, room.channel), (late.id, None)]


def test_every_scoped_session_of_the_account_follows_it(room, scoped):
    first = scoped.socket
    scoped.come_back(room)
    assert len(first.event("CHANNEL_VOICE_STATES")["voice_states"]) == 2


def test_leaving_is_the_last_that_is_heard_of_a_channel(room, scoped):
    scoped.join_voice(room)
    heard(scoped)
    scoped.leave_voice()
    room.enter()
    assert places(scoped) == [(scoped.id, None)]


def test_someone_who_moves_to_another_channel_is_seen_to_leave(room, other, scoped):
    scoped.join_voice(room)
    heard(scoped)
    room.owner.join_voice(other, connection_id=room.owner.connection)
    assert places(scoped) == [(room.owner.id, None)]


def test_an_account_that_is_moved_gets_its_new_channel_and_is_not_seen_to_leave(
    room, other, scoped
):
    scoped.join_voice(room)
    heard(scoped)
    path = f"/guilds/{room.guild}/members/{scoped.id}"
    room.owner.patch(path, {"channel_id": other.channel}).ok()
    assert scoped.socket.event("CHANNEL_VOICE_STATES")["channel_id"] == other.channel
    assert places(scoped) == [(scoped.id, other.channel)]


def test_other_channels_are_counted_at_most_once_a_second(world, room, other, scoped):
    people = [other.enter() for _ in range(3)]
    room.owner.leave_voice()
    assert heard(scoped) == []
    world.advance(1)
    assert counts(scoped) == [{other.channel: 3, room.channel: 0}]
    people[0].ask_voice(other, connection_id=people[0].connection, self_mute=True)
    world.advance(5)
    assert heard(scoped) == []


def test_a_guild_with_many_listeners_is_counted_less_often(world, room, other, scoped, monkeypatch):
    monkeypatch.setattr(voice_events, "HEAD_COUNTS_PER_SECOND", 1)
    for _ in range(2):
        room.member().connect(scope="channel")
    told = []
    for _ in range(4):
        other.enter()
        world.advance(1)
        told.append(counts(scoped))
    assert told == [[{other.channel: 1}], [], [], [{other.channel: 4}]]


def test_a_hidden_channel_is_counted_only_once_it_is_in_sight(world, room, other, scoped):
    deny(other, scoped, VIEW_CHANNEL)
    other.enter()
    world.advance(1)
    assert counts(scoped) == []
    assert scoped.connect(scope="channel")["guilds"][0]["head_counts"] == {room.channel: 1}
    room.owner.delete(f"{other.path}/permissions/{scoped.id}").ok()
    assert [name for name, _ in heard(scoped)] == ["CHANNEL_CREATE"]
    world.advance(1)
    assert counts(scoped) == [{other.channel: 1}]


def test_members_are_heard_of_only_in_a_shared_channel(room, other, scoped):
    scoped.join_voice(room)
    near, far = room.enter(), other.enter()
    for person in (far, near, scoped):
        room.give_role(person, 0)
    room.owner.delete(f"/guilds/{room.guild}/members/{far.id}").ok()
    members = [(name, data["user"]["id"]) for name, data in heard(scoped) if "MEMBER" in name]
    assert members == [("GUILD_MEMBER_UPDATE", near.id), ("GUILD_MEMBER_UPDATE", scoped.id)]


def test_a_kicked_member_hears_that_they_left_and_no_more(world, room, scoped):
    scoped.join_voice(room)
    heard(scoped)
    room.owner.delete(f"/guilds/{room.guild}/members/{scoped.id}").ok()
    room.enter()
    world.advance(1)
    (left, state), (deleted, _) = heard(scoped)
    assert (left, deleted) == ("VOICE_STATE_UPDATE", "GUILD_DELETE")
    assert (state["channel_id"], state["member"]["user"]["id"]) == (None, scoped.id)


def test_a_late_resume_keeps_the_scope_and_brings_the_channel_again(world, room, other):
    person = room.member()
    session_id = person.connect(scope="channel")["session_id"]
    person.join_voice(room)
    person.socket.drop()
    world.advance(11)
    other.enter()
    socket = world.connect("/gateway?v=1")
    socket.send({"op": 6, "d": {"token": person.credential, "session_id": session_id, "seq": 4}})
    assert len(socket.event("CHANNEL_VOICE_STATES")["voice_states"]) == 2
    assert {state["user_id"] for state in socket.events("VOICE_STATE_UPDATE")} == {person.id}


def test_an_unknown_scope_is_refused(world):
    socket = world.connect("/gateway?v=1")
    socket.send({"op": 2, "d": {"token": world.person().credential, "scope": "table"}})
    assert socket.closed() == 4002
