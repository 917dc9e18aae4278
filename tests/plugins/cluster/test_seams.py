"""PostgreSQL and Redis keep the promises of the `Storage` protocol."""

from contextlib import ExitStack, closing

import msgspec
import peewee
import pytest

from oyunhane.kernel import Unavailable
from oyunhane.kernel.store.embedded import MemoryScratch
from oyunhane.kernel.testing.clock import FakeClock
from oyunhane.plugins import cluster
from tests.plugins.cluster.nodes import at_once


class Note(peewee.Model):
    text = peewee.TextField(unique=True)
    weight = peewee.FloatField(default=0)


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def connect(store, clock):
    with ExitStack() as stack:

        def connect(**changes):
            settings = msgspec.convert(store.section | changes, cluster.settings_type())
            return stack.enter_context(closing(cluster.storage(settings, clock)))

        yield connect


@pytest.fixture
def database(connect):
    database = connect(database_connections=2).database
    peewee.SchemaManager(Note, database).create_all()
    return database


def texts(database):
    return list(Note.select(Note.text).order_by(Note.text).scalars(database))


def test_scratch_expires_by_the_nodes_clock(connect, clock):
    here, there = connect().scratch, connect().scratch
    here.put("ticket:a", ("x", 1), 1000)
    here.update("ticket:b", int, lambda _: 2, 2000)
    here.put("ticket:c", 3)
    clock.skip(0.999)
    assert there.get("ticket:a", tuple[str, int]) == ("x", 1)
    clock.skip(0.001)
    assert there.get("ticket:a", tuple[str, int]) is None
    assert there.keys("ticket:") == ["ticket:b", "ticket:c"]
    clock.skip(1)
    assert there.update("ticket:b", int, lambda found: found) == (None, None)
    there.put("ticket:c", None)
    assert here.keys("") == []


def test_redis_clears_up_whatever_expires(connect, store, clock):
    scratch = connect().scratch
    scratch.put("a", 1, 1000)
    scratch.update("b", int, lambda _: 1, 1000)
    scratch.spend(clock.now(), [("c", 10, 100)])
    for key in "abc":
        assert store.redis.run("TTL", f"oyunhane:{key}", database=store.database) > 0


def test_a_prefix_is_no_pattern(connect):
    scratch = connect().scratch
    for key in ("a*[b]?\\1", "axbx1"):
        scratch.put(key, 1)
    assert scratch.keys("a*[b]?\\") == ["a*[b]?\\1"]


def test_an_update_that_loses_a_race_runs_again(connect):
    here, there = connect().scratch, connect().scratch

    def add_one(found):
        if found is None:
            there.put("count", 10)
        return (found or 0) + 1

    assert here.update("count", int, add_one) == (10, 11)


def test_racing_updates_all_count(connect):
    scratches = [connect().scratch for _ in range(4)]

    def counter(scratch):
        return lambda: [scratch.update("count", int, lambda n: (n or 0) + 1) for _ in range(25)]

    at_once(*map(counter, scratches))
    assert scratches[0].get("count", int) == 100


def test_debts_match_those_of_one_process_to_the_last_digit(connect, clock):
    shared, memory = connect().scratch, MemoryScratch(clock)
    wide, narrow, refund = (
        ("wide", 1000 / 30, 250),
        ("narrow", 100.1, 300),
        ("narrow", -100.1, 1e15),
    )
    for charges in [[wide, narrow]] * 5 + [[wide], [refund], [wide, narrow]] + [[refund]] * 5:
        clock.skip(0.007)
        assert shared.spend(clock.now(), charges) == memory.spend(clock.now(), charges)


def test_a_message_reaches_this_node_at_once_and_others_once_and_in_order(connect):
    here, there, heard = connect().fanout, connect().fanout, {"here": [], "there": []}

    def hear_and_answer(number):
        heard["here"].append(number)
        if number == 1:
            here.publish("count", 2)

    here.subscribe("count", int, hear_and_answer)
    there.subscribe("count", int, heard["there"].append)
    here.connect()
    there.connect()
    here.publish("count", 1)
    here.publish("count", 3)
    assert heard == {"here": [1, 2, 3], "there": []}
    here.catch_up()
    there.catch_up()
    assert heard == {"here": [1, 2, 3], "there": [1, 2, 3]}


