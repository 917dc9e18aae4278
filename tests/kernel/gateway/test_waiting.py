"""What waits for its turn, and what the wait may not cost."""

from contextlib import contextmanager

import pytest

from tests.kernel.tables.readings import E4, E5, sides


@pytest.fixture
def turns(world, monkeypatch):
    """Who has asked for a turn. Set `meanwhile` to run something during the next wait."""

    class Asked(list):
        meanwhile = None

    @contextmanager
    def turn(caller, *, crowd=False, refusable=False):
        asked.append((caller, "crowd" if crowd else "own"))
        work, asked.meanwhile = asked.meanwhile, None
        if work:
            work()
        yield

    asked = Asked()
    monkeypatch.setattr(world.clock.loop, "turn", turn)
    return asked


def test_moves_and_heartbeats_never_wait(room, turns):
    table = room.play("chess")
    (white, black), version = sides(table), table.summary()["version"]
    turns.clear()
    table.act(white, E4, version).ok()
    move = {"channel_id": room.channel, "slot": "T01", "version": version + 1, "action": E5}
    black.socket.send({"op": 40, "d": move})
    black.socket.send({"op": 1, "d": None})
    assert turns == []
    assert table.summary()["version"] == version + 2


def test_a_request_waits_as_its_account_or_else_its_address(world, room, turns):
    room.owner.get("/users/@me").ok()
    world.stranger.get(f"/invites/{room.invite}").ok()
    world.stranger.get("/nowhere").ok(404)
    assert turns == [(room.owner.id, "own"), ("127.0.0.1", "own"), ("127.0.0.1", "own")]


def test_coming_and_going_wait_with_the_crowd_but_a_player_rejoins_ahead_of_it(room, turns):
    player, other = room.play("chess").players[1], room.member()
    turns.clear()
    other.come_back(room)
    other.socket.close()
    assert [queue for _, queue in turns] == ["crowd"] * 4
    player.come_back(room)
    assert turns[-1] == (player.id, "own")


def test_the_wait_of_an_identify_does_not_count_against_its_ten_seconds(world, turns):
    person, socket = world.person(), world.connect("/gateway?v=1")
    turns.meanwhile = lambda: world.advance(11)
    socket.send({"op": 2, "d": {"token": person.credential}})
    assert (socket.event("READY")["user"]["id"], socket.open) == (person.id, True)


def test_a_session_that_is_signed_out_while_it_waits_does_not_enter_voice(room, turns):
    person = room.member()
    person.connect()
    turns.meanwhile = lambda: person.post("/auth/logout").ok()
    person.ask_voice(room)
    assert len(room.owner.connect()["guilds"][0]["voice_states"]) == 1


def test_a_session_that_resumes_while_its_removal_waits_stays_in_voice(world, room, turns):
    person = room.member()
    resume = {"token": person.credential, "session_id": person.connect()["session_id"], "seq": 1}
    person.join_voice(room)
    person.socket.drop()
    room.owner.socket.frames.clear()
    turns.meanwhile = lambda: world.connect("/gateway?v=1").send({"op": 6, "d": resume})
    world.advance(11)
    assert turns.meanwhile is None
    assert room.owner.socket.events("VOICE_STATE_UPDATE") == []
