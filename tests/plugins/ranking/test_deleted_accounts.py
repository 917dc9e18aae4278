"""Nothing new is stored under the ID of an account once it is deleted."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from oyunhane.plugins.ranking.models import SCHEMA
from tests.plugins.cluster.nodes import FakeCluster
from tests.plugins.ranking.harness import Harness, ranking, tally
from tests.support.live import until


def rows_naming(harness, person):
    """How many rows of each ranking table hold the account's ID."""
    tables = [model._meta.table_name for model in SCHEMA.models]
    counts = {t: sum(person.id in row for row in harness.sql(f"SELECT * FROM {t}")) for t in tables}
    return {table: count for table, count in counts.items() if count}


def test_an_account_deleted_during_its_game_is_not_written_when_the_game_ends(harness):
    table = harness.play()
    gone, left = table.players.values()
    for _ in range(6):
        table.move()
    gone.post("/users/@me/delete").ok()
    harness.world.advance(30)
    assert tally(left) == (1, 0, 0)
    assert rows_naming(harness, gone) == {}
    assert harness.sql("SELECT outcome FROM ranking_ledger ORDER BY outcome") == [
        ("loss",),
        ("win",),
    ]


def test_the_opponent_of_a_deleted_account_gains_what_they_would_have(harness):
    gone, kept = harness.rated_member("gone", "WWW"), harness.rated_member("kept", "WWW")
    first, second = harness.member(), harness.member()
    harness.record(first, gone)
    gone.post("/users/@me/delete").ok()
    harness.finish(second, kept)
    assert harness.ledger(first, "mu_after") == harness.ledger(second, "mu_after")
    assert rows_naming(harness, gone) == {"ranking_ledger": 3}


def test_a_game_whose_players_are_all_deleted_is_rated_once(harness):
    people = [harness.member(), harness.member()]
    harness.record(*people)
    for person in people:
        person.post("/users/@me/delete").ok()
    harness.world.advance(10)
    assert harness.sql("SELECT count(*) FROM ranking_ledger") == [(2,)]
    assert [rows_naming(harness, person) for person in people] == [{}, {}]


@pytest.mark.embedded
def test_a_deletion_on_another_node_during_rating_leaves_no_standings(
    make_store, tmp_path, monkeypatch, request
):
    cluster = FakeCluster(make_store(), tmp_path)
    request.addfinalizer(cluster.kill)
    rating, deleting = cluster.add(ranking()), cluster.add(ranking())
    harness = Harness(rating)
    gone, accounts = harness.member(), rating.host.accounts
    gone.server, get_many, deletions = deleting, accounts.get_many, []

    def read_and_then_delete(user_ids):
        """The rating has read the account, and is about to write its standings."""
        users = get_many(user_ids)
        if harness.ledger(gone) and not deletions:
            deletions.append(pool.submit(gone.post, "/users/@me/delete"))
            until(lambda: not get_many([gone.id]))
        return users

    with ThreadPoolExecutor(1) as pool:
        monkeypatch.setattr(accounts, "get_many", read_and_then_delete)
        harness.finish(gone, None)
    assert [deletion.result().status for deletion in deletions] == [204]
    assert rows_naming(harness, gone) == {"ranking_ledger": 1}


def test_hearing_of_a_deletion_twice_changes_nothing_more(make_harness):
    harness = make_harness(season_games=1, page_cache_seconds=0)
    gone = harness.rated_member("gone", "WW")
    harness.rated_member("kept")
    gone.post("/users/@me/delete").ok()
    harness.world.plugins.hook.account_deleted(user_id=gone.id, by_owner=True)
    assert (harness.board()["total"], rows_naming(harness, gone)) == (1, {"ranking_ledger": 2})


def test_a_guest_with_a_rating_is_never_deleted_for_being_away(make_world):
    harness = Harness(make_world({**ranking(), "server": {"guest_days": 1}}))
    rated, idle = harness.room.member(), harness.room.member()
    harness.games(rated, "L")
    harness.world.serve_idly(3 * 86_400)
    assert set(harness.world.host.accounts.get_many([rated.id, idle.id])) == {rated.id}
