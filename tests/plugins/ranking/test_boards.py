"""Order, seasons and who is listed, on the global boards."""

from random import Random

import pytest

from tests.plugins.ranking.harness import HIDDEN, hide, istanbul, names, ranking, ratings, summary

PREVIOUS = "season=previous"


@pytest.fixture
def config():
    return ranking(season_games=1, page_cache_seconds=0)


@pytest.fixture
def skip_hooks(harness, monkeypatch):
    """No hook is called, as when the server dies right after a commit."""

    def skip():
        monkeypatch.setattr(harness.world.plugins.hook, "account_changed", lambda **_: [])
        monkeypatch.setattr(harness.world.plugins, "tell", lambda *_, **__: {})

    return skip


def test_ties_go_to_the_earlier_and_then_the_lower_id_across_pages(harness):
    people = {name: harness.member(name) for name in "abcdefg"}
    for together in ("f", "ebd", "ca"):
        for name in together:
            harness.games(people[name], "W")
        harness.world.advance(0.001)
    harness.games(people["g"], "WW")
    pages = [harness.board(f"offset={offset}&limit=3") for offset in (0, 3, 6, 9)]
    assert ["".join(names(page)) for page in pages] == ["gfb", "dea", "c", ""]
    assert {page["total"] for page in pages} == {7}
    assert [entry["rank"] for page in pages for entry in page["entries"]] == [1, 2, 3, 4, 5, 6, 7]
    assert [summary(people[name])["rank"] for name in "gfbdeac"] == [1, 2, 3, 4, 5, 6, 7]


def test_own_ranks_agree_with_the_pages_after_many_games_and_changes(harness):
    rng, people = Random(1), [harness.member() for _ in range(60)]
    for person in people:
        harness.finish(person, rng.choice([other for other in people if other is not person]))
    for person in people[:5]:
        hide(person)
    first, second = harness.board(), harness.board("offset=50")
    assert (len(first["entries"]), len(second["entries"]), first["total"]) == (50, 5, 55)
    ranks = {entry["user_id"]: entry["rank"] for entry in first["entries"] + second["entries"]}
    assert [summary(person)["rank"] for person in people] == [ranks.get(p.id) for p in people]


@pytest.mark.parametrize(
    ("eve", "turn", "old", "new"),
    [("2026-10-31", "2026-11-01", 202610, 202611), ("2026-12-31", "2027-01-01", 202612, 202701)],
)
def test_a_season_turns_at_midnight_in_istanbul_and_the_old_board_is_frozen(
    harness, eve, turn, old, new
):
    harness.go_to(f"{eve}T23:59:59.999")
    ayse, burak = harness.rated_member("ayse", "WWWWW"), harness.rated_member("burak", "WL")
    last, own = harness.board(), summary(ayse)
    assert (last["season"], names(last)) == (old, ["ayse", "burak"])

    harness.go_to(f"{turn}T00:00")
    assert harness.board() == {"game": "chess", "season": new, "total": 0, "entries": []}
    fresh = {"season": new, "season_games": 0, "qualified": False, "rank": None}
    assert summary(ayse) == own | fresh
    harness.games(burak, "W" * 8)
    harness.games(ayse, "L")
    assert names(harness.board()) == ["burak", "ayse"]
    assert harness.board(PREVIOUS) == last


def test_a_game_belongs_to_the_season_in_which_it_ended_though_rated_later(harness):
    ayse = harness.member("ayse")
    harness.go_to("2026-11-01T00:00:05")
    harness.finish(ayse, None, at=istanbul("2026-10-31T23:59:59.999"))
    assert (names(harness.board(PREVIOUS)), names(harness.board())) == (["ayse"], [])


def test_a_page_cached_before_the_season_ends_is_not_taken_for_the_frozen_one(make_harness):
    harness = make_harness(season_games=1)
    harness.go_to("2026-10-31T23:59:59")
    assert harness.board()["total"] == 0
    harness.rated_member("ayse")
    harness.go_to("2026-11-01T00:00")
    assert (names(harness.board(PREVIOUS)), names(harness.board())) == (["ayse"], [])


def test_only_the_last_season_is_the_previous_one(harness):
    ayse = harness.rated_member("ayse")
    harness.go_to("2026-12-01T00:00")
    harness.games(ayse, "W")
    assert harness.board(PREVIOUS) == {"game": "chess", "season": 202611, "total": 0, "entries": []}
    assert summary(ayse)["games"] == 2


