import pytest

from oyunhane.kernel import StartError
from oyunhane.plugins.ranking.leagues import FLOORS, floors_of, grade
from oyunhane.plugins.ranking.settings import Settings
from oyunhane.plugins.ranking.skill import POINT

SETTINGS = Settings(league_floors={"chess": (10, 20, 30, 40, 50)})


@pytest.mark.parametrize(
    ("points", "shown"),
    [
        (-30, ("bronze", 0, None)),
        (2.5, ("bronze", 0.25, None)),
        (9.999999, ("bronze", 0.99, None)),
        (10, ("silver", 0, None)),
        (25, ("gold", 0.5, None)),
        (30, ("diamond", 0, None)),
        (49.999999, ("master", 0.99, None)),
        (50, ("legend", None, 0)),
        (51.239, ("legend", None, 123)),
    ],
)
def test_a_league_has_progress_and_legend_has_rr(points, shown):
    assert grade(round(points * POINT), "chess", SETTINGS) == shown


def test_floors_set_for_one_kind_leave_the_others_theirs():
    leagues = [grade(24 * POINT, kind, SETTINGS).league for kind in ("chess", "dama", "okey")]
    assert leagues == ["gold", "diamond", "legend"]


def test_the_two_games_of_four_with_scores_share_their_floors():
    assert floors_of("callbreak", SETTINGS) == floors_of("okey101", SETTINGS) != FLOORS


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"league_floors": {"chess": [1, 2, 2, 4, 5]}}, "league_floors.chess must rise"),
        ({"league_floors": {"chess": [1, 2, 3]}}, "league_floors.*length 5"),
        ({"league_floors": {"chesss": [1, 2, 3, 4, 5]}}, "'chesss' is not an enabled game"),
        ({"season_games": 0}, "plugins.ranking.season_games"),
    ],
)
def test_a_bad_setting_stops_the_start(make_harness, settings, cause):
    with pytest.raises(StartError, match=cause):
        make_harness(**settings)


def test_a_newcomers_wins_show_as_progress_in_every_kind():
    for kind in ("chess", "okey", "okey101"):
        start, later = (grade(points * POINT, kind, Settings()) for points in (0, 2))
        assert (later.league, later.progress > start.progress) == ("bronze", True)
