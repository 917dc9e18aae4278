"""The plugin that docs/plugins.md works through, run as it is written there."""

import sys

import pytest

from tests.examples.manual import installed


@pytest.fixture
def world(make_world, tmp_path, monkeypatch):
    with installed("challenges", tmp_path / "site", monkeypatch):
        yield make_world({"plugins": {"enabled": ["chess", "challenges"]}})


def challenge(room, opponent):
    return room.owner.post("/challenges", {"channel_id": room.channel, "opponent_id": opponent.id})


def outcomes(world):
    return list(sys.modules["challenges"].Outcome.select().tuples().execute(world.host.database))


def test_the_winner_of_a_played_game_is_kept_once(world):
    room = world.room()
    rival, table = room.enter(), room.table()
    challenge_id = challenge(room, rival).ok(201)["id"]
    table.join(room.owner, 1).ok()
    table.join(rival, 3).ok()
    assert table.summary()["labels"] == {"challenge": challenge_id}
    table.act(room.owner, {"type": "resign"}).ok()
    world.restart()
    world.advance(120)
    assert outcomes(world) == [(challenge_id, rival.id, "")]


def test_whoever_stays_away_forfeits_and_is_named(world):
    room = world.room()
    rival = room.member()
    challenge_id = challenge(room, rival).ok(201)["id"]
    room.table().join(room.owner, 1).ok()
    world.advance(120)
    assert outcomes(world) == [(challenge_id, room.owner.id, rival.id)]


def test_nobody_wins_if_neither_comes(world):
    room = world.room()
    rival = room.member()
    challenge_id = challenge(room, rival).ok(201)["id"]
    world.advance(120)
    assert outcomes(world) == [(challenge_id, None, f"{room.owner.id} {rival.id}")]


def test_a_refusal_names_whoever_may_not_sit(world):
    stranger = world.person()
    assert challenge(world.room(), stranger).json["user_id"] == stranger.id
