"""What moderators and changes of a guild do to connections and tables."""

import pytest

from tests.kernel.tables.readings import (
    CONNECT,
    MOVE_MEMBERS,
    NO_PERMISSION,
    NOT_IN_VOICE,
    VIEW_CHANNEL,
    canceled,
    column,
    deny,
    forfeit,
    updates,
    voice_states,
)


def move(room, actor, target, channel):
    return actor.patch(f"/guilds/{room.guild}/members/{target.id}", {"channel_id": channel})


REMOVALS = {
    "disconnect": lambda room, p: move(room, room.owner, p, None).ok(),
    "move": lambda room, p: move(room, room.owner, p, room.server.room(beside=room).channel).ok(),
    "kick": lambda room, p: room.owner.delete(f"/guilds/{room.guild}/members/{p.id}").ok(),
    "ban": lambda room, p: room.owner.put(f"/guilds/{room.guild}/bans/{p.id}").ok(),
    "deny connect": lambda room, p: deny(room, p, CONNECT),
    "deny view": lambda room, p: deny(room, p, VIEW_CHANNEL),
    "own leaving": lambda room, p: p.delete(f"/users/@me/guilds/{room.guild}").ok(),
}


@pytest.mark.parametrize("how", REMOVALS)
def test_whoever_is_put_out_loses_every_connection_and_a_player_gets_the_grace(world, room, how):
    table, watcher = room.play("chess"), room.enter()
    table.watch(watcher).ok()
    player = table.players[3]
    player.join_voice(room)
    for person in (player, watcher):
        REMOVALS[how](room, person)
        assert person.socket.events("VOICE_STATE_UPDATE")[-1]["channel_id"] != room.channel
    assert len(voice_states(room)) == 2
    assert (column(table, "connected"), table.summary()["spectator_count"]) == ([True, False], 0)
    world.advance(30)
    assert table.result() == forfeit(3, "disconnect")


def test_losing_the_role_that_gave_access_removes_the_connection(room):
    person = room.member()
    role = room.give_role(person, CONNECT)
    person.come_back(room)
    roles = f"/guilds/{room.guild}/roles"
    room.owner.patch(f"{roles}/{room.guild}", {"permissions": str(VIEW_CHANNEL)}).ok()
    assert len(voice_states(room)) == 2
    room.owner.delete(f"{roles}/{role}").ok()
    assert len(voice_states(room)) == 1


def test_a_moved_connection_keeps_its_id_and_its_socket(world, room):
    person, beside = room.enter(), world.room(beside=room)
    assert move(room, room.owner, person, beside.channel).ok(200)["user"]["id"] == person.id
    assert beside.table().open(person).status == 201
    person.socket.close()
    assert voice_states(beside) == []


def test_moving_needs_the_permission_and_a_higher_top_role(room):
    moderator, peer, member = room.enter(), room.enter(), room.enter()
    assert move(room, moderator, member, None).refusal == NO_PERMISSION
    role = room.give_role(moderator, MOVE_MEMBERS)
    room.owner.put(f"/guilds/{room.guild}/members/{peer.id}/roles/{role}").ok()
    assert {move(room, moderator, p, None).refusal for p in (peer, room.owner)} == {NO_PERMISSION}
    move(room, moderator, member, None).ok()
    assert move(room, moderator, member, None).refusal == NOT_IN_VOICE


def test_nobody_is_moved_where_they_could_not_go(world, room):
    person, owner = room.enter(), room.owner
    closed, full = world.room(beside=room), world.room(beside=room, user_limit=1)
    text = owner.post(f"/guilds/{room.guild}/channels", {"name": "t", "type": 0}).ok()["id"]
    deny(closed, person, CONNECT)
    full.enter()
    for channel, refusal in [
        (closed.channel, NO_PERMISSION),
        (full.channel, (400, "VOICE_CHANNEL_FULL")),
        (text, (400, "INVALID_CHANNEL_TYPE")),
        (world.room().channel, (404, "UNKNOWN_CHANNEL")),
    ]:
        assert move(room, owner, person, channel).refusal == refusal
    assert len(voice_states(room)) == 2


def test_a_moderator_reaches_no_connection_in_another_guild(world, room):
    person, far = room.enter(), world.room()
    person.post(f"/invites/{far.invite}").ok()
    person.join_voice(far)
    move(room, room.owner, person, None).ok()
    assert [len(voice_states(each)) for each in (room, far)] == [1, 2]


@pytest.mark.parametrize("whole_guild", [False, True])
def test_deleting_the_channel_ends_its_tables_and_frees_their_players(world, room, whole_guild):
    table, watcher, far = room.play("chess"), room.enter(), world.room()
    table.watch(watcher).ok()
    owner, player = room.owner, table.players[1]
    (owner.post(f"/guilds/{room.guild}/delete") if whole_guild else owner.delete(room.path)).ok()
    for person in (player, watcher):
        assert updates(person)[-1]["summary"]["result"] == canceled("theme_changed")
    assert player.get(table.path).refusal == (404, "UNKNOWN_CHANNEL")
    player.post(f"/invites/{far.invite}").ok()
    for _ in range(5):
        player.join_voice(far)
    far.table().open(player).ok(201)


def test_an_owner_who_hands_over_leaves_a_channel_that_only_the_owner_could_use(world, room):
    heir = room.member()
    room.owner.patch(f"/guilds/{room.guild}/roles/{room.guild}", {"permissions": "1024"}).ok()
    world.host.guilds.hand_over(room.guild, heir.id)
    assert heir.connect()["guilds"][0]["voice_states"] == []
