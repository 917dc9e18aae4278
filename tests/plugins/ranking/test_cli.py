from contextlib import nullcontext
from random import Random

import pytest
from click.testing import CliRunner

from oyunhane.kernel import Result
from oyunhane.plugins.ranking import commands, policy, rebuild
from oyunhane.plugins.ranking.skill import Skill
from tests.plugins.ranking.club import hide, names, ranking, ratings, summary, tally

DERIVED = ("ratings", "standings", "weeks", "bands")


@pytest.fixture
def config():
    return ranking(season_games=2, guild_games=2, page_cache_seconds=0)


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(rebuild, "PLAYERS_A_READ", 5)
    monkeypatch.setattr(rebuild, "PLAYERS_A_TRANSACTION", 2)
    monkeypatch.setattr("oyunhane.plugins.ranking.cli.GAP_SECONDS", 0)


@pytest.fixture
def people(club):
    """Two seasons of two kinds, with some unrated games and a hidden player."""
    rng, people = Random(3), [club.member() for _ in range(8)]
    for day in ("2026-10-30", "2026-11-03"):
        club.go_to(f"{day}T12:00")
        for _ in range(12):
            club.finish(*rng.sample(people, 2), turns=rng.choice([1, 9, 9]), by=2)
        club.finish(*rng.sample(people, 4), kind="okey")
    hide(people[0])
    return people


def run(club, command):
    [group] = commands(nullcontext(club.world.host), club.world.plugins.settings["ranking"])
    return CliRunner().invoke(group, [command], catch_exceptions=False).output.splitlines()


def standings(club, people):
    boards = [club.board(f"season={which}") for which in ("current", "previous")]
    boards += [club.guild_board(f"week={which}") for which in ("current", "previous")]
    assert all(board["entries"] for board in boards)
    return boards, [ratings(person) for person in people]


def wipe(club, tables=DERIVED):
    for table in tables:
        club.sql(f"DELETE FROM ranking_{table}")


def test_a_rebuild_from_the_ledger_alone_reproduces_the_standings(club, people):
    before = standings(club, people)
    wipe(club, (*DERIVED, "listings", "notes"))
    assert (club.board()["entries"], club.guild_board()["entries"]) == ([], [])
    output = run(club, "rebuild")
    assert standings(club, people) == before
    assert len([line for line in output if "% of 56 ledger entries" in line]) == 2
    assert output[-3:] == [
        "100% of 56 ledger entries",
        "Counting the boards",
        "Rebuilt. Players corrected: 8",
    ]
    assert run(club, "rebuild")[-1] == "Rebuilt. Players corrected: 0"


def test_a_rebuild_mends_wrong_and_stray_rows_and_counts(club, people):
    before = standings(club, people)
    club.sql(f"UPDATE ranking_standings SET score = 99000000 WHERE user_id = '{people[3].id}'")
    club.sql(f"INSERT INTO ranking_ratings VALUES ('{club.owner.id}', 'dama', 1, 1, 0, 0)")
    club.sql("UPDATE ranking_bands SET players = players + 1")
    assert run(club, "rebuild")[-1] == "Rebuilt. Players corrected: 2"
    assert standings(club, people) == before
    assert ratings(club.owner)["ratings"] == []


def test_games_rated_during_a_rebuild_are_kept(club, people):
    host, settings = club.world.host, club.world.plugins.settings["ranking"]
    wipe(club)
    wins = dict.fromkeys(people, 0)

    def serve():
        for person in people:
            club.games(person, "W", kind="dama")
            wins[person] += 1

    work = rebuild.Rebuild(host, settings, rest=serve)
    assert list(work.correct_players())[-1].players == 8
    work.correct_bands()
    assert [tally(person, "dama")[0] for person in people] == list(wins.values())
    assert club.board(kind="dama")["total"] == 7
    during = standings(club, people)
    assert run(club, "rebuild")[-1] == "Rebuilt. Players corrected: 0"
    assert standings(club, people) == during


def test_a_rebuild_rates_what_the_ledger_lacks_and_brings_no_deleted_account_back(club):
    ayse, gone = club.member("ayse"), club.veteran("gone", "WW")
    gone.post("/users/@me/delete").ok()
    club.record(ayse, None)
    club.record(ayse, None)
    run(club, "rebuild")
    assert summary(ayse)["rank"] == 1


def test_a_rebuild_applies_a_new_number_of_season_games(club):
    club.veteran("ayse")
    club.world.restart(config=ranking(season_games=1, page_cache_seconds=0))
    assert names(club.board()) == []
    run(club, "rebuild")
    assert names(club.board()) == ["ayse"]


def test_a_rebuild_of_nothing_says_so(club):
    assert run(club, "rebuild")[-1] == "Rebuilt. Players corrected: 0"


def test_winners_are_the_previous_seasons_top_hundred_by_tier(make_club):
    club = make_club(season_games=1)
    people = [club.room.member(date_of_birth="1990-01-01") for _ in range(104)]
    for winner, loser in zip(people[:52], people[52:], strict=True):
        club.finish(winner, loser)
    club.go_to("2026-11-01T00:00")
    club.games(people[-1], "WWW")
    hide(people[0])
    header, *lines = (line.split("\t") for line in run(club, "winners"))
    assert header == ["season", "game", "tier", "rank", "user_id", "username", "league"]
    assert [line[4] for line in lines] == [person.id for person in people[1:101]]
    tiers = ["rank1", "rank2", "rank3"] + ["top10"] * 7 + ["top100"] * 90
    assert [line[:4] for line in lines] == [
        ["202610", "chess", tier, str(rank)] for rank, tier in enumerate(tiers, 1)
    ]
    assert lines[0][5].startswith("player2#")


def test_a_rebuild_keeps_ratings_that_an_earlier_rule_gave(make_club, monkeypatch):
    club = make_club(placement_games=1)
    people = [club.member() for _ in range(4)]
    tied = Result.win(1, 2, reason="score", places={1: 1, 2: 1, 3: 3, 4: 4})
    with monkeypatch.context() as patch:
        patch.setattr(policy, "after_game", lambda skills, places: [Skill(40, 5)] * len(skills))
        club.finish(*people, kind="okey101", result=tied)
    wipe(club)
    run(club, "rebuild")
    assert [summary(person, "okey101")["league"] for person in people] == ["master"] * 4
