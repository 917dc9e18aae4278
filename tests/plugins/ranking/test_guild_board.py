import pytest

from tests.plugins.ranking.harness import hide, istanbul, names


def test_a_member_is_listed_after_five_rated_games_of_any_kinds_in_this_guild(harness):
    ayse = harness.member("ayse")
    harness.games(ayse, "W", guild="42")
    harness.finish(ayse, None, turns=1, by=2)
    assert harness.guild_board(caller=ayse)["me"] is None

    harness.games(ayse, "WWDL")
    board = harness.guild_board(caller=ayse)
    assert (board["total"], board["me"]) == (0, {"points": 7, "games": 4, "rank": None})

    harness.games(ayse, "W", kind="dama")
    user = ayse.get(f"/users/{ayse.id}/profile").ok()["user"]
    assert harness.guild_board(caller=ayse) == {
        "week": 20260928,
        "starts_at": "2026-09-27T21:00:00.000Z",
        "ends_at": "2026-10-04T21:00:00.000Z",
        "total": 1,
        "entries": [
            {"rank": 1, "user_id": ayse.id, "user": user, "points": 10, "games": 5, "wins": 3}
        ],
        "me": {"points": 10, "games": 5, "rank": 1},
    }


def test_ties_go_to_more_wins_then_fewer_games_then_id_across_pages(harness):
    weeks = {"e": "WDDDL", "d": "WWLLLL", "b": "WWLLL", "c": "LLLWW", "a": "WWDLLLL"}
    people = [harness.rated_member(name, outcomes) for name, outcomes in weeks.items()]
    pages = [harness.guild_board(f"offset={offset}&limit=2", people[0]) for offset in (0, 2, 4)]
    assert ["".join(names(page)) for page in pages] == ["ab", "cd", "e"]
    assert [entry["rank"] for page in pages for entry in page["entries"]] == [1, 2, 3, 4, 5]
    assert {(page["total"], page["me"]["rank"]) for page in pages} == {(5, 5)}


def test_the_board_has_only_current_members_who_show_on_leaderboards(make_harness):
    harness = make_harness(guild_games=1, win_points=2)
    hidden, left, _ = (harness.rated_member(name) for name in ("hidden", "left", "ayse"))
    harness.rated_member("young", born="2012-01-01")
    harness.rated_member("ageless", born=None)
    hide(hidden)
    left.delete(f"/users/@me/guilds/{harness.room.guild}").ok()
    board = harness.guild_board(caller=hidden)
    assert (names(board), board["total"]) == (["ayse"], 1)
    assert board["me"] == {"points": 2, "games": 1, "rank": None}

    left.post(f"/invites/{harness.room.invite}").ok()
    assert names(harness.guild_board()) == ["left", "ayse"]


@pytest.mark.parametrize(
    ("sunday", "monday", "old", "new"),
    [
        ("2026-10-04", "2026-10-05", 20260928, 20261005),
        ("2027-01-03", "2027-01-04", 20261228, 20270104),
    ],
)
def test_a_week_turns_on_monday_at_midnight_in_istanbul(harness, sunday, monday, old, new):
    harness.go_to(f"{sunday}T23:59:59.999")
    ayse = harness.rated_member("ayse", "WWWW")
    assert harness.guild_board()["week"] == old

    harness.go_to(f"{monday}T00:00")
    board = harness.guild_board(caller=ayse)
    assert (board["week"], board["starts_at"]) == (new, f"{sunday}T21:00:00.000Z")
    assert board["me"] is None
    harness.games(ayse, "D", at=istanbul(f"{sunday}T23:59:59.999"))
    harness.games(ayse, "W")
    previous = harness.guild_board("week=previous", ayse)
    assert (previous["week"], previous["ends_at"]) == (old, board["starts_at"])
    assert previous["me"] == {"points": 13, "games": 5, "rank": 1}
    assert harness.guild_board(caller=ayse)["me"] == {"points": 3, "games": 1, "rank": None}


def test_the_total_and_the_ranks_follow_a_member_who_is_not_on_the_page(make_harness):
    harness = make_harness(guild_games=1)
    _, second, third = (harness.rated_member(f"won{n}", "W" * n) for n in (3, 2, 1))

    def seen():
        board = harness.guild_board("limit=1", third)
        return board["total"], board["me"]["rank"]

    harness.owner.delete(f"/guilds/{harness.room.guild}/members/{second.id}").ok()
    assert seen() == (2, 2)
    second.post(f"/invites/{harness.room.invite}").ok()
    assert seen() == (3, 3)
    hide(second)
    assert seen() == (2, 2)


def test_a_departure_that_a_crash_kept_from_the_board_never_shows_and_is_mended(make_harness):
    harness = make_harness(guild_games=1)
    left, _ = harness.rated_member("left", "WW"), harness.rated_member("ayse")
    left.delete(f"/users/@me/guilds/{harness.room.guild}").ok()
    harness.sql("UPDATE ranking_weeks SET listed = TRUE")
    assert names(harness.guild_board()) == ["ayse"]

    harness.sql("UPDATE ranking_weeks SET listed = TRUE")
    harness.world.advance(5)
    assert harness.guild_board("offset=5")["total"] == 1