def test_a_player_is_listed_with_a_date_of_birth_and_while_not_hidden(harness):
    ayse, burak = harness.rated_member("ayse", "WW", born=None), harness.rated_member("burak")
    assert ayse.get("/users/@me/settings").ok()[HIDDEN] is False

    def standing():
        return summary(burak)["rank"], harness.board()["total"], ratings(ayse)["listed"]

    assert standing() == (1, 1, False)
    ayse.patch("/users/@me", {"date_of_birth": "2000-01-01"}).ok()
    assert standing() == (2, 2, True)
    hide(ayse)
    assert standing() == (1, 1, False)
    assert (summary(ayse)["qualified"], summary(ayse)["rank"]) == (True, None)
    hide(ayse, False)
    assert standing() == (2, 2, True)


def test_a_player_appears_at_the_start_of_their_sixteenth_birthday(harness):
    young = harness.rated_member("young", born="2010-10-20")
    harness.go_to("2026-10-19T23:59:58")
    harness.world.advance(1.999)
    assert (names(harness.board()), ratings(young)["listed"]) == ([], False)
    harness.world.advance(1)
    assert (names(harness.board()), ratings(young)["listed"]) == (["young"], True)


def test_a_leap_days_child_comes_of_age_on_the_first_of_march(make_harness):
    harness = make_harness(min_listed_age=15)
    young = harness.member(born="2012-02-29")
    harness.go_to("2027-02-28T23:59:59")
    assert not ratings(young)["listed"]
    harness.go_to("2027-03-01T00:00")
    assert ratings(young)["listed"]


def test_the_frozen_board_loses_who_hides_later_and_gains_nobody(harness):
    ayse, shy = harness.rated_member("ayse", "WW"), harness.rated_member("shy", "WWW")
    harness.rated_member("october", born="2010-10-31")
    harness.rated_member("november", born="2010-11-01")
    hide(shy)
    harness.go_to("2026-11-01T00:00")
    harness.world.advance(1)
    hide(shy, False)
    assert names(harness.board(PREVIOUS)) == ["ayse", "october"]
    hide(ayse)
    assert (names(harness.board(PREVIOUS)), harness.board(PREVIOUS)["total"]) == (["october"], 1)
    hide(ayse, False)
    assert names(harness.board(PREVIOUS)) == ["ayse", "october"]

    harness.games(shy, "W")
    harness.go_to("2026-12-01T00:00")
    harness.games(shy, "W")
    assert names(harness.board(PREVIOUS)) == ["shy"]


def test_a_deleted_account_leaves_every_board(harness):
    ayse, burak = harness.rated_member("ayse", "WWWWW"), harness.rated_member("burak")
    harness.go_to("2026-11-01T00:00")
    harness.games(ayse, "WWWWW")
    harness.games(burak, "W")
    harness.record(ayse, burak)
    ayse.post("/users/@me/delete").ok()
    assert summary(burak)["rank"] == 1
    harness.world.advance(1)
    assert (summary(burak)["rank"], summary(burak)["games"]) == (1, 3)
    assert names(harness.board()) == names(harness.board(PREVIOUS)) == ["burak"]
    assert harness.guild_board()["total"] == 0


def test_a_page_never_shows_a_player_whose_change_was_missed(harness, skip_hooks):
    hidden, young, gone = (harness.rated_member(name, "WW") for name in ("hidden", "young", "gone"))
    harness.rated_member("burak")
    skip_hooks()
    hide(hidden)
    harness.world.admin.patch(f"/admin/users/{young.id}", {"date_of_birth": "2015-01-01"}).ok()
    gone.post("/users/@me/delete").ok()
    page = harness.board("limit=3")
    assert (names(page), page["entries"][0]["rank"], page["total"]) == (["burak"], 1, 1)


def test_own_ratings_notice_a_missed_change(harness, skip_hooks):
    ayse = harness.rated_member("ayse")
    skip_hooks()
    hide(ayse)
    assert summary(ayse)["rank"] is None


def test_the_sweep_finds_missed_changes_that_nobody_looks_at(harness, skip_hooks, monkeypatch):
    monkeypatch.setattr("oyunhane.plugins.ranking.listings.PLAYERS_PER_RUN", 2)
    last = harness.rated_member("last", "L")
    back, _, _, hidden, gone = (harness.rated_member(f"player{number}") for number in range(5))
    hide(back)
    harness.world.advance(5)
    skip_hooks()
    hide(back, False)
    hide(hidden)
    gone.post("/users/@me/delete").ok()
    assert summary(last)["rank"] == 5
    harness.world.advance(10)
    assert summary(last)["rank"] == 3
    harness.world.advance(10)
    assert summary(last)["rank"] == 4
