"""What the pool of connections does when PostgreSQL restarts or waits for a standby."""

from contextlib import contextmanager
from functools import partial

import pytest

from oyunhane.kernel import Unavailable
from oyunhane.plugins.cluster.postgres import Postgres
from tests.plugins.cluster.nodes import at_once
from tests.support.live import until

POOL_SIZE = 3
WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"


@pytest.fixture
def database(store):
    database = Postgres(store.section["database_url"], POOL_SIZE)
    database.execute_sql("CREATE TABLE notes (number integer)")
    database.enable_timeouts()
    yield database
    database.close_idle()


@contextmanager
def standby_lost(postgres):
    """The server is told to wait for a standby that never connects."""
    with postgres.configured("synchronous_standby_names", "standby"):
        yield
    until(lambda: postgres.run(WAITING) == [(0,)])


def write(database):
    """The cause of the failure, if there is one."""
    try:
        with database.atomic():
            database.execute_sql("INSERT INTO notes VALUES (1)")
    except Unavailable as error:
        return str(error)


@pytest.mark.parametrize(("ending", "kept"), [("rollback", [(2,)]), ("commit", [(1,), (2,)])])
def test_a_block_can_end_its_transaction_and_go_on_in_another(database, ending, kept):
    with database.atomic() as transaction:
        database.execute_sql("INSERT INTO notes VALUES (1)")
        getattr(transaction, ending)()
        database.execute_sql("INSERT INTO notes VALUES (2)")
    assert database.execute_sql("SELECT number FROM notes ORDER BY number").fetchall() == kept
    assert database.is_closed()


def test_connections_do_not_pile_up_while_a_synchronous_standby_is_lost(database, store):
    with standby_lost(store.postgres):
        until(lambda: all(at_once(*[partial(write, database)] * POOL_SIZE)))
        causes = [write(database) for _ in range(POOL_SIZE)]

        assert store.postgres.run(WAITING)[0][0] <= POOL_SIZE
        assert set(causes) == {"PostgreSQL: commits are waiting for a synchronous standby"}
    assert write(database) is None


@pytest.mark.parametrize("server", ["postgres", "redis"])
def test_no_request_fails_after_a_restart_that_nobody_noticed(cluster, server):
    node = cluster.nodes[0]
    node.person()
    with getattr(cluster.store, server).stopped():
        pass
    node.person().get("/users/@me").ok()


def test_a_sound_idle_connection_is_reused_and_one_that_the_server_ended_is_not(database, store):
    def backend():
        return database.execute_sql("SELECT pg_backend_pid()").fetchone()[0]

    first = backend()
    assert backend() == first
    store.postgres.run(f"SELECT pg_terminate_backend({first}, 5000)")
    assert backend() != first
