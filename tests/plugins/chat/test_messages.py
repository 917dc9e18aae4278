"""Room talk, table talk and their history."""

import peewee
import pytest

from oyunhane.kernel.testing.people import Room
from oyunhane.plugins.chat.models import MessageRow
from tests.plugins.chat.talking import (
    FORBIDDEN,
    MANAGE_MESSAGES,
    SEND_MESSAGES,
    VIEW_CHANNEL,
    heard,
    history,
    report,
    say,
    text_channel,
)

DAY = 86_400


def stored(world):
    return MessageRow.select().count(world.storage.database)


def test_a_message_has_discords_shape_and_goes_to_those_in_the_channel(room):
    ayse, can, away = room.enter("ayse"), room.enter(), room.member()
    away.connect()
    message = say(ayse, room, "Çay <b>geldi</b>", nonce="n1").ok(200)
    assert message == {
        "id": message["id"],
        "channel_id": room.channel,
        "guild_id": room.guild,
        "author": ayse.get(f"/users/{ayse.id}/profile").ok()["user"],
        "content": "Çay <b>geldi</b>",
        "timestamp": "2026-10-03T07:12:00.000Z",
        "nonce": "n1",
        "slot": None,
    }
    assert ayse.socket.events("MESSAGE_CREATE") == can.socket.events("MESSAGE_CREATE") == [message]
    assert heard(away) == []
    assert away.get(f"{room.path}/messages").ok() == [message]


def test_history_is_paged_newest_first_and_outlives_a_restart(world, room):
    ids = [say(room.owner, room, str(number)).ok()["id"] for number in range(6)]
    say(room.owner, Room(world, beside=room), "elsewhere").ok()
    world.restart()
    pages = {
        "limit=2": "54",
        f"before={ids[3]}&limit=2": "21",
        f"after={ids[1]}&limit=2": "32",
        f"after={ids[0]}&before={ids[3]}": "21",
        f"before={'9' * 20}": "543210",
        f"around={ids[2]}&limit=1": "2",
        f"around={ids[2]}&limit=3": "321",
        f"around={ids[3]}&limit=4": "4321",
        f"around={'9' * 20}&limit=4": "54",
        "around=0&limit=4": "10",
    }
    assert {query: "".join(history(room.owner, room, query)) for query in pages} == pages
    assert room.owner.get(f"{room.path}/messages?limit=101").fault == "limit"
    assert room.owner.get(f"{room.path}/messages?around=1&before=2").fault == "around"


@pytest.mark.parametrize("content", ["", " \n", "\u3164\u200b", "a" * 501, None, 5])
def test_an_empty_or_overlong_message_is_refused_by_name(world, room, content):
    assert say(room.owner, room, content).fault == "content"
    assert stored(world) == 0


def test_five_hundred_characters_of_any_script_are_kept_as_typed(room):
    content = "👩‍👩‍👧 שלום\u202e ğ\u0301\n".ljust(500, "ş")
    say(room.owner, room, content).ok()
    assert history(room.owner, room) == [content]


def test_the_eleventh_in_ten_seconds_has_to_wait(make_world, config):
    world = make_world(config | {"limits": {"scale": 1}})
    room = world.room()
    assert [say(room.owner, room).status for _ in range(11)] == [200] * 10 + [429]
    world.advance(1)
    say(room.owner, room).ok()


@pytest.mark.parametrize("nonce", ["7", 7])
def test_a_repeated_nonce_makes_no_second_message_even_after_a_deletion(room, nonce):
    ayse, can = room.enter(), room.enter()
    first = say(ayse, room, nonce=nonce).ok()
    assert (say(ayse, room, nonce=nonce).ok(), first["nonce"]) == (first, nonce)
    say(can, room, "mine", nonce=nonce).ok()
    ayse.delete(f"{room.path}/messages/{first['id']}").ok()
    assert say(ayse, room, nonce=nonce).ok()["content"] == ""
    assert (heard(can), history(can, room)) == (["selam", "mine"], ["mine"])


def test_a_message_that_cannot_be_stored_is_neither_acknowledged_nor_sent(world, room):
    database, execute = world.storage.database, world.storage.database.execute_sql

    def refuse(sql, *arguments):
        if "INSERT" in sql and "chat_messages" in sql:
            raise peewee.OperationalError("disk I/O error")
        return execute(sql, *arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "execute_sql", refuse)
        assert say(room.owner, room).status == 503
    assert (heard(room.owner), history(room.owner, room)) == ([], [])


def test_sending_is_allowed_unless_an_overwrite_denies_it_and_reading_needs_only_sight(world, room):
    ayse, can, stranger = room.member(), room.member(), world.person()
    say(ayse, room).ok()
    for target, overwrite in (
        (room.guild, {"type": 0, "deny": str(SEND_MESSAGES)}),
        (can.id, {"type": 1, "allow": str(SEND_MESSAGES)}),
    ):
        room.owner.put(f"{room.path}/permissions/{target}", overwrite).ok()
    assert (say(ayse, room).refusal, history(ayse, room)) == (FORBIDDEN, ["selam"])
    say(can, room).ok()
    room.owner.put(f"{room.path}/permissions/{can.id}", {"type": 1, "deny": str(VIEW_CHANNEL)}).ok()
    for person in (can, stranger):
        assert say(person, room).refusal == person.get(f"{room.path}/messages").refusal == FORBIDDEN


