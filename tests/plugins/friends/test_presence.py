"""Who is shown as online, and at which table."""

import pytest

from oyunhane.kernel.guilds import CONNECT
from tests.plugins.friends.circles import (
    ask,
    befriend,
    block,
    entries,
    notified,
    online,
    staff,
    updates,
)

HERE, AWAY = ("friend", True, None), ("friend", False, None)


@pytest.fixture
def ayse(room):
    return room.enter("ayse")


def friend_of(ayse, person):
    if not person.sockets:
        person.connect()
    befriend(ayse, person)
    updates(person)
    return person


def test_only_a_friend_hears_of_coming_and_going(world, ayse):
    friend, blocked, asker, asked, stranger = online(world, "f", "b", "a", "o", "s")
    admin = staff(world)
    admin.connect()
    befriend(ayse, friend, blocked)
    block(ayse, blocked)
    for sender, other in ((asker, ayse), (ayse, asked), (blocked, ayse), (admin, ayse)):
        ask(sender, other).ok()
    others = [blocked, asker, asked, stranger, admin]
    for person in (friend, *others):
        updates(person)
    ayse.socket.close()
    ayse.connect()
    ayse.connect()
    ayse.socket.close()
    assert updates(friend) == [AWAY, HERE]
    assert entries(friend)[ayse.id]["online"]
    for person in others:
        assert updates(person) == []
        assert not any(entry["online"] for entry in entries(person).values())


def test_a_table_is_shown_only_to_a_friend_who_could_watch_it(world, room, ayse):
    member, barred, outsider = (
        friend_of(ayse, each) for each in (room.member(), room.member(), world.person("outsider"))
    )
    denial = {"type": 1, "allow": "0", "deny": str(CONNECT)}
    room.owner.put(f"{room.path}/permissions/{barred.id}", denial).ok()
    table = room.table()
    table.open(ayse, "chess").ok()
    table.join(room.owner, 3).ok()
    place = {"guild_id": room.guild, "channel_id": room.channel, "slot": "T01"}
    assert entries(member)[ayse.id]["table"] == {**place, "game": "chess", "status": "playing"}
    for person in (barred, outsider):
        assert entries(person)[ayse.id].keys() == {"user", "state", "online"}
    table.leave(ayse).ok()
    assert updates(member) == [("friend", True, "lobby"), ("friend", True, "playing"), HERE]
    assert updates(barred) == updates(outsider) == []


def test_getting_up_from_a_lobby_that_goes_on_is_reported(room, ayse):
    friend, table = friend_of(ayse, room.member()), room.table()
    table.open(room.owner, "okey").ok()
    table.join(ayse, 2).ok()
    table.leave(ayse).ok()
    assert updates(friend) == [("friend", True, "lobby"), HERE]


def test_a_table_goes_with_its_room(world, room, ayse):
    friend = friend_of(ayse, room.member())
    room.table().open(ayse, "okey").ok()
    room.owner.post(f"/guilds/{room.guild}/delete").ok()
    world.advance(2)
    assert updates(friend)[-1] == HERE


def test_someone_who_appears_offline_gives_no_sign(world, room, ayse):
    friend = friend_of(ayse, room.member())
    ayse.patch("/users/@me/settings", {"appear_offline": True}).ok()
    assert updates(friend) == [AWAY]
    ayse.socket.close()
    ayse.come_back(room)
    room.table().open(ayse, "chess").ok()
    world.advance(5)
    assert (updates(friend), notified(friend)) == ([], [])
    assert entries(friend)[ayse.id].keys() == {"user", "state", "online"}
    assert not entries(friend)[ayse.id]["online"]
    ayse.patch("/users/@me/settings", {"appear_offline": False}).ok()
    assert updates(friend) == [("friend", True, "lobby")]


def test_a_new_name_reaches_friends(world, ayse):
    friend = friend_of(ayse, world.person("friend"))
    ayse.patch("/users/@me", {"global_name": "Ayşe"}).ok()
    ayse.socket.close()
    world.admin.patch(f"/admin/users/{ayse.id}", {"global_name": "Ayşe K."}).ok()
    names = [each["user"]["global_name"] for each in friend.socket.events("FRIEND_UPDATE")]
    assert names == ["Ayşe", "Ayşe", "Ayşe K."]
