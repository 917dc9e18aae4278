"""Which channels' tables a node of a cluster hears of."""

from contextlib import suppress
from threading import RLock
from weakref import WeakValueDictionary

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.sessions import Session, Sessions
from oyunhane.kernel.store.addresses import Addresses
from oyunhane.kernel.store.models import STORAGE_ERRORS
from oyunhane.kernel.voice.access import Access
from oyunhane.kernel.voice.objects import VENUE, Location

CHANNELS_CHANGED = "voice channels"
RECHECK_MS = 60_000


class Following:
    """A node follows each channel that an account with a session here is in.

    The account's connection may be on another node, since every session gets its updates.
    """

    def __init__(
        self, access: Access, sessions: Sessions, addresses: Addresses, clock: Clock
    ) -> None:
        self._access = access
        self._tables = access.tables
        self._sessions = sessions
        self._clock = clock
        self._areas: dict[str, set[str]] = {}
        self._recheck_at: dict[str, int] = {}
        self._locks: WeakValueDictionary[str, RLock] = WeakValueDictionary()
        self._addresses = addresses
        addresses.subscribe(CHANNELS_CHANGED, str, self._channels_changed)

    def tell_nodes(self, user_id: str) -> None:
        """The account has joined or left a channel."""
        self._addresses.publish([user_id], CHANNELS_CHANGED, user_id)

    def session_started(self, session: Session) -> None:
        """A player gets their table's updates even while they are out of voice."""
        self._refresh(session.user_id)
        if location := self._tables.location_of(VENUE, session.user_id):
            self._tables.relay.track((VENUE, location))

    def review(self) -> None:
        """Let go of accounts that have gone, and make up for a failure or a lost message."""
        for user_id, at in list(self._recheck_at.items()):
            if at <= self._clock.now() or user_id not in self._sessions.by_user:
                self._refresh(user_id)
                self._clock.pause()

    def _channels_changed(self, user_id: str) -> None:
        if user_id in self._recheck_at:
            with suppress(*STORAGE_ERRORS):
                self._refresh(user_id)

    def _refresh(self, user_id: str) -> None:
        """Reads what is true now, because messages from different nodes have no order."""
        with self._locks.setdefault(user_id, RLock()):
            self._recheck_at[user_id] = 0
            wanted = self._areas_of(user_id) if user_id in self._sessions.by_user else set()
            had = self._areas.pop(user_id, set())
            if wanted:
                self._areas[user_id] = wanted
            for area in had - wanted:
                self._tables.unfollow(VENUE, area)
            for area in sorted(wanted - had):
                self._tables.follow(VENUE, area)
            if wanted or user_id in self._sessions.by_user:
                self._recheck_at[user_id] = self._clock.now() + RECHECK_MS
            else:
                del self._recheck_at[user_id]

    def _areas_of(self, user_id: str) -> set[str]:
        return {
            str(Location(guild.id, channel_id, slot=""))
            for channel_id in self._access.connections.channels_of(user_id).values()
            if (guild := self._access.guilds.of_channel(channel_id))
        }
