"""A room whose game the installed plugin cannot read."""

import pytest

from oyunhane.plugins.callbreak.game import CallBreak
from tests.plugins.callbreak.clients import kinds, private_room, section


@pytest.fixture
def held(make_world, monkeypatch):
    world = make_world(section())
    clients = private_room(world, 2, start=True)
    monkeypatch.setattr(CallBreak, "state_format", CallBreak.state_format + 1)
    world.restart()
    return clients


def test_its_players_keep_their_seats_and_play_on_once_it_can_be_read(held, monkeypatch):
    asha, _ = held
    world, hand = asha.server, asha.view["hand"]
    assert kinds(asha.hello()) == ["room"]
    assert "held" in asha.refused("bid", bid=2, seq=1)
    assert "held" in asha.refused("ready")
    world.advance(600)
    monkeypatch.undo()
    world.restart()
    assert kinds(asha.hello()) == ["room", "state"]
    assert asha.view["hand"] == hand


def test_leaving_ends_the_game_for_everyone(held):
    asha, bina = held
    for client in held:
        client.hello()
    assert {"t": "room", "room": None} in asha.send("leave")
    bina.news()
    assert bina.room["status"] == "finished"
    assert "cannot be read" in bina.refused("again")
