"""Going from one room to another, and what a finished room remembers."""

import pytest

from tests.plugins.callbreak.clients import BOT, Client, move, play_until, private_room, section


@pytest.fixture
def config():
    return section(bot_delay_ms=0, rounds=1)


@pytest.mark.parametrize("start", [False, True])
def test_a_join_that_leaves_gives_nothing_up_until_it_is_admitted(world, start):
    asha, bina = private_room(world, 2, start=start)
    [busy], [waiting] = private_room(world, 1, start=True), private_room(world, 1)
    own = bina.room
    assert bina.refused("join", code="ZZZZ1", leave=True) == "No room has that code"
    assert "full" in bina.refused("join", code=busy.room["code"], leave=True)
    assert "this room already" in bina.refused("join", code=own["code"], leave=True)
    assert bina.room == own

    bina.send("join", code=waiting.room["code"], leave=True)
    asha.news()
    assert (bina.room["code"], asha.seat(1)) == (waiting.room["code"], BOT if start else None)


def test_a_finished_room_tells_who_played_once_a_seat_has_changed_hands(world):
    asha, bina = players = private_room(world, 2, start=True)
    play_until(players, "gameOver")
    assert "lastGame" not in asha.room
    bina.send("leave")
    namesake = Client(world, "Bina")
    namesake.send("join", code=asha.room["code"])
    asha.hello()
    last = asha.room["lastGame"]
    assert [seat["name"] for seat in last["seats"]] == ["Asha", "Bina", "Bot 3", "Bot 4"]
    assert (last["you"], namesake.room["lastGame"]["you"]) == (0, None)
    asha.send("again")
    assert "lastGame" not in asha.room


def test_missed_turns_are_counted_until_the_player_moves(world):
    [asha] = private_room(world, 1, start=True)
    assert "missed" not in asha.state
    world.advance(30)
    asha.news()
    assert asha.state["missed"] == 1
    move([asha])
    assert "missed" not in asha.state
