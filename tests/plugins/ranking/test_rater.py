"""A game is rated exactly once, whatever goes wrong."""

import peewee
import pytest

from oyunhane.kernel.tables import consumers
from oyunhane.plugins.ranking import rater, stats_store
from oyunhane.plugins.ranking.settings import Settings
from tests.plugins.ranking.harness import RESIGN, ranking, tally


@pytest.fixture
def failing_games(monkeypatch):
    """The games whose IDs are in this set cannot be rated."""
    failing, make_entries = set(), rater.make_entries

    def fail_or_make_entries(record, *more):
        if record.id in failing:
            raise ValueError("failing")
        return make_entries(record, *more)

    monkeypatch.setattr(rater, "make_entries", fail_or_make_entries)
    return failing


def test_a_crash_between_finish_and_rating_rates_once(harness, monkeypatch):
    table, world = harness.play(), harness.world
    loser = table.players[1]
    with monkeypatch.context() as patch:
        patch.setattr(world.clock, "advance", lambda: None)
        table.act(loser, RESIGN).ok()
        assert harness.ledger(loser) == []
    for _ in range(2):
        world.restart(down=3600)
        world.advance(2)
        assert tally(loser) == (0, 1, 0)


@pytest.mark.parametrize("fault", [RuntimeError, peewee.OperationalError])
def test_a_fault_halfway_through_rating_fails_no_move_and_writes_nothing(
    harness, monkeypatch, fault
):
    def fail(*_):
        raise fault

    table = harness.play()
    loser = table.players[1]
    with monkeypatch.context() as patch:
        patch.setattr(stats_store, "shift_bands", fail)
        assert table.act(loser, RESIGN).ok()["summary"]["status"] == "ended"
        assert (harness.ledger(loser), tally(loser)) == ([], (0, 0, 0))
    harness.world.advance(61 if fault is RuntimeError else 1)
    assert tally(loser) == (0, 1, 0)


def test_games_that_ended_while_the_plugin_was_disabled_are_rated_in_order(harness, monkeypatch):
    monkeypatch.setattr(consumers, "RECORDS_PER_QUERY", 2)
    ayse, world = harness.rated_member("ayse"), harness.world
    world.restart(config={"plugins": {"enabled": ["chess"]}})
    for seats in [(None, ayse), (ayse, None), (ayse, None), (None, ayse), (None, ayse)]:
        world.clock.skip(30 * 86_400)
        harness.record(*seats)
    world.restart(down=86_400, config=ranking())
    world.advance(1)
    assert "".join(outcome[0] for outcome, _ in harness.ledger(ayse)) == "wlwwll"


def test_games_that_keep_failing_block_no_other_and_are_tried_again(
    harness, failing_games, monkeypatch, caplog
):
    monkeypatch.setattr(consumers, "RECORDS_PER_QUERY", 2)
    ayse, burak = harness.member(), harness.member()
    failing_games.update(harness.record(ayse, None).id for _ in range(3))
    harness.finish(burak, None)
    harness.world.advance(10)
    assert (tally(ayse), tally(burak)) == ((0, 0, 0), (1, 0, 0))
    assert sorted(caplog.messages) == [
        f"a consumer failed consumer=ranking game={i}" for i in sorted(failing_games)
    ]

    harness.world.clock.skip(3600)
    harness.finish(burak, None)
    failing_games.clear()
    harness.world.advance(65)
    assert tally(ayse) == (3, 0, 0)


def test_a_game_that_is_committed_after_later_ones_is_rated(harness):
    ayse, burak, began = harness.member(), harness.member(), harness.world.clock.now()
    for _ in range(4):
        harness.world.clock.skip(3600)
        harness.games(burak, "W")
    harness.record(ayse, None, at=began)
    harness.world.advance(2)
    assert tally(ayse) == (1, 0, 0)


def test_a_game_that_the_ledger_has_is_not_rated_again(harness):
    ayse = harness.member()
    record = harness.finish(ayse, None)
    rater.Rater(harness.world.host, Settings()).rate(record)
    assert harness.ledger(ayse, "number") == [(1,)]
