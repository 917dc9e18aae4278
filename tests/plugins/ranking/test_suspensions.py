"""A suspended account is on no board, and wins nothing."""

import pytest

from oyunhane.kernel import timestamp
from tests.plugins.ranking.harness import names, ranking, run, summary


@pytest.fixture
def config():
    config = ranking(season_games=1, guild_games=1, page_cache_seconds=0)
    config["plugins"]["enabled"].append("admin")
    return config


@pytest.fixture
def cheat(harness):
    return harness.rated_member("cheat", "WWW")


@pytest.fixture
def second(harness):
    return harness.rated_member("second")


def suspend(harness, person, seconds=None):
    until = {"until": timestamp(harness.world.clock.now() + seconds * 1000)} if seconds else {}
    body = {"reason": "An engine", **until}
    harness.world.admin.put(f"/admin/users/{person.id}/suspension", body).ok()


def lift(harness, person):
    harness.world.admin.delete(f"/admin/users/{person.id}/suspension").ok()


def shown(harness, second):
    """The rank is read first, since reading a page would mend what the others see."""
    rank, board = summary(second)["rank"], harness.board()
    assert names(harness.guild_board()) == names(board)
    return rank, board["total"], names(board)


def test_a_suspended_leader_leaves_the_boards_until_it_is_lifted(harness, cheat, second):
    suspend(harness, cheat)
    assert shown(harness, second) == (1, 1, ["second"])
    assert run(harness, "rebuild")[-1] == "Rebuilt. Players corrected: 0"
    lift(harness, cheat)
    assert shown(harness, second) == (2, 2, ["cheat", "second"])


def test_they_return_when_a_suspension_runs_out(harness, cheat, second):
    suspend(harness, cheat, seconds=3)
    harness.world.advance(2)
    assert shown(harness, second) == (1, 1, ["second"])
    harness.world.advance(2)
    assert shown(harness, second) == (2, 2, ["cheat", "second"])


def test_a_game_that_is_rated_during_the_suspension_lists_nobody(harness, cheat, second):
    suspend(harness, cheat)
    harness.games(cheat, "W")
    assert shown(harness, second) == (1, 1, ["second"])


def test_a_mute_costs_no_place(harness, cheat, second):
    harness.world.admin.put(f"/admin/users/{cheat.id}/mute", {"reason": "Rude"}).ok()
    assert shown(harness, second) == (2, 2, ["cheat", "second"])


def test_a_suspension_that_ranking_never_heard_of_is_found(harness, config, cheat, second):
    harness.world.restart(config={"plugins": {"enabled": ["admin"]}})
    suspend(harness, cheat)
    harness.world.restart(config=config)
    harness.world.advance(5)
    assert shown(harness, second) == (1, 1, ["second"])


@pytest.mark.parametrize("day", ["2026-11-02", "2027-02-02"])
def test_whoever_is_found_out_after_the_season_wins_no_reward(harness, cheat, second, day):
    def winners():
        return [line.split("\t")[4] for line in run(harness, "winners", "--season", "202610")[1:]]

    harness.go_to(f"{day}T12:00")
    suspend(harness, cheat)
    assert winners() == [second.id]
    lift(harness, cheat)
    assert winners() == [cheat.id, second.id]
