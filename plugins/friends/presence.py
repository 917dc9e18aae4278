"""What a list shows of each person, and telling its owner when that changes."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from oyunhane.kernel import ApiError, Host, PartialUser, User
from oyunhane.kernel.guilds import CONNECT
from oyunhane.plugins.friends.friendships import Friendships
from oyunhane.plugins.friends.wire import Entry, FriendTable, State
from oyunhane.plugins.kits.people import appears_offline

SHOWN = "friends:shown:"


class Shown(Struct, frozen=True):
    """What friends were last told of someone who has a socket. Scratch keeps it for all nodes."""

    user: PartialUser
    online: bool = False
    table: FriendTable | None = None


def could_watch(host: Host, user_id: str, channel_id: str) -> bool:
    try:
        host.guilds.require_in(user_id, channel_id, CONNECT)
    except ApiError:
        return False
    return True


class Presence:
    """A reader is told only if their own entry changed, so the timing gives nothing away."""

    def __init__(self, host: Host, friendships: Friendships) -> None:
        self._host = host
        self._friendships = friendships
        self._changed: dict[str, None] = {}
        self._announcing = False
        self._nodes: set[str] = set()

    def list_of(self, reader_id: str) -> list[Entry]:
        states, entries = self._friendships.entries(reader_id), []
        for user in self._host.accounts.get_many(states).values():
            entries.append(self.entry(reader_id, user, states[user.id]))
            self._host.clock.pause()
        return entries

    def entry(self, reader_id: str, user: User, state: State | None) -> Entry:
        shown = self._shown(user) if state == "friend" else None
        if shown is None:
            return Entry(user.partial(), state, False)
        may_see = shown.table and could_watch(self._host, reader_id, shown.table.channel_id)
        return Entry(shown.user, state, shown.online, shown.table if may_see else None)

    def changed(self, user_ids: Iterable[str]) -> None:
        """Have their friends told soon, if there is anything to tell."""
        was_idle = not self._changed
        self._changed.update(dict.fromkeys(user_ids))
        if was_idle:
            self._host.clock.call_at(0, self._announce_all)

    def edited(self, user: User) -> None:
        """Nothing is kept of someone with no socket, so any edit of theirs may be a new name."""
        if not (appears_offline(user) or self._host.presence.is_online(user.id)):
            self._tell(self._friendships.friends_of(user.id), Shown(user.partial()), None)
        self.changed([user.id])

    def review(self) -> None:
        """Try again what failed, and speak for a lost node, which reports nobody as gone."""
        host, nodes = self._host, set(self._host.node.alive())
        if not self._nodes or self._nodes - nodes:
            for key in host.scratch.keys(SHOWN):
                if not host.presence.is_online(user_id := key.removeprefix(SHOWN)):
                    self._changed[user_id] = None
                host.clock.pause()
        self._nodes = nodes
        self._announce_all()

    def _announce_all(self) -> None:
        if self._announcing:
            return
        self._announcing = True
        try:
            while user_id := next(iter(self._changed), None):
                del self._changed[user_id]
                try:
                    self._announce(user_id)
                except Exception:
                    self._changed[user_id] = None
                    raise
                self._host.clock.pause()
        finally:
            self._announcing = False

    def _announce(self, user_id: str) -> None:
        host, user = self._host, self._host.accounts.get(user_id)
        if user is None:
            host.scratch.put(SHOWN + user_id, None)
            return
        friends, shown = self._friendships.friends_of(user_id), self._shown(user)
        stored, _ = host.scratch.update(SHOWN + user_id, Shown, lambda _: shown)
        away = Shown(user.partial())
        before, after = stored or away, shown or away
        if before == after:
            return
        watchers = self._watchers(after.table, friends)
        told: Collection[str] = friends
        is_same = (before.user, before.online) == (after.user, after.online)
        # Of a room that has gone, nobody can say any more who could watch there.
        if is_same and (not before.table or host.guilds.of_channel(before.table.channel_id)):
            told = self._watchers(before.table, friends)
        self._tell([id_ for id_ in told if id_ not in watchers], after, None)
        self._tell(watchers, after, after.table)
        if host.presence.is_online(user_id) != (shown is not None):  # Another node was quicker.
            self._changed[user_id] = None

    def _shown(self, user: User) -> Shown | None:
        if not self._host.presence.is_online(user.id):
            return None
        if appears_offline(user):
            return Shown(user.partial())
        table = self._host.voice.table_of(user.id)
        return Shown(user.partial(), True, FriendTable.of(table) if table else None)

    def _watchers(self, table: FriendTable | None, friends: Collection[str]) -> set[str]:
        host, watchers = self._host, set()
        if table and friends:
            for user_id in host.guilds.members_among(table.guild_id, friends):
                if could_watch(host, user_id, table.channel_id):
                    watchers.add(user_id)
                host.clock.pause()
        return watchers

    def _tell(self, user_ids: Collection[str], shown: Shown, table: FriendTable | None) -> None:
        entry = Entry(shown.user, "friend", shown.online, table)
        self._host.dispatch(user_ids, "FRIEND_UPDATE", entry)
