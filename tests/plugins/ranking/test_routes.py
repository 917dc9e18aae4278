import re

import pytest

from tests.plugins.ranking.club import (
    ANY_SCORE_IS_LEGEND,
    OFF,
    Club,
    hide,
    names,
    ranking,
    ratings,
    summary,
    switch_ranked,
)
from tests.support.people import Caller

GLOBAL = "/table-games/leaderboards/chess"
GUILD = "/guilds/{}/table-games/leaderboard"
BUCKETS = {
    "/table-games/rewards": ("table_game:rewards", 20),
    GLOBAL: ("table_game:leaderboard", 20),
    GUILD: ("guild:table_game_leaderboard::guild_id", 20),
    "/users/@me/table-game-ratings": ("table_game:ratings:me", 30),
}


def leagues(viewer, person):
    return viewer.get(f"/users/{person.id}/profile").ok()["table_game_leagues"]


def test_every_route_is_for_users_only(club):
    for path in BUCKETS:
        target = path.format(club.room.guild)
        assert club.world.stranger.get(target).refusal == (401, "UNAUTHORIZED")
        for credential in ("Bot abc", "Bearer abc"):
            assert Caller(club.world, credential).get(target).refusal == (403, "ACCESS_DENIED")


def test_every_route_has_its_own_bucket(make_world):
    club = Club(make_world({**ranking(), "limits": {"scale": 1}}))
    for path, (name, requests) in BUCKETS.items():
        replies = [club.owner.get(path.format(club.room.guild)) for _ in range(requests + 1)]
        assert [reply.status for reply in replies] == [200] * requests + [429]
        assert replies[-1].headers["x-ratelimit-bucket"] == name
        assert replies[-1].json["retry_after"] == pytest.approx(10 / requests, abs=0.01)
    assert club.owner.get("/table-games/leaderboards/okey").status == 429
    club.owner.get(GUILD.format(club.owner.post("/guilds", {"name": "Yeni"}).ok()["id"])).ok()


def test_the_switch_closes_the_routes_and_empties_profiles_but_keeps_ratings(club):
    ayse = club.veteran("ayse", "WWWWW")
    before = ratings(ayse), leagues(club.owner, ayse)
    club.board()
    switch_ranked(club.world, 0)
    assert [ayse.get(path.format(club.room.guild)).refusal for path in BUCKETS] == [OFF] * 4
    assert leagues(club.owner, ayse) == []
    switch_ranked(club.world, 1)
    assert (ratings(ayse), leagues(club.owner, ayse)) == before


def test_bad_parameters_are_named(club):
    guild = GUILD.format(club.room.guild)
    for query in ("offset=-1", "offset=951", "offset=x", "limit=0", "limit=51", "limit=1.5"):
        for path in (GLOBAL, guild):
            assert club.owner.get(f"{path}?{query}").fault == query.partition("=")[0]
    assert club.owner.get(f"{GLOBAL}?season=202610").fault == "season"
    assert club.owner.get(f"{guild}?week=next").fault == "week"
    assert club.owner.get(GUILD.format("kahve")).fault == "guild_id"
    for kind in ("tavla", "poker"):
        assert club.owner.get(f"/table-games/leaderboards/{kind}").fault == "game"
    assert club.board("offset=950&limit=50")["entries"] == []


def test_a_guilds_board_is_for_its_members(club):
    outsider = club.world.person()
    for guild in (club.room.guild, "12345"):
        assert outsider.get(GUILD.format(guild)).refusal == (403, "MISSING_ACCESS")


def test_the_fifth_game_ends_placement(club):
    ayse = club.member()
    assert ratings(ayse) == {"listed": True, "ratings": []}
    club.games(ayse, "WWLD")
    assert summary(ayse) == {
        "game": "chess",
        "league": None,
        "placement_left": 1,
        "progress": None,
        "rr": None,
        "rank": None,
        "season": 202610,
        "season_games": 4,
        "qualified": False,
        "games": 4,
        "wins": 2,
        "losses": 1,
        "draws": 1,
    }
    assert leagues(club.owner, ayse) == []

    club.games(ayse, "W")
    own = summary(ayse)
    assert (own["league"], own["placement_left"], own["rr"]) == ("silver", 0, None)
    assert 0 < own["progress"] < 1
    assert leagues(club.owner, ayse) == [
        {"game": "chess", "league": "silver", "rr": None, "rank": None}
    ]


def test_the_twentieth_game_of_a_season_qualifies(club):
    ayse = club.veteran("ayse", "WL" * 9 + "W")
    assert (summary(ayse)["qualified"], summary(ayse)["rank"]) == (False, None)
    assert club.board("limit=1") == {"game": "chess", "season": 202610, "total": 0, "entries": []}

    club.games(ayse, "L")
    own = summary(ayse)
    assert (own["qualified"], own["rank"]) == (True, 1)
    user = ayse.get(f"/users/{ayse.id}/profile").ok()["user"]
    graded = {key: own[key] for key in ("league", "progress", "rr")}
    assert club.board()["entries"] == [{"rank": 1, "user_id": ayse.id, "user": user, **graded}]
    assert leagues(club.owner, ayse)[0]["rank"] is None
    assert club.board(kind="dama")["total"] == 0


def test_ratings_come_in_the_order_of_the_kinds(club):
    ayse, order = club.member(), ["okey", "okey101", "chess", "dama", "dama_normal", "go"]
    for kind in reversed(order):
        club.games(ayse, "W", kind=kind)
    assert [own["game"] for own in ratings(ayse)["ratings"]] == order


def test_legends_are_ordered_by_rr_and_their_profiles_show_a_rank(make_club):
    club = make_club(season_games=5, **ANY_SCORE_IS_LEGEND)
    ayse = club.veteran("ayse", "WWWLL")
    club.veteran("burak", "WWWWW")
    first, second = club.board()["entries"]
    assert first["rr"] > second["rr"] == summary(ayse)["rr"]
    assert second["progress"] is summary(ayse)["progress"] is None
    shown = {"game": "chess", "league": "legend", "rr": second["rr"]}
    assert leagues(club.owner, ayse) == [{**shown, "rank": 2}]
    hide(ayse)
    assert leagues(club.owner, ayse) == [{**shown, "rank": None}]


def test_callers_share_a_page_for_thirty_seconds(make_club):
    club = make_club(season_games=1)
    ayse = club.veteran("ayse")
    assert names(club.board()) == ["ayse"]
    club.veteran("burak", "WW")
    club.world.clock.skip(29.999)
    assert names(ayse.get(GLOBAL).ok()) == ["ayse"]
    assert names(club.board("limit=10")) == ["burak", "ayse"]
    assert summary(ayse)["rank"] == 2
    club.world.clock.skip(0.001)
    assert names(club.board()) == ["burak", "ayse"]


def test_no_response_carries_the_rating(make_club):
    club = make_club(season_games=5)
    ayse = club.veteran("ayse", "WWLWW")
    for path in (*BUCKETS, f"/users/{ayse.id}/profile"):
        ayse.get(path.format(club.room.guild)).ok()
    heard = b"".join(ayse.heard).decode()
    assert re.findall(r'"(?:mu|sigma|score|rating)"', heard) == []
    assert set(re.findall(r'":(-?\d+\.\d+)', heard)) == {str(summary(ayse)["progress"])}
