"""Durable data in PostgreSQL, on a few connections that all greenlets share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import peewee
import psycopg
from gevent.monkey import get_original
from psycopg import errors, sql

from oyunhane.kernel import Unavailable
from oyunhane.plugins.cluster.breaker import PATIENCE_SECONDS, Breaker

SCHEMA_LOCK = int.from_bytes(b"oyunhane")
# The second frees the rows that a frozen or unplugged node has locked, the heartbeat among them.
SERVING_LIMITS = f"""SET statement_timeout = '{PATIENCE_SECONDS - 0.25}s';
    SET idle_in_transaction_session_timeout = '{PATIENCE_SECONDS + 1}s'"""
STALLED_COMMITS = f"""SELECT count(*) FROM pg_stat_activity
    WHERE wait_event = 'SyncRep' AND datname = current_database()
    AND query_start < now() - interval '{PATIENCE_SECONDS - 0.5}s'"""
# gevent's own poll would yield to other greenlets, and cost several times as much.
_poll, _POLLIN = get_original("select", ["poll", "POLLIN"])


class Connection(psycopg.Connection[Any]):
    """A server that hangs enforces no timeout of its own."""

    patience: float | None = None

    def is_ended(self) -> bool:
        """Whether the server has closed this idle connection. It costs no round trip."""
        # An idle connection has something to read only when the server says why it is closing.
        poller = _poll()
        poller.register(self.pgconn.socket, _POLLIN)
        return bool(poller.poll(0))

    def wait(self, gen: Any, interval: float = 0.5, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or self.patience)
        except errors._WaitTimeout:
            self.close()
            raise psycopg.OperationalError(f"no answer in {self.patience} seconds") from None


class Postgres(peewee.PostgresqlDatabase):
    """A greenlet has a connection for one statement or one transaction, and no longer.

    psycopg fetches a whole result at once, so a cursor can be read after its connection went back.
    """

    # peewee's REAL has 8 bytes in SQLite, and would have 4 here.
    field_types = {**peewee.PostgresqlDatabase.field_types, "FLOAT": "DOUBLE PRECISION"}
    _state: Any

    def __init__(self, url: str, connections: int) -> None:
        super().__init__("oyunhane", prefer_psycopg3=True, autoconnect=False)
        self._url = url
        self._breaker = Breaker("PostgreSQL", connections)
        self._idle: list[Connection] = []
        self._serving = False

    def limit_waits(self) -> None:
        """Until now a statement could take any time, as migrations and commands need to."""
        self._serving = True
        self.close_idle()

    def close_idle(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def lock_schema(self) -> None:
        self.execute_sql("SELECT pg_advisory_xact_lock(%s)", (SCHEMA_LOCK,))

    def execute_sql(self, sql: str, params: Any = None) -> Any:
        if not self.is_closed():
            return self._send(sql, params)
        self._borrow()
        try:
            return self._send(sql, params)
        finally:
            self._give_back()

    def begin(self, isolation_level: Any = None) -> None:
        self._borrow()
        try:
            with self._exchange():
                super().begin(isolation_level)
        except BaseException:
            self._give_back()
            raise

    def commit(self) -> None:
        try:
            if self._send("COMMIT").statusmessage != "COMMIT":
                raise peewee.InternalError("a transaction went on after a statement had failed")
        finally:
            self._give_back()

    def rollback(self) -> None:
        """A lost connection has rolled back already, and must not hide why it was lost."""
        if not self.is_closed():
            try:
                with suppress(Unavailable):
                    if not self._state.conn.closed:
                        self._send("ROLLBACK")
            finally:
                self._give_back()

    def copy_in(self, table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        """Add many rows, within a transaction."""
        names = sql.SQL(", ").join(map(sql.Identifier, columns))
        statement = sql.SQL("COPY {} ({}) FROM STDIN").format(sql.Identifier(table), names)
        with self._exchange(), self._state.conn.cursor().copy(statement) as copy:
            for row in rows:
                copy.write_row(row)

    def _send(self, statement: str, params: Any = None) -> Any:
        with self._exchange():
            return peewee.Database.execute_sql(self, statement, params)

    def _borrow(self) -> None:
        self._breaker.enter()
        try:
            self._state.set_connection(self._take_idle() or self._open())
        except BaseException:
            self._breaker.leave()
            raise

    def _give_back(self) -> None:
        connection = self._state.conn
        # Not peewee's `reset`, which would forget the callbacks that it runs after a commit.
        self._state.conn, self._state.closed = None, True
        if connection.pgconn.transaction_status == psycopg.pq.TransactionStatus.IDLE:
            self._idle.append(connection)
        else:
            connection.close()
        self._breaker.leave()

    def _take_idle(self) -> Connection | None:
        while self._idle:
            connection = self._idle.pop()
            if not connection.is_ended():
                return connection
            connection.close()
        return None

    def _open(self) -> Connection:
        with self._breaker.probing(), self._exchange():
            connection = Connection.connect(
                self._url,
                autocommit=True,
                connect_timeout=PATIENCE_SECONDS,
                client_encoding="utf8",
                fallback_application_name="oyunhane",
            )
            if self._serving:
                connection.patience = PATIENCE_SECONDS
                # A commit that waits for a lost standby ignores every timeout, and keeps its
                # place on the server after we close its connection. More would pile up behind it.
                if connection.execute(f"{STALLED_COMMITS}; {SERVING_LIMITS}").fetchone() != (0,):
                    connection.close()
                    raise psycopg.OperationalError("commits are waiting for a synchronous standby")
            return connection

    @contextmanager
    def _exchange(self) -> Iterator[None]:
        try:
            yield
        except (psycopg.Error, peewee.PeeweeException) as error:
            cause, connection = getattr(error, "orig", error), self._state.conn
            # A primary that has become a standby is as good as gone.
            if connection and isinstance(cause, errors.ReadOnlySqlTransaction):
                connection.close()
            if connection is None or connection.closed:
                self.close_idle()  # They lead to the same server, and the next caller must probe.
                raise self._breaker.trip(cause) from None
            if isinstance(cause, psycopg.OperationalError):
                raise Unavailable(f"PostgreSQL: {cause}") from None
            raise
