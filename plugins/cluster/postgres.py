"""Durable data in PostgreSQL, on a few connections that all greenlets share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import peewee
import psycopg
from gevent.monkey import get_original
from psycopg import errors, sql
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from oyunhane.kernel import Unavailable
from oyunhane.plugins.cluster.breaker import TIMEOUT_SECONDS, Breaker

SCHEMA_LOCK = int.from_bytes(b"oyunhane")
# The idle timeout releases rows, such as the heartbeat, that a frozen or lost node has locked.
SET_TIMEOUTS = f"""SET statement_timeout = '{TIMEOUT_SECONDS - 0.25}s';
    SET idle_in_transaction_session_timeout = '{TIMEOUT_SECONDS + 1}s'"""
# Whatever the server's default is, a commit waits for the disk and for any synchronous standby.
# A stricter default stays, and so does a choice made in the URL.
COMMIT_DURABLY = """SELECT set_config(name, 'on', false) FROM pg_settings
    WHERE name = 'synchronous_commit' AND setting != 'remote_apply' AND source != 'client'"""
STALLED_COMMITS = f"""SELECT count(*) FROM pg_stat_activity
    WHERE wait_event = 'SyncRep' AND datname = current_database()
    AND query_start < now() - interval '{TIMEOUT_SECONDS - 0.5}s'"""
# gevent's own poll would yield to other greenlets, and cost several times as much.
_poll, _POLLIN = get_original("select", ["poll", "POLLIN"])


class Connection(psycopg.Connection[Any]):
    """Adds a timeout in the client, because a server that hangs cannot enforce its own."""

    reply_timeout: float | None = None

    def is_closed_by_server(self) -> bool:
        """Whether the server has closed this idle connection. It costs no round trip."""
        # An idle connection has something to read only when the server says why it is closing.
        poller = _poll()
        poller.register(self.pgconn.socket, _POLLIN)
        return bool(poller.poll(0))

    def wait(self, gen: Any, interval: float = 0.5, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or self.reply_timeout)
        except errors._WaitTimeout:
            self.close()
            raise psycopg.OperationalError(f"no answer in {self.reply_timeout} seconds") from None


class Postgres(peewee.PostgresqlDatabase):
    """A pool, from which a greenlet takes a connection for one statement or one transaction.

    psycopg fetches a whole result at once, so a cursor stays readable after that.
    """

    # peewee's REAL has 8 bytes in SQLite, and would have 4 here.
    field_types = {**peewee.PostgresqlDatabase.field_types, "FLOAT": "DOUBLE PRECISION"}
    _state: Any

    def __init__(self, url: str, connections: int) -> None:
        super().__init__("oyunhane", prefer_psycopg3=True, autoconnect=False)
        # Of several hosts, libpq would take the first that answers, even a standby.
        wanted = conninfo_to_dict(url).get("target_session_attrs", "read-write")
        self._conninfo = make_conninfo(url, target_session_attrs=wanted)
        self._breaker = Breaker("PostgreSQL", connections)
        self._idle: list[Connection] = []
        self._timeouts_enabled = False

    def enable_timeouts(self) -> None:
        """Called when the node begins to serve. Migrations and commands run without timeouts."""
        self._timeouts_enabled = True
        self.close_idle()

    def close_idle(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def lock_schema(self) -> None:
        self.execute_sql("SELECT pg_advisory_xact_lock(%s)", (SCHEMA_LOCK,))

    def execute_sql(self, sql: str, params: Any = None) -> Any:
        if not self.is_closed():
            return self._send(sql, params)
        self._check_out()
        try:
            return self._send(sql, params)
        finally:
            self._check_in()

    def begin(self, isolation_level: Any = None) -> None:
        self._check_out()
        try:
            with self._handling_errors():
                super().begin(isolation_level)
        except BaseException:
            self._check_in()
            raise

    def commit(self) -> None:
        try:
            if self._send("COMMIT").statusmessage != "COMMIT":
                raise peewee.InternalError("a transaction went on after a statement had failed")
        finally:
            self._check_in()

    def rollback(self) -> None:
        """Raises nothing for a lost connection, so that the caller sees the original error."""
        if not self.is_closed():
            try:
                with suppress(Unavailable):
                    if not self._state.conn.closed:
                        self._send("ROLLBACK")
            finally:
                self._check_in()

    def copy_in(self, table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        """Add many rows, within a transaction."""
        names = sql.SQL(", ").join(map(sql.Identifier, columns))
        statement = sql.SQL("COPY {} ({}) FROM STDIN").format(sql.Identifier(table), names)
        with self._handling_errors(), self._state.conn.cursor().copy(statement) as copy:
            for row in rows:
                copy.write_row(row)

    def copy_out(self, table: str) -> Iterator[bytes]:
        """Every row in COPY's text form, within a transaction."""
        statement = sql.SQL("COPY {} TO STDOUT").format(sql.Identifier(table))
        with self._handling_errors(), self._state.conn.cursor().copy(statement) as copy:
            yield from map(bytes, copy)

    def _send(self, statement: str, params: Any = None) -> Any:
        with self._handling_errors():
            return peewee.Database.execute_sql(self, statement, params)

    def _check_out(self) -> None:
        self._breaker.acquire()
        try:
            # Not peewee's `set_connection`, which forgets a block that rolls back and begins again.
            self._state.conn, self._state.closed = self._take_idle() or self._open(), False
        except BaseException:
            self._breaker.release()
            raise

    def _check_in(self) -> None:
        connection = self._state.conn
        # Not peewee's `reset`, which would forget the callbacks that it runs after a commit.
        self._state.conn, self._state.closed = None, True
        if connection.pgconn.transaction_status == psycopg.pq.TransactionStatus.IDLE:
            self._idle.append(connection)
        else:
            connection.close()
        self._breaker.release()

    def _take_idle(self) -> Connection | None:
        while self._idle:
            connection = self._idle.pop()
            if not connection.is_closed_by_server():
                return connection
            connection.close()
        return None

    def _open(self) -> Connection:
        with self._breaker.probing(), self._handling_errors():
            connection = Connection.connect(
                self._conninfo,
                autocommit=True,
                connect_timeout=TIMEOUT_SECONDS,
                client_encoding="utf8",
                fallback_application_name="oyunhane",
            )
            if not self._timeouts_enabled:
                connection.execute(COMMIT_DURABLY)
                return connection
            connection.reply_timeout = TIMEOUT_SECONDS
            # A commit that waits for a lost standby ignores every timeout, and keeps its
            # place on the server after we close its connection. More would pile up behind it.
            opening = connection.execute(f"{STALLED_COMMITS}; {COMMIT_DURABLY}; {SET_TIMEOUTS}")
            if opening.fetchone() != (0,):
                connection.close()
                raise psycopg.OperationalError("commits are waiting for a synchronous standby")
            return connection

    @contextmanager
    def _handling_errors(self) -> Iterator[None]:
        try:
            yield
        except (psycopg.Error, peewee.PeeweeException) as error:
            cause, connection = getattr(error, "orig", error), self._state.conn
            # The primary has become a standby, so treat the connection as lost.
            if connection and isinstance(cause, errors.ReadOnlySqlTransaction):
                connection.close()
            if connection is None or connection.closed:
                # The idle ones go to the same server. Without them, the next caller probes it.
                self.close_idle()
                raise self._breaker.trip(cause) from None
            if isinstance(cause, psycopg.OperationalError):
                raise Unavailable(f"PostgreSQL: {cause}") from None
            raise
