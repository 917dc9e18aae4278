"""The players of a running ranked game hear nobody else, and catch up when it ends."""

import pytest

from oyunhane.kernel.testing.people import Room
from tests.plugins.chat.talking import RANKED, heard, history, report, say, text_channel, verified
from tests.plugins.cluster.nodes import FakeCluster, enter
from tests.plugins.lobby.club import Club

RESIGN = {"type": "resign"}


@pytest.fixture
def config():
    return RANKED


@pytest.fixture
def table(world, room):
    return room.play("chess", verified(world, room.enter(), room.enter()), ranked=True)


def test_a_spectators_words_stay_from_the_players_until_the_game_ends(world, room, table):
    (first, third), spectator, other = table.players.values(), room.enter(), room.enter()
    for person in (spectator, other):
        table.watch(person).ok()
    say(spectator, room, "vezir!", slot="T01").ok()
    say(spectator, room, "vezir dedim").ok()
    say(first, room, "hmm", slot="T01").ok()
    assert heard(other) == ["vezir!", "vezir dedim", "hmm"]
    assert (heard(third), history(third, room, "slot=T01")) == (["hmm"], ["hmm"])
    assert history(third, room) == []

    table.act(first, RESIGN).ok()
    assert (heard(third), heard(other)) == (["vezir!", "vezir dedim"], [])
    assert heard(first) == ["hmm", "vezir!", "vezir dedim"]
    assert history(third, room, "slot=T01") == ["hmm", "vezir!"]
    first.socket.close()
    world.advance(301)
    assert heard(third) == []


def test_so_do_those_of_the_spectator_for_whom_there_is_no_subscription(world, room, table):
    first, third = table.players.values()
    for number in range(51):
        last = room.enter()
        assert table.watch(last).ok()["subscribed"] == (number < 50)
    say(last, room, "vezir!").ok()
    assert heard(first) == history(first, room) == []
    table.act(third, RESIGN).ok()
    assert heard(first) == history(first, room) == ["vezir!"]


@pytest.mark.parametrize("where", ["room", "text", "beside"])
def test_no_channel_of_the_guild_carries_a_hint(world, room, where):
    places = {"room": room, "text": text_channel(room), "beside": Room(world, beside=room)}
    place, (first, third) = places[where], verified(world, room.enter(), room.enter())
    say(room.owner, place, "before").ok()
    table = room.play("chess", [first, third], ranked=True)
    first.come_back(room if where == "text" else place)
    hint = say(room.member(), place, "hint").ok()
    say(third, place, "own").ok()
    assert (heard(first), history(first, place)) == (["own"], ["own", "before"])
    for query in (f"around={hint['id']}", "after=0"):
        assert history(first, place, query) == ["own", "before"]
    assert report(first, hint).fault == "message_id"
    table.act(third, RESIGN).ok()
    assert (heard(first), history(first, place)) == (["hint"], ["own", "hint", "before"])


def test_a_deletion_is_no_signal_either(room, table):
    first, third = table.players.values()
    hint = say(room.owner, room, "hint").ok()
    room.owner.delete(f"{room.path}/messages/{hint['id']}").ok()
    table.act(third, RESIGN).ok()
    assert heard(first) == first.socket.events("MESSAGE_DELETE") == []


def test_the_hold_outlives_a_restart_and_the_last_hundred_are_sent(world, room, table):
    first, third = table.players.values()
    world.restart()
    first.come_back(room)
    third.come_back(room)
    for number in range(103):
        say(room.owner, room, str(number)).ok()
    assert heard(first) == []
    table.act(third, RESIGN).ok()
    assert heard(first) == [str(number) for number in range(3, 103)]


def test_a_slot_holds_talk_back_only_while_its_game_is_ranked(world, room):
    first, third = people = verified(world, room.enter(), room.enter())
    for ranked in (False, True, False):
        table = room.play("chess", people, ranked=ranked)
        say(room.owner, room).ok()
        assert heard(first) == ([] if ranked else ["selam"])
        table.act(third, RESIGN).ok()
        assert heard(first) == (["selam"] if ranked else [])


def test_another_hall_carries_no_hint(make_world):
    world = make_world({"plugins": {**RANKED["plugins"], "lobby": {"halls": ["Bir", "Iki"]}}})
    club = Club(world)
    one, two = club.hall(0), club.hall(1)
    first, third = verified(world, one.admit(club.visitor()), one.admit(club.visitor()))
    one.table().open(first, "chess", ranked=True).ok()
    one.table().join(third, 3).ok()
    first.come_back(two)
    say(two.admit(club.visitor()), two, "hint").ok()
    assert heard(first) == history(first, two) == []
    one.table().act(third, RESIGN).ok()
    assert heard(first) == ["hint"]


def test_the_hold_and_its_end_reach_the_other_node(make_store, tmp_path, request):
    cluster = FakeCluster(make_store(), tmp_path)
    request.addfinalizer(cluster.kill)
    here, there = (cluster.add(RANKED) for _ in range(2))
    room = cluster.room()
    first, third = verified(here, enter(here, room), enter(there, room))
    table = room.play("chess", [first, third], ranked=True)
    cluster.advance(1)
    for node in (here, there):
        say(enter(node, room), room, "hint").ok()
    assert heard(first) == heard(third) == history(first, room) == history(third, room) == []
    table.act(first, RESIGN).ok()
    assert heard(first) == heard(third) == ["hint", "hint"]
