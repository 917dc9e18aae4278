"""A table chooses how long it waits for someone who has dropped out."""

import pytest

from tests.kernel.tables.readings import sides
from tests.plugins.ranking.harness import Harness, ranking


@pytest.fixture
def config():
    return ranking()


@pytest.fixture
def harness(world):
    return Harness(world)


def player(table, person, reader):
    return next(each for each in table.summary(reader)["players"] if each["user_id"] == person.id)


@pytest.mark.parametrize("seconds", [29, 301, "long"])
def test_a_bad_grace_is_refused(room, seconds):
    assert room.table().open(room.owner, "chess", grace_seconds=seconds).fault == "grace_seconds"


def test_a_ranked_player_has_that_long_and_their_bank_runs(world, harness):
    table = harness.play("chess", grace_seconds=120)
    white, black = sides(table)
    assert table.summary()["grace_seconds"] == 120
    white.leave_voice()
    world.advance(119)
    white.join_voice(harness.room)
    assert table.move()["game_view"]["clocks_ms"]["white"] == 481_000

    black.leave_voice()
    world.advance(120)
    assert table.result(white)["reason"] == "disconnect"


@pytest.mark.parametrize("terms", [{"ranked": True}, {"ranked": False, "casual": True}])
def test_turns_that_run_out_meanwhile_are_played_without_counting(world, harness, terms):
    table = harness.play("okey", speed="fast", grace_seconds=300, **terms)
    away = table.mover()
    reader = next(each for each in table.players.values() if each is not away)
    away.leave_voice()
    for _ in range(3):
        world.advance(world.host.describe_game("okey").speeds["fast"])
        while any(table.legal(each)["actions"] for each in table.players.values() if each != away):
            mover = next(each for each in table.players.values() if table.legal(each)["actions"])
            table.act(mover, table.legal(mover)["actions"][-1]).ok()
    assert table.summary(reader)["status"] == "playing"
    assert player(table, away, reader).items() >= {"timeouts": 0, "connected": False}.items()
    assert "automatic" not in player(table, away, reader)


def test_a_lobby_keeps_a_chair_for_as_long_and_starts_when_its_person_is_back(world, harness):
    host, guest, table = harness.enter(), harness.enter(), harness.room.table()
    table.open(host, "chess", ranked=True, grace_seconds=120).ok()
    host.leave_voice()
    world.advance(100)
    assert table.join(guest, 3).ok()["summary"]["status"] == "lobby"
    host.join_voice(harness.room)
    assert table.summary(guest)["status"] == "playing"


def test_a_chair_is_given_up_when_the_grace_ends(world, harness):
    host, guest, table = harness.enter(), harness.enter(), harness.room.table()
    table.open(host, "okey", ranked=True, grace_seconds=60).ok()
    table.join(guest, 2).ok()
    host.leave_voice()
    world.advance(60)
    assert [each["user_id"] for each in table.summary(guest)["players"]] == [guest.id]
