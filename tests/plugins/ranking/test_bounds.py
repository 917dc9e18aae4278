"""What one account can make the plugin store, read and write."""

import pytest

from oyunhane.plugins.ranking import ledger
from tests.plugins.ranking.harness import hide, names
from tests.support.work import work_of


@pytest.fixture
def statements(world, monkeypatch):
    """Every statement from now on."""
    seen, database = [], world.host.database
    execute = database.execute_sql

    def noting(sql, *args, **options):
        seen.append(sql)
        return execute(sql, *args, **options)

    monkeypatch.setattr(database, "execute_sql", noting)
    return seen


def writes(statements):
    return [sql for sql in statements if "ranking_" in sql and not sql.startswith("SELECT")]


def test_a_change_that_moves_nobody_on_a_board_writes_nothing(harness, statements):
    rated, unrated = harness.rated_member("ayse"), harness.member()
    statements.clear()
    rated.patch("/users/@me", {"global_name": "Ayşe"}).ok()
    hide(unrated)
    harness.world.advance(10)
    assert writes(statements) == []
    hide(rated)
    assert writes(statements)


def test_a_repeated_showcase_is_written_once(world, statements):
    for _ in range(3):
        world.admin.put("/admin/table-games/rewards", {"title": "October"}).ok()
    assert len(writes(statements)) == 1


def test_an_export_reads_the_ledger_a_page_at_a_time(harness, statements, monkeypatch):
    monkeypatch.setattr(ledger, "ENTRIES_PER_READ", 2)
    ayse = harness.member()
    played = [harness.finish(ayse, None, kind=kind) for kind in ["dama", "chess"] * 3]
    statements.clear()
    games = ayse.get("/users/@me/export").ok()["plugins"]["ranking"]["games"]
    assert [game["id"] for game in games] == [game.id for game in played[1::2] + played[::2]]
    assert sum('FROM "ranking_ledger"' in sql for sql in statements) == 4


def test_placement_is_counted_across_pages_of_unrated_games(harness, monkeypatch):
    monkeypatch.setattr(ledger, "ENTRIES_PER_READ", 2)
    ayse = harness.member()
    played = [harness.finish(ayse, None, turns=turns, by=2) for turns in [9, 0, 0] * 7]
    path = "/users/@me/table-game-ratings/games"
    left = [ayse.get(f"{path}/{game.id}").ok()["before"]["placement_left"] for game in played]
    assert left == [5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 1, 1, 1] + [0] * 8


def test_a_guilds_board_reads_only_the_accounts_on_its_page(make_harness, monkeypatch):
    harness = make_harness(guild_games=1)
    people = [harness.rated_member(f"won{wins}", "W" * wins) for wins in (2, 5, 1, 4, 3)]
    accounts, read = harness.world.host.accounts, set()
    get_many = accounts.get_many
    monkeypatch.setattr(accounts, "get_many", lambda ids: read.update(ids) or get_many(ids))
    board = harness.guild_board("offset=1&limit=3", people[0])
    assert read == {entry["user_id"] for entry in board["entries"]}
    assert (names(board), board["total"]) == (["won4", "won3", "won2"], 5)
    assert board["me"] == {"points": 6, "games": 2, "rank": 4}


def test_a_league_movement_costs_the_same_after_many_games(harness):
    ayse = harness.member()
    played = [harness.finish(ayse, None) for _ in range(100)]
    path = "/users/@me/table-game-ratings/games"
    early, late = (
        work_of(harness.world, lambda game=game: ayse.get(f"{path}/{game.id}").ok())
        for game in (played[10], played[-1])
    )
    assert late <= early + 1
