"""A friend's table that needs one more."""

from oyunhane.plugins.friends.models import CallRow
from tests.plugins.friends.circles import befriend, block, notified

CALL = ["ayse’s table needs one more."]


def open_and_wait(world, table, person, game="chess", **terms):
    table.open(person, game, **terms).ok()
    world.advance(4)


def test_friends_who_could_sit_are_told_once_until_it_fills(world, room):
    ayse, bora, cem, busy = (room.enter(name) for name in ("ayse", "bora", "cem", "busy"))
    friend, blocked, stranger = room.member(), room.member(), room.member()
    outsider = world.person("outsider")
    befriend(ayse, friend, blocked, busy, outsider, bora)
    befriend(bora, friend)
    block(cem, blocked)
    room.table("T02").open(busy, "okey").ok()
    table = room.table()
    open_and_wait(world, table, ayse, "okey")
    assert notified(friend) == []
    table.join(bora, 2).ok()
    table.join(cem, 3).ok()
    world.advance(4)
    [told] = friend.get("/users/@me/notifications").ok()["notifications"]
    assert (told["link"], notified(friend)) == (f"/#/room/{room.channel}/T01", CALL)
    assert not any(map(notified, (blocked, stranger, outsider, busy, bora)))
    table.join(room.owner, 4).ok()
    assert notified(friend) == []


def test_nobody_is_called_to_a_chair_that_is_kept_or_that_a_bot_takes(world, room):
    ayse, friend, table = room.enter("ayse"), room.member(), room.table()
    befriend(ayse, friend)
    friend.connect()
    open_and_wait(world, table, ayse, reserved={"3": room.owner.id})
    table.leave(ayse).ok()
    table.open(ayse, "chess").ok()
    ayse.put(f"{table.path}/bots/3").ok()
    world.advance(4)
    assert friend.socket.events("NOTIFICATION_CREATE") == []


def test_calls_cannot_pester(world, room):
    friend, table = room.member(), room.table()
    friend.connect()
    first, *others = callers = [room.enter() for _ in range(4)]
    befriend(friend, *callers)
    friend.socket.events("NOTIFICATION_CREATE")

    def calls(*people):
        for person in people:
            open_and_wait(world, table, person)
            table.leave(person).ok()
        return len(friend.socket.events("NOTIFICATION_CREATE"))

    assert calls(first, first) == 1
    assert calls(*others) == 2
    world.serve_idly(3600)
    friend.connect()
    first.come_back(room)
    assert calls(first) == 1


def test_the_name_of_a_deleted_caller_is_withdrawn(world, room):
    ayse, friend = room.enter("ayse"), room.member()
    befriend(ayse, friend)
    open_and_wait(world, room.table(), ayse)
    assert notified(friend) == CALL
    ayse.post("/users/@me/delete", {}).ok()
    assert notified(friend) == []


def test_a_deleted_callers_name_goes_even_if_the_call_is_no_longer_on_record(world, room):
    ayse, friend = room.enter("ayse"), room.member()
    befriend(ayse, friend)
    open_and_wait(world, room.table(), ayse)
    CallRow.delete().execute(world.host.database)  # As the pruning does after a day.
    ayse.post("/users/@me/delete", {}).ok()
    assert notified(friend) == []