def test_an_addressed_message_reaches_a_node_only_while_it_listens(connect):
    here, there, heard = connect().fanout, connect().fanout, []
    here.subscribe("count", int, lambda _: None)
    there.subscribe("count", int, heard.append)
    there.connect()
    here.publish_to(["a"], "count", 1)
    there.listen_to("a")
    there.listen_to("b")
    there.flush()
    here.publish_to(["a", "b"], "count", 2)
    there.keep_only(["b"])
    there.flush()
    here.publish_to(["a"], "count", 3)
    here.publish_to([str(number) for number in range(9000)] + ["b"], "count", 4)
    there.catch_up()
    assert heard == [2, 4]


def test_a_node_whose_listening_redis_refused_asks_again(connect, store):
    here, there, heard = connect().fanout, connect().fanout, []
    here.subscribe("count", int, lambda _: None)
    there.subscribe("count", int, heard.append)
    there.connect()
    store.redis.run("CONFIG", "SET", "maxmemory", 1)
    try:
        there.listen_to("a")
        there.flush()  # Its own command is not refused.
    finally:
        store.redis.run("CONFIG", "SET", "maxmemory", 0)
    here.publish_to(["a"], "count", 1)
    there.keep_only(["a"])
    there.flush()
    here.publish_to(["a"], "count", 2)
    there.catch_up()
    assert heard == [2]


def test_an_unknown_topic_or_a_bad_message_stops_no_later_one(connect, caplog):
    newer, older, heard = connect().fanout, connect().fanout, []
    for topic in ("new", "count"):
        newer.subscribe(topic, object, lambda _: None)
    older.subscribe("count", int, heard.append)
    older.connect()
    for topic, message in [("new", 1), ("count", "two"), ("count", 3)]:
        newer.publish(topic, message)
    older.catch_up()
    assert heard == [3]
    assert caplog.messages == ["a message from another node failed topic='count'"]


def test_clusters_in_two_databases_of_one_redis_do_not_hear_each_other(connect, make_store):
    ours, theirs, heard = connect().fanout, connect(**make_store().section).fanout, []
    ours.subscribe("count", int, heard.append)
    theirs.subscribe("count", int, lambda _: None)
    ours.connect()
    theirs.publish("count", 1)
    ours.catch_up()
    assert heard == []


def test_a_transaction_that_fails_leaves_nothing_and_gives_its_connection_back(database):
    for _ in range(3):
        with pytest.raises(peewee.IntegrityError), database.atomic():
            Note.insert(text="twice").execute(database)
            Note.insert(text="twice").execute(database)
    with database.atomic():
        Note.insert(text="kept").execute(database)
        with pytest.raises(peewee.IntegrityError), database.atomic():
            Note.insert(text="kept").execute(database)
    assert texts(database) == ["kept"]


def test_a_commit_that_postgres_turns_into_a_rollback_is_no_success(database):
    with pytest.raises(peewee.InternalError), database.atomic():
        Note.insert(text="twice").execute(database)
        with pytest.raises(peewee.IntegrityError):
            Note.insert(text="twice").execute(database)
    assert texts(database) == []


def test_a_float_keeps_all_its_digits(database):
    Note.insert(text="third", weight=1 / 3).execute(database)
    assert Note.select(Note.weight).scalar(database) == 1 / 3


def test_a_connection_lost_in_a_transaction_is_an_outage_and_is_replaced(database, store):
    with pytest.raises(Unavailable), database.atomic():
        Note.insert(text="lost").execute(database)
        (pid,) = database.execute_sql("SELECT pg_backend_pid()").fetchone()
        store.postgres.run(f"SELECT pg_terminate_backend({pid}, 5000)")
    assert texts(database) == []


def test_a_server_that_has_become_read_only_is_left_for_a_new_connection(database):
    database.execute_sql("SET default_transaction_read_only = on")
    with pytest.raises(Unavailable, match="read-only"):
        Note.insert(text="refused").execute(database)
    Note.insert(text="kept").execute(database)
    assert texts(database) == ["kept"]
