"""Throwaway PostgreSQL and Redis servers on loopback, and worlds that keep their data in them."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from glob import glob
from itertools import count
from pathlib import Path

import psycopg
import redis

from tests.support.live import free_port, needed, until
from tests.support.world import World, settings

PASSWORD = "hush-4-tests"
REDIS_DATABASES = 64


def program(*names):
    debian = sorted(glob("/usr/lib/postgresql/*/bin"), reverse=True)
    path = os.pathsep.join([os.environ.get("PATH", ""), *debian])
    return needed(*names, path=path)


class Daemon:
    """A server process of our own. `command`, `answers` and `pids` are each kind's."""

    stop_signal = signal.SIGKILL
    owner = {}

    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, stdout=log, stderr=log, **self.owner
            )
        until(self._is_ready)

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    @contextmanager
    def stopped(self):
        """Crashed, so that connections are refused."""
        self.stop()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def frozen(self):
        """Accepting connections, and answering nothing."""
        pids = self.pids()
        _signal(pids, signal.SIGSTOP)
        try:
            yield
        finally:
            _signal(pids, signal.SIGCONT)

    def _is_ready(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        with suppress(psycopg.OperationalError, redis.ConnectionError):
            return self.answers()


def _signal(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


class PostgresServer(Daemon):
    stop_signal = signal.SIGQUIT

    def __init__(self, folder, standby_of=None):
        super().__init__(folder)
        self.url = f"postgresql://oyunhane:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        programs = Path(program("initdb")).resolve().parent
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self.owner = {"user": "postgres", "group": "postgres"}
            shutil.chown(folder, **self.owner)
        (folder / "password").write_text(PASSWORD)
        shutil.chown(folder / "password", folder.stat().st_uid)
        if standby_of:
            name, options = "pg_basebackup", f"-d {standby_of.url} -R -c fast"
        else:
            name, options = (
                "initdb",
                "-U oyunhane --pwfile password -A password -E UTF8 --no-locale",
            )
        making = [programs / name, "-D", "data", "--no-sync", *options.split()]
        subprocess.run(making, cwd=folder, check=True, capture_output=True, **self.owner)
        options = f"-D data -h 127.0.0.1 -p {self.port} -F -B 32MB -c unix_socket_directories="
        self.command = [programs / "postgres", *options.split()]

    def run(self, statement):
        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    @contextmanager
    def configured(self, name, value):
        """With this setting of the server, for every session that starts in the block."""

        def change(statement, expected):
            self.run(statement)
            self.run("SELECT pg_reload_conf()")
            until(lambda: self.run(f"SHOW {name}") == expected)

        before = self.run(f"SHOW {name}")
        change(f"ALTER SYSTEM SET {name} = '{value}'", [(value,)])
        try:
            yield
        finally:
            change(f"ALTER SYSTEM RESET {name}", before)

    def answers(self):
        return self.run("SELECT 1")

    def pids(self):
        return [self.process.pid, *(pid for (pid,) in self.run("SELECT pid FROM pg_stat_activity"))]


class RedisServer(Daemon):
    def __init__(self, folder):
        super().__init__(folder)
        self.url = f"redis://:{PASSWORD}@127.0.0.1:{self.port}"
        self.command = [
            program("redis-server", "valkey-server"),
            *f"--bind 127.0.0.1 --port {self.port} --requirepass {PASSWORD}".split(),
            *("--databases", str(REDIS_DATABASES), "--save", ""),
        ]

    def run(self, *command, database=0):
        with redis.Redis.from_url(f"{self.url}/{database}", protocol=2) as client:
            return client.execute_command(*command)

    @contextmanager
    def rolled_back(self):
        """Take a snapshot. When the block ends, crash and come back from that snapshot."""
        self.run("SAVE")
        try:
            yield
            self.stop()
            self.start()
        finally:
            (self.folder / "dump.rdb").unlink()

    def answers(self):
        return self.run("PING")

    def pids(self):
        return [self.process.pid]


@contextmanager
def running(kind, **options):
    with tempfile.TemporaryDirectory(prefix="oyunhane-test-") as folder:
        server = kind(Path(folder), **options)
        try:
            server.start()
            yield server
        finally:
            server.stop()


class Backends:
    """Both servers, shared by the tests of one process."""

    def __init__(self, postgres, redis):
        self.postgres = postgres
        self.redis = redis
        self._numbers = count(1)

    @contextmanager
    def store(self):
        store = Store(self, next(self._numbers))
        yield store
        # Deleting its files is far quicker before the system has written them out.
        self.postgres.run(f"DROP SCHEMA {store.schema} CASCADE")


@contextmanager
def running_backends():
    with running(RedisServer) as redis, running(PostgresServer) as postgres:
        yield Backends(postgres, redis)


class Store:
    """An empty PostgreSQL schema and Redis database. `config` puts a server on them."""

    def __init__(self, backends, number):
        self.postgres, self.redis = backends.postgres, backends.redis
        self.schema = f"store{number}"
        self.database = number % REDIS_DATABASES
        self.section = {
            "database_url": f"{self.postgres.url}?options=-csearch_path%3D{self.schema}",
            "redis_url": f"{self.redis.url}/{self.database}",
        }
        self.config = {"plugins": {"cluster": self.section}}
        self.postgres.run(f"CREATE SCHEMA {self.schema}")
        self.empty_redis()

    def empty_redis(self):
        self.redis.run("FLUSHDB", database=self.database)


class SharedWorld(World):
    """A world on a `Store`. It hears other nodes only when `storage.fanout.catch_up` is called."""

    def __init__(self, store, folder, config=None, **options):
        self.store = store
        super().__init__(folder, settings(config or {}, store.config), **options)

    def start(self):
        super().start()
        self.storage.listener.kill(block=False)


class LoneWorld(SharedWorld):
    """What `pytest --cluster` makes of `world`. Redis dies with it, as embedded scratch does."""

    def __init__(self, make_store, folder, config=None, **options):
        super().__init__(make_store(), folder, config, **options)

    def kill(self):
        super().kill()
        self.store.empty_redis()
