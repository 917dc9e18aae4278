import pytest

from oyunhane.kernel.testing import InProcessServer


@pytest.fixture
def server(tmp_path):
    plugins = {"enabled": ["chess", "reactions"], "reactions": {"emoji": ["☕"]}}
    with InProcessServer(tmp_path, {"plugins": plugins}) as server:
        yield server


def react(person, table, emoji="☕"):
    where = {"channel_id": table.room.channel, "slot": table.slot}
    person.socket.send({"op": 1000, "d": {**where, "emoji": emoji}})


def test_the_table_and_its_spectators_see_a_reaction(server):
    room = server.room()
    table, spectator, bystander = room.play("chess"), room.enter(), room.enter()
    table.watch(spectator).ok()
    react(table.players[3], table)
    for person in (*table.players.values(), spectator):
        assert person.socket.event("REACTION")["position"] == 3
    assert bystander.socket.events("REACTION") == []


def test_only_players_react_and_only_with_the_emoji_of_the_site(server):
    table = server.room().play("chess")
    player, owner = table.players[1], table.room.owner
    assert server.person().connect()["reactions"] == {"emoji": ["☕"]}
    react(player, table, "👏")
    assert player.socket.event("OP_ERROR")["code"] == "INVALID_FORM_BODY"
    react(owner, table)
    assert owner.socket.event("OP_ERROR")["code"] == "REACTIONS_NOT_PLAYING"


def test_the_sixth_in_ten_seconds_has_to_wait(server):
    table = server.room().play("chess")
    player = table.players[1]
    for _ in range(6):
        react(player, table)
    assert player.socket.event("OP_ERROR")["status"] == 429
    server.advance(2)
    react(player, table)
    assert len(player.socket.events("REACTION")) == 6
