"""Asking, accepting, declining and blocking."""

import pytest

from oyunhane.plugins.friends import friendships
from tests.plugins.friends.circles import (
    ask,
    befriend,
    block,
    end,
    entries,
    notified,
    online,
    states,
    updates,
)

WEEK = 7 * 86_400


@pytest.fixture
def pair(world):
    return online(world, "ayse", "bora")


def test_a_request_is_accepted_by_asking_back(world, pair):
    ayse, bora = pair
    service = world.host.service("friends")
    for _ in range(2):
        ask(ayse, bora).ok(204)
    assert updates(ayse) == [("outgoing", False, None)]
    assert updates(bora) == [("incoming", False, None)]
    assert notified(bora) == ["ayse wants to be your friend."]
    assert not entries(ayse)[bora.id]["online"]
    assert not service.are_friends(ayse.id, bora.id)
    ask(bora, ayse).ok(204)
    assert updates(ayse) == updates(bora) == [("friend", True, None)]
    assert service.are_friends(ayse.id, bora.id)
    assert service.friends_of(bora.id) == [ayse.id]
    assert notified(bora) == []
    end(bora, ayse).ok(204)
    assert updates(ayse) == updates(bora) == [(None, False, None)]
    assert states(ayse) == states(bora) == {}


def test_only_another_account_can_be_asked(world, pair):
    ayse, _ = pair
    assert ask(ayse, ayse).fault == "user_id"
    assert ayse.put("/users/@me/friends/1").refusal == (404, "UNKNOWN_USER")
    ayse.delete("/users/@me/friends/1").ok(204)
    assert world.stranger.get("/users/@me/friends").status == 401


def test_someone_who_declined_is_not_asked_again_for_a_week(world):
    ayse, bora = world.person("ayse"), world.person("bora")
    ask(ayse, bora).ok()
    end(bora, ayse).ok()
    assert states(ayse) == {}
    world.serve_idly(WEEK - 60)
    ask(ayse, bora).ok(204)
    assert (states(ayse), states(bora), notified(bora)) == ({bora.id: "outgoing"}, {}, [])
    world.serve_idly(60)
    ask(ayse, bora).ok()
    assert (states(bora), len(notified(bora))) == ({ayse.id: "incoming"}, 1)


def test_someone_who_declined_can_change_their_mind(pair):
    ayse, bora = pair
    ask(ayse, bora).ok()
    end(bora, ayse).ok()
    befriend(bora, ayse)
    assert states(ayse) == {bora.id: "friend"}


def test_withdrawing_and_asking_again_notifies_once(pair):
    ayse, bora = pair
    for _ in range(3):
        ask(ayse, bora).ok()
        end(ayse, bora).ok()
    assert len(bora.socket.events("NOTIFICATION_CREATE")) == 1
    assert (states(bora), notified(bora)) == ({}, [])


def test_a_block_ends_a_friendship_and_drops_requests_in_silence(pair):
    ayse, bora = pair
    befriend(ayse, bora)
    block(bora, ayse)
    assert updates(ayse)[-1] == updates(bora)[-1] == (None, False, None)
    ask(ayse, bora).ok(204)
    assert updates(ayse) == [("outgoing", False, None)]
    assert (updates(bora), states(bora), notified(bora)) == ([], {}, [])
    ask(bora, ayse).ok(204)
    assert states(ayse) == {bora.id: "outgoing"}
    end(bora, ayse).ok()
    bora.delete(f"/users/@me/blocks/{ayse.id}").ok()
    assert (states(ayse), states(bora)) == ({bora.id: "outgoing"}, {})


def test_a_block_holds_that_was_made_while_the_plugin_was_off(world, pair):
    ayse, bora = pair
    befriend(ayse, bora)
    world.restart(config={"plugins": {"disabled": ["friends"]}})
    block(bora, ayse)
    world.restart(config={"plugins": {"disabled": []}})
    assert states(ayse) == states(bora) == {}
    assert not world.host.service("friends").are_friends(ayse.id, bora.id)


def test_an_account_has_fifty_requests_out(world):
    ayse, *others, last = (world.person(f"p{number}") for number in range(52))
    for other in others:
        ask(ayse, other).ok()
    assert ask(ayse, last).refusal == (400, "LIMIT_REACHED", "outgoing_limit")
    assert states(last) == {}
    befriend(last, ayse)


def test_neither_side_can_pass_the_limit_on_friends(world, monkeypatch):
    monkeypatch.setattr(friendships, "MAX_FRIENDS", 2)
    ayse, asked, asking, new, *friends = (world.person(f"p{number}") for number in range(6))
    ask(ayse, asked).ok()
    ask(asking, ayse).ok()
    befriend(ayse, *friends)
    for refused in (ask(asked, ayse), ask(ayse, asking), ask(ayse, new)):
        assert refused.refusal == (400, "LIMIT_REACHED", "friend_limit")
    end(ayse, friends[0]).ok()
    ask(asked, ayse).ok()
    assert states(ayse)[asked.id] == "friend"