def test_a_message_is_deleted_by_its_author_or_with_manage_messages(world, room):
    ayse, can = room.enter(), room.enter()
    first, second = (f"{room.path}/messages/{say(ayse, room).ok()['id']}" for _ in range(2))
    assert can.delete(first).refusal == FORBIDDEN
    elsewhere = first.replace(room.channel, Room(world, beside=room).channel)
    assert ayse.delete(elsewhere).refusal == (404, "UNKNOWN_MESSAGE")
    ayse.delete(first).ok(204)
    assert can.get(f"{room.path}/chat-permissions").ok() == {"manage_messages": False}
    room.give_role(can, MANAGE_MESSAGES)
    assert can.get(f"{room.path}/chat-permissions").ok() == {"manage_messages": True}
    can.delete(second).ok(204)
    told = [deleted["id"] for deleted in room.owner.socket.events("MESSAGE_DELETE")]
    assert told == [path.rpartition("/")[2] for path in (first, second)]
    assert (history(ayse, room), ayse.delete(first).status) == ([], 404)


def test_table_talk_is_for_its_players_and_spectators_and_ends_with_the_table(room):
    table, spectator = room.play("chess"), room.enter()
    first, third = table.players.values()
    table.watch(spectator).ok()
    assert say(first, room, "iyi oyunlar", slot="T01").ok()["slot"] == "T01"
    say(spectator, room, "bol şans", slot="T01").ok()
    for person in (third, spectator):
        assert (
            heard(person) == history(person, room, "slot=T01")[::-1] == ["iyi oyunlar", "bol şans"]
        )
    assert heard(room.owner) == history(first, room) == []
    outside = (403, "CHAT_NOT_AT_TABLE")
    assert say(room.owner, room, slot="T01").refusal == outside
    assert room.owner.get(f"{room.path}/messages?slot=T01").refusal == outside
    assert say(first, room, slot="T02").refusal == (404, "UNKNOWN_TABLE_GAME")

    table.leave(first).ok()
    say(third, room, "eyvallah", slot="T01").ok()
    table.open(third).ok()
    assert history(third, room, "slot=T01") == []


def test_a_text_channels_talk_goes_to_all_who_can_see_it(room):
    text, ayse, hidden, blocker = text_channel(room), room.member(), room.enter(), room.enter()
    ayse.connect()
    room.owner.put(
        f"{text.path}/permissions/{hidden.id}", {"type": 1, "deny": str(VIEW_CHANNEL)}
    ).ok()
    blocker.put(f"/users/@me/blocks/{room.owner.id}").ok()
    message = say(room.owner, text).ok()
    assert [heard(each) for each in (room.owner, ayse, hidden, blocker)] == [["selam"]] * 2 + [
        []
    ] * 2
    room.owner.delete(f"{text.path}/messages/{message['id']}").ok()
    assert ayse.socket.event("MESSAGE_DELETE")["id"] == message["id"]
    assert hidden.socket.events("MESSAGE_DELETE") == []


def test_nobody_reads_a_private_rooms_talk_from_before_they_joined(world, room):
    table, leaver = room.play("chess"), room.member()
    first = table.players[1]
    early = [say(first, room, "early", **where).ok() for where in ({}, {"slot": "T01"})]
    world.advance(1)
    leaver.delete(f"/users/@me/guilds/{room.guild}").ok()
    leaver.post(f"/invites/{room.invite}").ok()
    table.watch(late := room.enter()).ok()
    for where in ({}, {"slot": "T01"}):
        say(first, room, "late", **where).ok()
    for query in ("", "slot=T01", "after=0&limit=1", f"around={early[0]['id']}"):
        assert history(late, room, query) == ["late"]
    assert (history(leaver, room), history(first, room)) == (["late"], ["late", "early"])
    assert [report(late, message).fault for message in early] == ["message_id"] * 2


def test_messages_are_kept_for_history_days(make_world):
    world = make_world({"plugins": {"chat": {"history_days": 2}}})
    room = world.room()
    for content in ("old", "new"):
        say(room.owner, room, content).ok()
        world.restart(DAY)
    assert history(room.owner, room) == ["new"]
    world.advance(601)
    assert stored(world) == 1


def test_messages_go_with_their_author_and_with_their_channel(world, room):
    ayse, other = room.member(), Room(world, beside=room)
    for person, where in ((ayse, room), (room.owner, room), (room.owner, other)):
        say(person, where).ok()
    ayse.post("/users/@me/delete").ok()
    assert stored(world) == 2
    room.owner.delete(other.path).ok()
    assert (stored(world), history(room.owner, room)) == (1, ["selam"])


def test_readers_are_told_when_a_deleted_accounts_messages_go(world, room):
    table, text = room.play("chess"), text_channel(room)
    table.watch(rude := room.enter()).ok()
    sent = [say(rude, room).ok(), say(rude, room, slot="T01").ok(), say(rude, text).ok()]
    world.admin.delete(f"/admin/users/{rude.id}").ok()
    told = [
        {key: message[key] for key in ("channel_id", "guild_id", "slot")}
        | {"ids": [message["id"]], "author_id": rude.id}
        for message in reversed(sent)
    ]
    assert table.players[1].socket.events("MESSAGE_DELETE_BULK") == told
    assert room.owner.socket.events("MESSAGE_DELETE_BULK") == [told[0], told[2]]
