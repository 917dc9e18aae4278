from random import Random

import pytest

from oyunhane.kernel import Result
from oyunhane.plugins.ranking import policy, rebuild
from oyunhane.plugins.ranking.skill import Skill
from tests.plugins.ranking.harness import hide, names, ranking, ratings, run, summary, tally

DERIVED = ("ratings", "standings", "weeks", "bands")


@pytest.fixture
def config():
    return ranking(season_games=2, guild_games=2, page_cache_seconds=0)


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(rebuild, "PLAYERS_PER_READ", 5)
    monkeypatch.setattr(rebuild, "PLAYERS_PER_TRANSACTION", 2)
    monkeypatch.setattr("oyunhane.plugins.ranking.cli.PAUSE_SECONDS", 0)


@pytest.fixture
def people(harness):
    """Two seasons of two kinds, with some unrated games and a hidden player."""
    rng, people = Random(3), [harness.member() for _ in range(8)]
    for day in ("2026-10-30", "2026-11-03"):
        harness.go_to(f"{day}T12:00")
        for _ in range(12):
            harness.finish(*rng.sample(people, 2), turns=rng.choice([1, 9, 9]), by=2)
        harness.finish(*rng.sample(people, 4), kind="okey")
    hide(people[0])
    return people


def standings(harness, people):
    boards = [harness.board(f"season={which}") for which in ("current", "previous")]
    boards += [harness.guild_board(f"week={which}") for which in ("current", "previous")]
    assert all(board["entries"] for board in boards)
    return boards, [ratings(person) for person in people]


def wipe(harness, tables=DERIVED):
    for table in tables:
        harness.sql(f"DELETE FROM ranking_{table}")


def test_a_rebuild_from_the_ledger_alone_reproduces_the_standings(harness, people):
    before = standings(harness, people)
    wipe(harness, (*DERIVED, "listings", "notes"))
    assert (harness.board()["entries"], harness.guild_board()["entries"]) == ([], [])
    output = run(harness, "rebuild")
    assert standings(harness, people) == before
    assert len([line for line in output if "% of 56 ledger entries" in line]) == 2
    assert output[-3:] == [
        "100% of 56 ledger entries",
        "Counting the boards",
        "Rebuilt. Players corrected: 8",
    ]
    assert run(harness, "rebuild")[-1] == "Rebuilt. Players corrected: 0"


def test_a_rebuild_mends_wrong_and_stray_rows_and_counts(harness, people):
    before = standings(harness, people)
    harness.sql(f"UPDATE ranking_standings SET score = 99000000 WHERE user_id = '{people[3].id}'")
    harness.sql(f"INSERT INTO ranking_ratings VALUES ('{harness.owner.id}', 'dama', 1, 1, 0, 0)")
    harness.sql("UPDATE ranking_bands SET players = players + 1")
    assert run(harness, "rebuild")[-1] == "Rebuilt. Players corrected: 2"
    assert standings(harness, people) == before
    assert ratings(harness.owner)["ratings"] == []


def test_games_rated_during_a_rebuild_are_kept(harness, people):
    host, settings = harness.world.host, harness.world.plugins.settings["ranking"]
    wipe(harness)
    wins = dict.fromkeys(people, 0)

    def serve():
        for person in people:
            harness.games(person, "W", kind="dama")
            wins[person] += 1

    work = rebuild.Rebuild(host, settings, pause=serve)
    assert list(work.correct_players())[-1].players == 8
    work.correct_bands()
    assert [tally(person, "dama")[0] for person in people] == list(wins.values())
    assert harness.board(kind="dama")["total"] == 7
    during = standings(harness, people)
    assert run(harness, "rebuild")[-1] == "Rebuilt. Players corrected: 0"
    assert standings(harness, people) == during


def test_a_rebuild_rates_what_the_ledger_lacks_and_brings_no_deleted_account_back(harness):
    ayse, gone = harness.member("ayse"), harness.rated_member("gone", "WW")
    gone.post("/users/@me/delete").ok()
    harness.record(ayse, None)
    harness.record(ayse, None)
    run(harness, "rebuild")
    assert summary(ayse)["rank"] == 1


def test_a_rebuild_applies_a_new_number_of_season_games(harness):
    harness.rated_member("ayse")
    harness.world.restart(config=ranking(season_games=1, page_cache_seconds=0))
    assert names(harness.board()) == []
    run(harness, "rebuild")
    assert names(harness.board()) == ["ayse"]


def test_a_new_number_of_season_games_also_applies_with_no_rebuild(harness):
    harness.rated_member("ayse")
    harness.world.restart(config=ranking(season_games=1, page_cache_seconds=0))
    harness.world.advance(5)
    assert names(harness.board()) == ["ayse"]


def test_a_seasons_winners_can_be_listed_long_after_its_board_has_gone(harness, people):
    winners = run(harness, "winners")
    assert len(winners) > 4
    harness.go_to("2027-03-01T00:00")
    for person in people:
        harness.games(person, "L")
    assert run(harness, "winners", "--season", "202610") == winners
    assert run(harness, "winners") == winners[:1]


@pytest.mark.parametrize("season", ["202610", "000101", "october"])
def test_only_a_season_that_has_ended_has_winners(harness, season):
    assert "--season" in run(harness, "winners", "--season", season)[-1]


def test_a_rebuild_of_nothing_says_so(harness):
    assert run(harness, "rebuild")[-1] == "Rebuilt. Players corrected: 0"


def test_winners_are_the_previous_seasons_top_hundred_by_tier(make_harness):
    harness = make_harness(season_games=1)
    people = [harness.room.member(date_of_birth="1990-01-01") for _ in range(104)]
    for winner, loser in zip(people[:52], people[52:], strict=True):
        harness.finish(winner, loser)
    harness.go_to("2026-11-01T00:00")
    harness.games(people[-1], "WWW")
    hide(people[0])
    header, *lines = (line.split("\t") for line in run(harness, "winners"))
    assert header == ["season", "game", "tier", "rank", "user_id", "username", "league"]
    assert [line[4] for line in lines] == [person.id for person in people[1:101]]
    tiers = ["rank1", "rank2", "rank3"] + ["top10"] * 7 + ["top100"] * 90
    assert [line[:4] for line in lines] == [
        ["202610", "chess", tier, str(rank)] for rank, tier in enumerate(tiers, 1)
    ]
    assert lines[0][5].startswith("player2#")


def test_a_rebuild_keeps_ratings_that_an_earlier_rule_gave(make_harness, monkeypatch):
    harness = make_harness(placement_games=1)
    people = [harness.member() for _ in range(4)]
    tied = Result.win(1, 2, reason="score", places={1: 1, 2: 1, 3: 3, 4: 4})
    with monkeypatch.context() as patch:
        patch.setattr(policy, "after_game", lambda skills, *_: [Skill(40, 5)] * len(skills))
        harness.finish(*people, kind="okey101", result=tied)
    wipe(harness)
    run(harness, "rebuild")
    assert [summary(person, "okey101")["league"] for person in people] == ["master"] * 4
