"""What is unread, and the talk that goes on into a rematch."""

import pytest

from tests.plugins.chat.talking import heard, history, say
from tests.plugins.lobby.club import Club

RESIGN = {"type": "resign"}


def unread(person, room):
    found = person.get(f"{room.path}/unread-messages?slot=T01").ok()
    return [message["content"] for message in found]


def ack(person, room, message):
    return person.post(f"{room.path}/messages/{message['id']}/ack")


@pytest.fixture
def ended(room):
    """The two players of a game that has ended, and at which one of them spoke."""
    first, third = people = [room.enter(), room.enter()]
    table = room.play("chess", people)
    say(first, room, "iyi oyun", slot="T01").ok()
    table.act(third, RESIGN).ok()
    return people


def test_each_conversation_is_read_up_to_a_message_and_never_back(room, ended):
    first, third = ended
    outsider = room.enter()
    one, two, _ = (say(first, room, text).ok() for text in ("bir", "iki", "üç"))
    say(third, room, "own").ok()
    assert unread(third, room) == ["üç", "iki", "bir", "iyi oyun"]
    assert unread(outsider, room) == ["own", "üç", "iki", "bir"]
    for message in (two, one):
        ack(third, room, message).ok(204)
    assert unread(third, room) == ["üç", "iyi oyun"]
    told = {"channel_id": room.channel, "slot": None, "message_id": two["id"]}
    assert third.socket.events("MESSAGE_ACK") == [told]
    third.put(f"/users/@me/blocks/{first.id}").ok()
    assert unread(third, room) == []


def test_only_a_message_that_one_can_see_can_be_marked(room):
    message = say(room.owner, room).ok()
    room.server.clock.advance(1)
    assert ack(room.enter(), room, message).status == 404
    assert ack(room.owner, room, {"id": "1"}).status == 404


def test_a_halls_talk_is_unread_for_an_hour(make_world):
    world = make_world({"plugins": {"enabled": ["chess", "admin"], "chat": {}, "lobby": {}}})
    club = Club(world)
    hall = club.hall(0)
    ayse, bora = (hall.admit(club.visitor()) for _ in range(2))
    say(ayse, hall).ok()
    assert unread(bora, hall) == ["selam"]
    world.clock.advance(3601)
    assert unread(bora, hall) == []


def test_talk_goes_on_into_a_rematch_even_for_whoever_has_not_sat_down_yet(room, ended):
    first, third = ended
    table = room.table()
    table.open(third, "chess", reserved={"3": first.id}).ok()
    heard(first)
    say(third, room, "bir daha?", slot="T01").ok()
    assert heard(first) == ["bir daha?"]
    say(first, room, "olur", slot="T01").ok()
    table.join(first, 3).ok()
    assert history(third, room, "slot=T01") == ["olur", "bir daha?", "iyi oyun"]


@pytest.mark.parametrize("for_a_stranger", [False, True])
def test_any_other_table_starts_with_no_talk(room, ended, for_a_stranger):
    terms = {"reserved": {"3": room.enter().id}} if for_a_stranger else {}
    room.table().open(ended[0], "chess", **terms).ok()
    assert history(ended[0], room, "slot=T01") == []
