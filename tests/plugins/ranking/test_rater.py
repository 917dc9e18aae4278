"""A game is rated exactly once, whatever goes wrong."""

import peewee
import pytest

from oyunhane.plugins.ranking import careers, rater
from oyunhane.plugins.ranking.settings import Settings
from tests.plugins.ranking.club import RESIGN, ranking, tally


@pytest.fixture
def spoil(monkeypatch):
    """The games whose IDs are in this set cannot be judged."""
    spoilt, judge = set(), rater.judge

    def judge_unless_spoilt(record, *more):
        if record.id in spoilt:
            raise ValueError("spoilt")
        return judge(record, *more)

    monkeypatch.setattr(rater, "judge", judge_unless_spoilt)
    return spoilt


def test_a_crash_between_finish_and_rating_rates_once(club, monkeypatch):
    table, world = club.play(), club.world
    loser = table.players[1]
    with monkeypatch.context() as patch:
        patch.setattr(world.clock, "advance", lambda: None)
        table.act(loser, RESIGN).ok()
        assert club.ledger(loser) == []
    for _ in range(2):
        world.restart(down=3600)
        world.advance(2)
        assert tally(loser) == (0, 1, 0)


@pytest.mark.parametrize("fault", [RuntimeError, peewee.OperationalError])
def test_a_fault_halfway_through_rating_fails_no_move_and_writes_nothing(club, monkeypatch, fault):
    def fail(*_):
        raise fault

    table = club.play()
    loser = table.players[1]
    with monkeypatch.context() as patch:
        patch.setattr(careers, "shift_bands", fail)
        assert table.act(loser, RESIGN).ok()["summary"]["status"] == "ended"
        assert (club.ledger(loser), tally(loser)) == ([], (0, 0, 0))
    club.world.advance(61 if fault is RuntimeError else 1)
    assert tally(loser) == (0, 1, 0)


def test_games_that_ended_while_the_plugin_was_disabled_are_rated_in_order(club, monkeypatch):
    monkeypatch.setattr(rater, "GAMES_A_QUERY", 2)
    ayse, world = club.veteran("ayse"), club.world
    world.restart(config={"plugins": {"enabled": ["chess"]}})
    for seats in [(None, ayse), (ayse, None), (ayse, None), (None, ayse), (None, ayse)]:
        world.clock.skip(30 * 86_400)
        club.record(*seats)
    world.restart(down=86_400, config=ranking())
    world.advance(1)
    assert "".join(outcome[0] for outcome, _ in club.ledger(ayse)) == "wlwwll"


def test_games_that_keep_failing_block_no_other_and_are_tried_again(
    club, spoil, monkeypatch, caplog
):
    monkeypatch.setattr(rater, "GAMES_A_QUERY", 2)
    ayse, burak = club.member(), club.member()
    spoil.update(club.record(ayse, None).id for _ in range(3))
    club.finish(burak, None)
    club.world.advance(10)
    assert (tally(ayse), tally(burak)) == ((0, 0, 0), (1, 0, 0))
    assert sorted(caplog.messages) == [f"a game could not be rated game={i}" for i in sorted(spoil)]

    club.world.clock.skip(3600)
    club.finish(burak, None)
    spoil.clear()
    club.world.advance(65)
    assert tally(ayse) == (3, 0, 0)


def test_the_patrol_goes_round_all_history_for_a_game_committed_late(club, monkeypatch):
    monkeypatch.setattr(rater, "ENTRIES_A_PATROL", 2)
    ayse, burak, began = club.member(), club.member(), club.world.clock.now()
    for _ in range(4):
        club.world.clock.skip(3600)
        club.games(burak, "W")
    club.world.advance(11)
    club.record(ayse, None, at=began)
    club.world.advance(1)
    assert tally(ayse) == (0, 0, 0)
    club.world.advance(25)
    assert tally(ayse) == (1, 0, 0)


def test_two_nodes_that_found_the_same_games_rate_each_once(club):
    ayse, host = club.member(), club.world.host
    for _ in range(3):
        club.record(ayse, None)
    other = rater.Rater(host, Settings(), lambda: None)
    rater.Rater(host, Settings(), rest=other.catch_up).catch_up()
    assert tally(ayse) == (3, 0, 0)
    assert club.ledger(ayse, "number") == [(1,), (2,), (3,)]
