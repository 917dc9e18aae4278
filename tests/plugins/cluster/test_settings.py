"""What an operator is told of a wrong section, which is never a password."""

import re
from pathlib import Path

import pytest

from oyunhane.kernel import StartError
from oyunhane.kernel.config import Config
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.store.opening import choose_storage
from oyunhane.kernel.testing.clock import FakeClock
from tests.support.cluster import PASSWORD
from tests.support.live import free_port, run, toml
from tests.support.world import settings

SECTION = {"database_url": "postgresql://127.0.0.1/games", "redis_url": "redis://127.0.0.1"}


def load(folder, section, environ=None):
    data = {"plugins": {"enabled": [], "cluster": section}}
    config = Config(folder / "oyunhane.toml", data, environ or {})
    return config, Plugins(config)


@pytest.mark.parametrize(
    ("key", "url"),
    [
        ("database_url", ""),
        ("database_url", "mysql://me:s3cret@127.0.0.1/games"),
        ("database_url", "host=127.0.0.1 password=s3cret"),
        ("database_url", "postgresql://me:s3cret"),
        ("database_url", "postgresql://me:p@s3cret@127.0.0.1/games"),
        ("database_url", "postgresql://me:s3cret/x@127.0.0.1/games"),
        ("database_url", "postgresql://me:s3cret%zz@127.0.0.1/games"),
        ("database_url", "postgresql://me:s3cret@[::1/games"),
        ("database_url", "postgresql://127.0.0.1/games?password=p&s3cret"),
        ("redis_url", ""),
        ("redis_url", "127.0.0.1:6379"),
        ("redis_url", "redis://:s3cret"),
        ("redis_url", "redis://:s3cret#x@127.0.0.1"),
        ("redis_url", "redis://127.0.0.1?password=p&s3cret=x"),
    ],
)
def test_a_bad_url_is_refused_by_its_key_and_never_quoted(tmp_path, key, url):
    with pytest.raises(StartError, match=f"plugins.cluster: .*{key}") as refusal:
        load(tmp_path, SECTION | {key: url})
    assert "s3cret" not in str(refusal.value)


def test_urls_can_come_from_the_environment_and_nothing_connects_until_it_is_used(tmp_path):
    port = free_port()
    environ = {
        "OYUNHANE_CLUSTER_DATABASE_URL": f"postgres://me:p%40ss@127.0.0.1:{port},[::1]:{port}/games",
        "OYUNHANE_CLUSTER_REDIS_URL": f"rediss://:p%2Fss@127.0.0.1:{port}/3",
    }
    assert choose_storage(*load(tmp_path, {}, environ), FakeClock()).shared


@pytest.mark.parametrize(
    ("key", "server"), [("database_url", "PostgreSQL"), ("redis_url", "Redis")]
)
def test_a_wrong_password_stops_the_start_with_one_line(store, tmp_path, key, server):
    section = store.section | {key: store.section[key].replace(PASSWORD, "s3cret")}
    data = settings(
        {"server": {"bind": f"127.0.0.1:{free_port()}"}, "plugins": {"cluster": section}}
    )
    (tmp_path / "oyunhane.toml").write_text(toml(data))
    done = run("serve", cwd=tmp_path)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert line.startswith(f"oyunhane: cannot use the shared store: {server}: ")
    assert "password" in line
    assert "s3cret" not in line


def run_as_redis_user(command, store, folder, *withheld):
    """As the user that the docs describe, less the rights that the `withheld` rules take away."""
    page = (Path(__file__).parents[3] / "docs/cluster.md").read_text()
    rules = re.search(r"ACL SETUSER oyunhane (.+)", page)[1].replace("PASSWORD", PASSWORD).split()
    store.redis.run("ACL", "SETUSER", "oyunhane", "reset", *rules, *withheld)
    section = store.section | {"redis_url": store.section["redis_url"].replace("//", "//oyunhane")}
    server = {"bind": f"127.0.0.1:{free_port()}"}
    data = {"server": server, "plugins": {"enabled": [], "cluster": section}}
    (folder / "oyunhane.toml").write_text(toml(data))
    return run(command, cwd=folder)


def test_check_passes_the_documented_redis_user_and_leaves_nothing(store, tmp_path):
    done = run_as_redis_user("check", store, tmp_path)
    assert (done.returncode, "maxmemory" in done.stdout + done.stderr) == (0, False)
    assert store.redis.run("DBSIZE", database=store.database) == 0


def test_a_redis_user_that_cannot_read_the_eviction_policy_passes_with_a_note(store, tmp_path):
    done = run_as_redis_user("check", store, tmp_path, "-info")
    assert (done.returncode, "could not be read" in done.stdout + done.stderr) == (0, True)


@pytest.mark.parametrize(
    ("command", "withheld", "named"),
    [
        ("check", "resetchannels", "channel"),
        ("check", "-publish", "publish"),
        ("check", "-@scripting", "eval"),
        ("check", "-sadd", "script"),
        ("check", "-scan", "scan"),
        ("serve", "resetchannels", "channel"),
    ],
)
def test_a_redis_user_that_lacks_a_right_is_refused(store, tmp_path, command, withheld, named):
    done = run_as_redis_user(command, store, tmp_path, withheld)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert re.match(f"oyunhane: cannot use the shared store: Redis: .*{named}", line)
