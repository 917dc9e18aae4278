import re

import pytest

from oyunhane.kernel.testing.clients import Caller
from tests.plugins.ranking.harness import (
    ANY_SCORE_IS_LEGEND,
    OFF,
    Harness,
    hide,
    names,
    ranking,
    ratings,
    summary,
    switch_ranked,
)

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


def test_every_route_is_for_users_only(harness):
    for path in BUCKETS:
        target = path.format(harness.room.guild)
        assert harness.world.stranger.get(target).refusal == (401, "UNAUTHORIZED")
        for credential in ("Bot abc", "Bearer abc"):
            assert Caller(harness.world, credential).get(target).refusal == (403, "ACCESS_DENIED")


def test_every_route_has_its_own_bucket(make_world):
    harness = Harness(make_world({**ranking(), "limits": {"scale": 1}}))
    for path, (name, requests) in BUCKETS.items():
        replies = [harness.owner.get(path.format(harness.room.guild)) for _ in range(requests + 1)]
        assert [reply.status for reply in replies] == [200] * requests + [429]
        assert replies[-1].headers["x-ratelimit-bucket"] == name
        assert replies[-1].json["retry_after"] == pytest.approx(10 / requests, abs=0.01)
    assert harness.owner.get("/table-games/leaderboards/okey").status == 429
    harness.owner.get(GUILD.format(harness.owner.post("/guilds", {"name": "Yeni"}).ok()["id"])).ok()


def test_the_switch_closes_the_routes_and_empties_profiles_but_keeps_ratings(harness):
    ayse = harness.rated_member("ayse", "WWWWW")
    before = ratings(ayse), leagues(harness.owner, ayse)
    harness.board()
    switch_ranked(harness.world, 0)
    assert [ayse.get(path.format(harness.room.guild)).refusal for path in BUCKETS] == [OFF] * 4
    assert leagues(harness.owner, ayse) == []
    switch_ranked(harness.world, 1)
    assert (ratings(ayse), leagues(harness.owner, ayse)) == before


def test_bad_parameters_are_named(harness):
    guild = GUILD.format(harness.room.guild)
    for query in ("offset=-1", "offset=951", "offset=x", "limit=0", "limit=51", "limit=1.5"):
        for path in (GLOBAL, guild):
            assert harness.owner.get(f"{path}?{query}").fault == query.partition("=")[0]
    assert harness.owner.get(f"{GLOBAL}?season=202610").fault == "season"
    assert harness.owner.get(f"{guild}?week=next").fault == "week"
    assert harness.owner.get(GUILD.format("kahve")).fault == "guild_id"
    for kind in ("tavla", "poker"):
        assert harness.owner.get(f"/table-games/leaderboards/{kind}").fault == "game"
    assert harness.board("offset=950&limit=50")["entries"] == []


def test_a_guilds_board_is_for_its_members(harness):
    outsider = harness.world.person()
    for guild in (harness.room.guild, "12345"):
        assert outsider.get(GUILD.format(guild)).refusal == (403, "MISSING_ACCESS")


def test_the_fifth_game_ends_placement(harness):
    ayse = harness.member()
    assert ratings(ayse) == {"listed": True, "ratings": []}
    harness.games(ayse, "WWLD")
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
    assert leagues(harness.owner, ayse) == []

    harness.games(ayse, "W")
    own = summary(ayse)
    assert (own["league"], own["placement_left"], own["rr"]) == ("silver", 0, None)
    assert 0 < own["progress"] < 1
    assert leagues(harness.owner, ayse) == [
        {"game": "chess", "league": "silver", "rr": None, "rank": None}
    ]


def test_the_twentieth_game_of_a_season_qualifies(harness):
    ayse = harness.rated_member("ayse", "WL" * 9 + "W")
    assert (summary(ayse)["qualified"], summary(ayse)["rank"]) == (False, None)
    assert harness.board("limit=1") == {
        "game": "chess",
        "season": 202610,
        "total": 0,
        "entries": [],
    }

    harness.games(ayse, "L")
    own = summary(ayse)
    assert (own["qualified"], own["rank"]) == (True, 1)
    user = ayse.get(f"/users/{ayse.id}/profile").ok()["user"]
    graded = {key: own[key] for key in ("league", "progress", "rr")}
    assert harness.board()["entries"] == [{"rank": 1, "user_id": ayse.id, "user": user, **graded}]
    assert leagues(harness.owner, ayse)[0]["rank"] is None
    assert harness.board(kind="dama")["total"] == 0


def test_ratings_come_in_the_order_of_the_kinds(harness):
    ayse, order = harness.member(), ["okey", "okey101", "chess", "dama", "dama_normal", "go"]
    for kind in reversed(order):
        harness.games(ayse, "W", kind=kind)
    assert [own["game"] for own in ratings(ayse)["ratings"]] == order


def test_legends_are_ordered_by_rr_and_their_profiles_show_a_rank(make_harness):
    harness = make_harness(season_games=5, **ANY_SCORE_IS_LEGEND)
    ayse = harness.rated_member("ayse", "WWWLL")
    harness.rated_member("burak", "WWWWW")
    first, second = harness.board()["entries"]
    assert first["rr"] > second["rr"] == summary(ayse)["rr"]
    assert second["progress"] is summary(ayse)["progress"] is None
    shown = {"game": "chess", "league": "legend", "rr": second["rr"]}
    assert leagues(harness.owner, ayse) == [{**shown, "rank": 2}]
    hide(ayse)
    assert leagues(harness.owner, ayse) == [{**shown, "rank": None}]


def test_callers_share_a_page_for_thirty_seconds(make_harness):
    harness = make_harness(season_games=1)
    ayse = harness.rated_member("ayse")
    assert names(harness.board()) == ["ayse"]
    harness.rated_member("burak", "WW")
    harness.world.clock.skip(29.999)
    assert names(ayse.get(GLOBAL).ok()) == ["ayse"]
    assert names(harness.board("limit=10")) == ["burak", "ayse"]
    assert summary(ayse)["rank"] == 2
    harness.world.clock.skip(0.001)
    assert names(harness.board()) == ["burak", "ayse"]


def test_no_response_carries_the_rating(make_harness):
    harness = make_harness(season_games=5)
    ayse = harness.rated_member("ayse", "WWLWW")
    for path in (*BUCKETS, f"/users/{ayse.id}/profile"):
        ayse.get(path.format(harness.room.guild)).ok()
    heard = b"".join(ayse.heard).decode()
    assert re.findall(r'"(?:mu|sigma|score|rating)"', heard) == []
    assert set(re.findall(r'":(-?\d+\.\d+)', heard)) == {str(summary(ayse)["progress"])}
