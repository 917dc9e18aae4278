"""Which server a node writes to, how it commits, and what `check` says of unsafe settings."""

from contextlib import ExitStack

import pytest

from oyunhane.plugins.cluster.postgres import Postgres
from tests.support.cluster import PostgresServer, running
from tests.support.live import run, toml
from tests.support.world import World

WITHOUT_WAITING = "%20-csynchronous_commit%3Doff"


def url_of(*servers):
    hosts = ",".join(f"127.0.0.1:{server.port}" for server in servers)
    return servers[0].url.replace(f"127.0.0.1:{servers[0].port}", hosts)


def answer(url, question, is_serving=False):
    database = Postgres(url, 2)
    if is_serving:
        database.enable_timeouts()
    try:
        return database.execute_sql(question).fetchone()[0]
    finally:
        database.close_idle()


def test_a_node_passes_over_a_standby_and_follows_a_failover(store, tmp_path):
    with ExitStack() as stack:
        primary = stack.enter_context(running(PostgresServer))
        standby = stack.enter_context(running(PostgresServer, standby_of=primary))
        url = url_of(standby, primary)
        assert answer(f"{url}?target_session_attrs=any", "SELECT pg_is_in_recovery()")
        stack.enter_context(primary.configured("synchronous_standby_names", "*"))
        section = store.section | {"database_url": url}
        world = World(tmp_path, {"plugins": {"enabled": [], "cluster": section}})
        stack.callback(world.kill)
        ayse = world.person()

        with primary.stopped():
            assert world.stranger.post("/auth/register", {"username": "can"}).status == 503
            standby.run("SELECT pg_promote()")
            assert world.person().id != ayse.get("/users/@me").ok()["id"]


@pytest.mark.parametrize(
    ("default", "option", "used"),
    [
        ("off", "", "on"),
        ("local", "", "on"),
        ("remote_apply", "", "remote_apply"),
        ("on", WITHOUT_WAITING, "off"),
    ],
)
def test_a_commit_waits_for_the_disk_unless_the_url_says_otherwise(store, default, option, used):
    with store.postgres.configured("synchronous_commit", default):
        url = store.section["database_url"] + option
        assert {answer(url, "SHOW synchronous_commit", each) for each in (False, True)} == {used}


def checked(store, folder, **section):
    data = {"plugins": {"enabled": [], "cluster": store.section | section}}
    (folder / "oyunhane.toml").write_text(toml(data))
    done = run("check", cwd=folder)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def test_check_names_each_unsafe_setting_and_no_safe_one(store, tmp_path):
    named = [
        "full_page_writes = off",
        "PostgreSQL has synchronous_commit = off",
        "synchronous_standby_names",
        "maxmemory-policy allkeys-lru",
    ]
    said = checked(store, tmp_path)
    assert "fsync = off" in said  # The tests' server runs without it.
    assert [name for name in (*named, "maxmemory", "synchronous_commit") if name in said] == []

    with ExitStack() as stack:
        for name in ("full_page_writes", "synchronous_commit"):
            stack.enter_context(store.postgres.configured(name, "off"))
        store.redis.run("CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
        stack.callback(store.redis.run, "CONFIG", "SET", "maxmemory-policy", "noeviction")
        options = store.section["database_url"].partition("?")[2]
        url = f"{url_of(store.postgres, store.postgres)}?{options}"
        said = checked(store, tmp_path, database_url=url)
    assert [name for name in named if name not in said] == []


def test_check_names_a_url_that_turns_the_wait_off(store, tmp_path):
    said = checked(store, tmp_path, database_url=store.section["database_url"] + WITHOUT_WAITING)
    assert "database_url sets synchronous_commit = off" in said
