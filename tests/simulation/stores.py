"""The two stores, as a simulation runs on them and as its referee reads them."""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import psycopg

from oyunhane.kernel.store import node
from oyunhane.kernel.testing.clock import FakeLock
from oyunhane.plugins.cluster.postgres import Postgres
from oyunhane.plugins.cluster.scratch import RedisScratch
from tests.support.cluster import SharedWorld
from tests.support.world import World


class EmbeddedStore:
    AUDIT = """
    CREATE TABLE audit (number INTEGER PRIMARY KEY, venue, place, data);
    CREATE TRIGGER opened AFTER INSERT ON game_tables
        BEGIN INSERT INTO audit VALUES (NULL, new.venue, new.place, new.data); END;
    CREATE TRIGGER changed AFTER UPDATE OF data ON game_tables
        BEGIN INSERT INTO audit VALUES (NULL, new.venue, new.place, new.data); END;
    CREATE TRIGGER closed AFTER DELETE ON game_tables
        BEGIN INSERT INTO audit VALUES (NULL, old.venue, old.place, NULL); END;
    """

    def __init__(self, world):
        self.world, self._writes = world, None

    @classmethod
    @contextmanager
    def started(cls, *arguments, **options):
        with World(*arguments, **options) as world:
            yield cls(world)

    @property
    def sql(self):
        return self.world.storage.database.connection()

    def in_transaction(self):
        return self.sql.in_transaction

    def start_audit(self):
        self.sql.executescript(self.AUDIT)

    def take_commits(self):
        """The venue, place and data of each table that was written since the last call."""
        sql = self.sql
        if self._writes == (sql, sql.total_changes):
            return []
        commits = _empty_audit(sql)
        self._writes = sql, sql.total_changes
        return commits


class BeatLock(FakeLock):
    def acquire(self, timeout):
        self.__enter__()
        return True

    def release(self):
        self.__exit__()


class SharedStore:
    """One node on PostgreSQL and Redis. The referee has a connection of its own."""

    AUDIT = """
    CREATE TABLE audit (number serial, venue text, place text, data text);
    CREATE FUNCTION audit() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO audit (venue, place, data)
        VALUES (coalesce(new.venue, old.venue), coalesce(new.place, old.place), new.data);
        RETURN NULL;
    END $$;
    CREATE TRIGGER changed AFTER INSERT OR UPDATE OF data OR DELETE ON game_tables
        FOR EACH ROW EXECUTE FUNCTION audit();
    """
    ROUND_TRIPS = (
        *((Postgres, name) for name in ("begin", "execute_sql")),
        *((RedisScratch, name) for name in ("get", "put", "update", "keys", "spend")),
    )

    def __init__(self, world, sql):
        self.world, self.sql = world, sql

    @classmethod
    @contextmanager
    def started(cls, backends, *arguments, clock, **options):
        with ExitStack() as stack:
            store = stack.enter_context(backends.store())
            stack.enter_context(patch.object(node, "Lock", lambda: BeatLock(clock)))
            world = stack.enter_context(SharedWorld(store, *arguments, clock=clock, **options))
            for owner, name in cls.ROUND_TRIPS:
                stack.enter_context(patch.object(owner, name, _yielding(world, owner, name)))
            url = store.section["database_url"]
            yield cls(world, stack.enter_context(psycopg.connect(url, autocommit=True)))

    def in_transaction(self):
        return self.world.storage.database.in_transaction()

    def start_audit(self):
        self.sql.execute(self.AUDIT)

    def take_commits(self):
        return _empty_audit(self.sql)


def start(backends, *arguments, **options):
    """A new world on these backends, or with None, on the embedded store."""
    if backends:
        return SharedStore.started(backends, *arguments, **options)
    return EmbeddedStore.started(*arguments, **options)


def _yielding(world, owner, name):
    """Other work may go first, as it does while a node waits for an answer."""
    method = getattr(owner, name)

    def call(*arguments, **options):
        if not world.storage.database.in_transaction():
            world.clock.pause()
        return method(*arguments, **options)

    return call


def _empty_audit(sql):
    return [row[1:] for row in sorted(sql.execute("DELETE FROM audit RETURNING *"))]
