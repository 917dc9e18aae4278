"""What members hear of a guild's changes."""

import pytest

from tests.kernel.tables.readings import VIEW_CHANNEL, deny


@pytest.fixture
def member(room):
    person = room.member()
    person.connect()
    room.owner.socket.frames.clear()
    return person


def heard(person):
    frames, person.socket.frames = person.socket.frames, []
    return [(frame["t"], frame["d"]) for frame in frames]


def names(person):
    return [name for name, _ in heard(person)]


def test_a_guild_arrives_whole_for_its_creator_and_for_a_newcomer(world, room, member):
    person = world.person()
    person.connect()
    person.post("/guilds", {"name": "Mine"}).ok()
    person.post(f"/invites/{room.invite}").ok()
    events = heard(person)
    guilds = person.connect()["guilds"]
    assert events == [("GUILD_CREATE", guild) for guild in reversed(guilds)]
    ((name, added),) = heard(member)
    assert (name, added["guild_id"]) == ("GUILD_MEMBER_ADD", room.guild)
    assert added["user"]["id"] == person.id


@pytest.mark.parametrize("how", ["leave", "kick", "ban"])
def test_a_member_who_goes_loses_the_guild_and_hears_no_more(room, member, how):
    guild = f"/guilds/{room.guild}"
    caller, method, path = {
        "leave": (member, "DELETE", f"/users/@me{guild}"),
        "kick": (room.owner, "DELETE", f"{guild}/members/{member.id}"),
        "ban": (room.owner, "PUT", f"{guild}/bans/{member.id}"),
    }[how]
    caller.call(method, path).ok()
    ((name, removed),) = heard(room.owner)
    assert (name, removed["user"]["id"]) == ("GUILD_MEMBER_REMOVE", member.id)
    room.enter()
    assert heard(member) == [("GUILD_DELETE", {"id": room.guild})]


def test_a_guild_is_renamed_and_deleted(room, member):
    guild = f"/guilds/{room.guild}"
    room.owner.patch(guild, {"name": "Çayhane"}).ok()
    assert member.socket.event("GUILD_UPDATE")["name"] == "Çayhane"
    room.owner.post(f"{guild}/delete").ok()
    for person in (member, room.owner):
        assert heard(person)[-1] == ("GUILD_DELETE", {"id": room.guild})


def test_roles_and_their_holders_are_announced(room, member):
    role = room.give_role(member, 0)
    (_, guild), (name, holder) = heard(member)
    assert role in [each["id"] for each in guild["roles"]]
    assert (name, holder["roles"]) == ("GUILD_MEMBER_UPDATE", [role])


def test_a_channel_is_created_changed_and_deleted(room, member):
    owner = room.owner
    made = owner.post(f"/guilds/{room.guild}/channels", {"name": "Yeni", "type": 2}).ok()
    changed = owner.patch(f"/channels/{made['id']}", {"room_theme": "oyun-odasi"}).ok()
    owner.delete(f"/channels/{made['id']}").ok()
    events = [("CHANNEL_CREATE", made), ("CHANNEL_UPDATE", changed), ("CHANNEL_DELETE", changed)]
    assert heard(member) == heard(owner) == events


def test_a_channel_out_of_sight_is_deleted_and_silent_until_it_is_back(room, member):
    deny(room, member, VIEW_CHANNEL)
    assert (names(member), names(room.owner)) == (["CHANNEL_DELETE"], ["CHANNEL_UPDATE"])
    room.owner.patch(room.path, {"name": "Secret"}).ok()
    room.table().open(room.owner).ok()
    assert heard(member) == []
    room.owner.delete(f"{room.path}/permissions/{member.id}").ok()
    assert names(member) == ["CHANNEL_CREATE", "VOICE_STATE_UPDATE"]


def test_a_role_brings_channels_into_sight(room, member):
    room.owner.patch(f"/guilds/{room.guild}/roles/{room.guild}", {"permissions": "0"}).ok()
    assert names(member) == ["GUILD_UPDATE", "CHANNEL_DELETE"]
    room.give_role(member, VIEW_CHANNEL)
    assert names(member)[-2:] == ["CHANNEL_CREATE", "VOICE_STATE_UPDATE"]


def test_a_deleted_role_leaves_its_holders_and_takes_its_channels_with_it(room, member):
    guild = f"/guilds/{room.guild}"
    room.owner.patch(f"{guild}/roles/{room.guild}", {"permissions": "0"}).ok()
    role = room.give_role(member, VIEW_CHANNEL)
    heard(member)
    room.owner.delete(f"{guild}/roles/{role}").ok()
    assert names(member) == ["GUILD_UPDATE", "CHANNEL_DELETE"]
    assert [each["roles"] for each in member.get(f"{guild}/members").ok()] == [[], []]


@pytest.mark.embedded
@pytest.mark.parametrize("seed", range(8))
def test_what_changes_while_ready_is_put_together_follows_it(world, room, seed):
    person = room.member()
    for _ in range(2):
        person.post("/guilds", {"name": "Mine"}).ok()
    guild = f"/guilds/{room.guild}"
    ready, _ = world.clock.interleave(
        person.connect, lambda: room.owner.patch(guild, {"name": "New"}).ok(), seed=seed
    )
    assert b'"s":1,"t":"READY"' in person.socket.heard[1]
    known = [ready["guilds"][0]["properties"], *person.socket.events("GUILD_UPDATE")]
    assert known[-1]["name"] == "New"


def test_a_full_channel_is_emptied_for_all_who_see_it(room, member):
    people = [room.owner, *(room.enter() for _ in range(10))]
    heard(member)
    room.owner.post(f"/guilds/{room.guild}/delete").ok()
    left = member.socket.events("VOICE_STATE_UPDATE")
    assert [state["member"]["user"]["id"] for state in left] == [each.id for each in people]
    assert names(member) == ["GUILD_DELETE"]
