"""Who is whose friend. Other plugins find this as `host.service("friends")`."""

from collections.abc import Iterator
from contextlib import contextmanager

from oyunhane.kernel import Host, run_sql
from oyunhane.kernel.guilds import LIMIT_REACHED
from oyunhane.plugins.friends.models import AskedRow, EntryRow, LockRow
from oyunhane.plugins.friends.wire import State
from oyunhane.plugins.kits.rows import put

WEEK_MS = 7 * 86_400_000
MAX_FRIENDS = 500
MAX_OUTGOING = 50
MAX_INCOMING = 500

_ENTRIES = "SELECT other_id, state FROM friends_entries WHERE user_id = ?"
_LOCK = """INSERT INTO friends_locks (user_id) VALUES (?)
    ON CONFLICT (user_id) DO UPDATE SET user_id = excluded.user_id"""
_PUT = """INSERT INTO friends_entries (user_id, other_id, state) VALUES (?, ?, ?)
    ON CONFLICT (user_id, other_id) DO UPDATE SET state = excluded.state"""
_COUNT = "SELECT COUNT(*) FROM friends_entries WHERE user_id = ? AND state = ?"
_DELETE = "DELETE FROM {} WHERE user_id = ? AND other_id = ?"


class Friendships:
    """Blocks are the `talk` service's, and are also applied here on reading.

    So one holds even if it was made while this plugin was off, or just before a crash.
    """

    def __init__(self, host: Host) -> None:
        self._host = host
        self._database = host.database

    def are_friends(self, a: str, b: str) -> bool:
        return self.state(a, b) == "friend" and b not in self.kept_apart(a)

    def friends_of(self, user_id: str) -> list[str]:
        return [id_ for id_, state in self.entries(user_id).items() if state == "friend"]

    def entries(self, user_id: str) -> dict[str, State]:
        """A request to someone who has blocked its sender looks to them like any other."""
        stored = self.stored(user_id)
        apart = self.kept_apart(user_id) if stored else ()
        return {i: state for i, state in stored.items() if state == "outgoing" or i not in apart}

    def stored(self, user_id: str) -> dict[str, State]:
        return dict(run_sql(self._database, _ENTRIES, user_id).fetchall())

    def state(self, user_id: str, other_id: str) -> State | None:
        rows = run_sql(self._database, f"{_ENTRIES} AND other_id = ?", user_id, other_id).fetchall()
        return rows[0][1] if rows else None

    def blocked_by(self, user_id: str) -> set[str]:
        talk = self._host.service("talk")
        return set(talk.blocked_by(user_id) if talk else ())

    def blockers_of(self, user_id: str) -> set[str]:
        talk = self._host.service("talk")
        return set(talk.blockers_of(user_id) if talk else ())

    def kept_apart(self, user_id: str) -> set[str]:
        """Those with a block in either direction."""
        return self.blocked_by(user_id) | self.blockers_of(user_id)

    @contextmanager
    def changing(self, *user_ids: str) -> Iterator[None]:
        """The transaction in which `ask`, `end` and `pass_on` are called."""
        with self._database.atomic():
            for user_id in sorted(user_ids):
                run_sql(self._database, _LOCK, user_id)
            yield

    def ask(self, user_id: str, other_id: str, *, blocked: bool) -> bool:
        """Ask, or accept if they have asked. True if they should be notified of a request."""
        own, theirs = self.state(user_id, other_id), self.state(other_id, user_id)
        if own == "friend" or theirs == "incoming":
            return False
        self._check_room(user_id, "friend", MAX_FRIENDS, "friends")
        if theirs == "outgoing" and not blocked:
            self._check_room(other_id, "friend", MAX_FRIENDS, "friends, which they have reached")
            for pair in ((user_id, other_id), (other_id, user_id)):
                run_sql(self._database, _PUT, *pair, "friend")
                run_sql(self._database, _DELETE.format("friends_asked"), *pair)
            return False
        if own is None:
            self._check_room(user_id, "outgoing", MAX_OUTGOING, "unanswered requests")
            run_sql(self._database, _PUT, user_id, other_id, "outgoing")
        same = AskedRow.user_id == user_id, AskedRow.other_id == other_id
        asked = AskedRow.select().where(*same, AskedRow.until > self._host.clock.now())
        earlier = asked.first(self._database)
        if blocked or (earlier and earlier.declined):
            return False
        self._check_room(other_id, "incoming", MAX_INCOMING, "requests that wait for one person")
        run_sql(self._database, _PUT, other_id, user_id, "incoming")
        if not earlier:
            self._note_asked(user_id, other_id, declined=False)
        return not earlier

    def end(self, user_id: str, other_id: str) -> None:
        """Decline, withdraw, or end a friendship."""
        own, theirs = self.state(user_id, other_id), self.state(other_id, user_id)
        if own == "incoming":
            self._note_asked(other_id, user_id, declined=True)
        run_sql(self._database, _DELETE.format("friends_entries"), user_id, other_id)
        if own == "incoming" or theirs != "outgoing":  # A dropped request is its sender's alone.
            run_sql(self._database, _DELETE.format("friends_entries"), other_id, user_id)

    def pass_on(self, user_id: str, heir_id: str, other_id: str) -> None:
        """Copy both sides of an entry. A request does not replace what the heir has already."""
        is_new = not (self.state(heir_id, other_id) or self.state(other_id, heir_id))
        own, theirs = self.state(user_id, other_id), self.state(other_id, user_id)
        if own and (is_new or own == "friend"):
            run_sql(self._database, _PUT, heir_id, other_id, own)
            if theirs:
                run_sql(self._database, _PUT, other_id, heir_id, theirs)

    def listing(self, user_id: str) -> list[str]:
        """The accounts that have an entry for this one."""
        rows = EntryRow.select(EntryRow.user_id).where(EntryRow.other_id == user_id)
        return list(rows.scalars(self._database))

    def declined_by(self, user_id: str) -> list[str]:
        rows = AskedRow.select(AskedRow.user_id)
        rows = rows.where(AskedRow.other_id == user_id, AskedRow.declined)
        return list(rows.scalars(self._database))

    def forget(self, user_id: str) -> None:
        with self.changing(user_id):
            for row in (EntryRow, AskedRow):
                theirs = (row.user_id == user_id) | (row.other_id == user_id)
                row.delete().where(theirs).execute(self._database)
            LockRow.delete().where(LockRow.user_id == user_id).execute(self._database)

    def prune(self) -> None:
        AskedRow.delete().where(AskedRow.until <= self._host.clock.now()).execute(self._database)

    def _check_room(self, user_id: str, state: State, limit: int, what: str) -> None:
        if run_sql(self._database, _COUNT, user_id, state).fetchall()[0][0] >= limit:
            raise LIMIT_REACHED(f"The limit is {limit} {what}.", reason=f"{state}_limit")

    def _note_asked(self, user_id: str, other_id: str, *, declined: bool) -> None:
        pair, until = {"user_id": user_id, "other_id": other_id}, self._host.clock.now() + WEEK_MS
        put(self._database, AskedRow, **pair, declined=declined, until=until)
