"""Which of this node's sessions hear of each guild.

An event of a guild goes to every node with a rule for who gets it, and never with a list of
members. So it costs nothing for those who are offline.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.guilds.guild import Guild, Member, Viewers
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.sessions import Session, Sessions
from oyunhane.kernel.store.addresses import Addresses
from oyunhane.kernel.store.protocols import Fanout

ACCOUNTS_PER_QUERY = 200


class Audience(Struct, frozen=True, omit_defaults=True):
    """The sessions of a guild's members, narrowed by each field that is set."""

    guild_id: str
    scoped: bool | None = None
    user_ids: tuple[str, ...] | None = None
    among: tuple[Viewers, ...] = ()
    outside: Viewers | None = None
    but: tuple[str, ...] = ()


class Delivery(Struct, frozen=True):
    audience: Audience
    events: Sequence[bytes]


class Subscribers:
    """Each session is kept with its member, so that delivering reads no storage and keeps order."""

    def __init__(
        self, sessions: Sessions, guilds: Guilds, fanout: Fanout, addresses: Addresses, clock: Clock
    ) -> None:
        self._addresses = addresses
        self._sessions = sessions
        self._guilds = guilds
        self._fanout = fanout
        self._clock = clock
        self._by_guild: dict[tuple[str, bool], dict[Session, Member]] = {}
        self._by_session: dict[Session, dict[str, bool]] = {}
        fanout.subscribe("guild dispatch", Delivery, self.deliver)

    def add(self, session: Session, guild: Guild, member: Member) -> bool:
        """Returns whether the session hears of this guild with `scope: "channel"`."""
        scoped = session.scoped or guild.site_owned
        if self._sessions.find(session.user_id, session.id):
            if guild.id not in self._by_session.setdefault(session, {}):
                self._addresses.hold(guild.id)
            self._by_session[session][guild.id] = scoped
            self._by_guild.setdefault((guild.id, scoped), {})[session] = member
        return scoped

    def remove(self, session: Session, guild_id: str) -> None:
        if guild_id in self._by_session.get(session, ()):
            key = guild_id, self._by_session[session].pop(guild_id)
            self._addresses.release(guild_id)
            del self._by_guild[key][session]
            if not self._by_guild[key]:
                del self._by_guild[key]

    def dispatch(self, delivery: Delivery) -> None:
        """On every node."""
        self._fanout.publish("guild dispatch", delivery)

    def deliver(self, delivery: Delivery) -> None:
        """On this node."""
        for session in self.find(delivery.audience):
            for encoded in delivery.events:
                session.send(encoded, behind=True)

    def find(self, audience: Audience) -> dict[Session, Member]:
        found: dict[Session, Member] = {}
        for scoped in (False, True) if audience.scoped is None else (audience.scoped,):
            found.update(self._of(audience.guild_id, scoped, audience.user_ids))
        for user_id in audience.but:
            for session in self._sessions.by_user.get(user_id, ()):
                found.pop(session, None)
        for viewers in (*audience.among, audience.outside):
            if viewers and found:
                found = {
                    session: found[session]
                    for member, alike in group_alike(found, viewers.named())
                    if viewers.include(member) != (viewers is audience.outside)
                    for session in alike
                }
        return found

    def refresh(self) -> None:
        """Compare every session with its memberships, because fan-out can lose a change."""
        user_ids, members = list(self._sessions.by_user), self._guilds.memberships
        for start in range(0, len(user_ids), ACCOUNTS_PER_QUERY):
            for user_id in members.of_users(user_ids[start : start + ACCOUNTS_PER_QUERY]):
                self._refresh_account(user_id)
            self._clock.pause()

    def session_ended(self, session: Session) -> None:
        for guild_id in list(self._by_session.get(session, ())):
            self.remove(session, guild_id)
        self._by_session.pop(session, None)

    def _refresh_account(self, user_id: str) -> None:
        memberships = self._guilds.memberships.of_user(user_id)
        for session in self._sessions.by_user.get(user_id, ()):
            for guild_id, scoped in list(self._by_session.get(session, {}).items()):
                if guild_id in memberships:
                    self._by_guild[guild_id, scoped][session] = memberships[guild_id]
                else:
                    self.remove(session, guild_id)
        for session in self._sessions.by_user.get(user_id, ()):
            for guild_id in memberships.keys() - self._by_session.get(session, {}).keys():
                if guild := self._guilds.find(guild_id):
                    self.add(session, guild, memberships[guild_id])

    def _of(
        self, guild_id: str, scoped: bool, user_ids: Iterable[str] | None
    ) -> Mapping[Session, Member]:
        members, by_user = self._by_guild.get((guild_id, scoped), {}), self._sessions.by_user
        if user_ids is None or not members:
            return members
        sessions = (session for user_id in user_ids for session in by_user.get(user_id, ()))
        return {session: members[session] for session in sessions if session in members}


def group_alike(
    found: Mapping[Session, Member], named: set[str]
) -> Iterator[tuple[Member, list[Session]]]:
    """Sessions whose members have the same roles, with one such member. The `named` stay apart."""
    groups: dict[object, list[Session]] = {}
    for session, member in found.items():
        key = member.user_id if member.user_id in named else member.roles
        groups.setdefault(key, []).append(session)
    return ((found[group[0]], group) for group in groups.values())
